"""A classifier quick enough to be trained again at every label, and what to label next.

It blends the default method's cheapest candidates, on the vectors that a collection already has.
"""

from typing import NamedTuple

import numpy as np

from textscape.classify.blend import fit_blend, held_out_accuracy, probabilities
from textscape.classify.candidates import Bayes, Learner, Lesson, SelfTaught, vectors_learner
from textscape.classify.features import as_scipy
from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.numerics.sparse import Sparse
from textscape.text.weighting import weighted
from textscape.vectors.embedding import Embedding, fingerprints

# The unlabelled documents that it learns from. With more labels than this, they add nothing.
_POOL = 6000
_MOST_TERMS = 20_000
_FEWEST_TO_ESTIMATE = 10
# A label is doubted if a model that has not seen it finds another class so many times as likely.
_DOUBT = 4


class Insight(NamedTuple):
    # By row and class.
    probabilities: Floats
    # By row: the likeliest class, or -1 for a document with no known word.
    predicted: Ids
    # By row: how much a label would teach.
    interest: Floats
    accuracy: float | None
    # Likely mislabels, likeliest first: their rows, their better classes and those probabilities.
    doubted: Offsets
    rivals: Offsets
    doubts: Floats


class Pupil:
    def __init__(self, counts: Sparse, embedding: Embedding) -> None:
        common = np.zeros(counts.width, np.bool_)
        common[np.argsort(-counts.column_sizes(), kind="stable")[:_MOST_TERMS]] = True
        counts, words = counts.with_columns(common), embedding.words[common]
        self._rows = weighted(counts, embedding.rarity[common])
        self._matrix, self._copies = as_scipy(self._rows), fingerprints(counts)
        self._worded: Bools = np.diff(counts.offsets) > 0
        sums = self._rows.times(words)
        self._vectors = vectors_learner(self._matrix, words, sums)
        pool = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(self._worded))[:_POOL])
        documents = self._vectors.documents
        self._taught = SelfTaught(self._matrix, documents, self._matrix[pool], documents[pool], 1)
        # Doubt about a document of three words is only a lack of words, and it teaches few.
        terms = np.diff(counts.offsets)
        self._substance = np.minimum(terms / max(np.median(terms), 1), 1).astype(np.float32)

    def learn(self, codes: Ids, classes: int) -> Insight | None:
        """`codes` is each row's class, or -1. None until two classes have a document with words."""
        rows = np.flatnonzero((codes >= 0) & self._worded)
        used = np.unique(codes[rows])
        if len(used) < 2:
            return None
        lesson = Lesson(rows, codes[rows, None] == used, False)
        learners: list[Learner] = [Bayes(self._matrix, (("complement", 0.3),)), self._vectors]
        learners += [self._taught] * (len(rows) < _POOL)
        blend = fit_blend(learners, lesson, self._copies[rows])
        scores = self._rows.times(np.sum(blend.weights, axis=0)) + blend.bias.astype(np.float32)
        found = np.zeros((len(codes), classes), np.float32)
        found[:, used] = probabilities(scores, False)
        second, first = np.partition(found, -2, axis=1)[:, -2:].T

        held, unseen = rows[blend.held_out], blend.probabilities
        own, best = unseen[lesson.targets[blend.held_out]], unseen.max(axis=1, initial=0)
        doubted = np.flatnonzero(best > _DOUBT * own)
        doubted = doubted[np.argsort((own - best)[doubted], kind="stable")]
        return Insight(
            found,
            np.where(self._worded, found.argmax(axis=1), -1).astype(np.int32),
            (1 - (first - second)) * self._substance,
            held_out_accuracy(blend, lesson) if len(held) >= _FEWEST_TO_ESTIMATE else None,
            held[doubted],
            used[unseen[doubted].argmax(axis=1)].astype(np.int64),
            best[doubted].astype(np.float32),
        )
