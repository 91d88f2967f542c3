"""The linear models that the blend chooses among. Each reads one matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from textscape.classify.bayes import Kind, Linear, Reals, Tally, tally_of
from textscape.classify.margins import fit_margins
from textscape.numerics.arrays import Bools, Floats, Offsets, unit_rows
from textscape.numerics.neighbours import index_of, neighbours_within

_COST = 0.5
_RIDGE = 2
# How sure the first guesses at the unlabelled documents are taken to be.
_SHARPNESS = 3
_BALANCING_ROUNDS = 3
_TEACHER_NEIGHBOURS = 15


class Lesson(NamedTuple):
    """The labelled rows, and their classes by column."""

    rows: Offsets
    targets: Bools
    multilabel: bool

    def take(self, places: Offsets | Bools) -> "Lesson":
        return Lesson(self.rows[places], self.targets[places], self.multilabel)


class Candidate(NamedTuple):
    name: str
    linear: Linear
    # The weight that it starts with, and keeps while the labels are too few to say otherwise.
    trust: float


@dataclass(frozen=True)
class Learner:
    """Makes candidates from the labelled rows of a matrix."""

    matrix: csr_matrix

    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        raise NotImplementedError


@dataclass(frozen=True)
class Bayes(Learner):
    """Naive Bayes of each kind and smoothing, after `spread` has shared out each term's weight."""

    settings: tuple[tuple[Kind, float], ...]
    spread: csr_matrix | None = None

    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        tally = tally_of(self.matrix[lesson.rows], lesson.targets, np.float32)
        name = "Naive Bayes"
        if self.spread is not None:
            tally, name = tally.mapped(self.spread), "Naive Bayes with similar words"
        for kind, smoothing in self.settings:
            linear = _without_prior(tally, kind, smoothing, lesson.multilabel)
            yield Candidate(f"{kind} {name}, smoothing {smoothing}", linear, 0.15)


@dataclass(frozen=True)
class Margins(Learner):
    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        linear = fit_margins(self.matrix, lesson.rows, lesson.targets, _COST)
        yield Candidate("linear SVM", linear, 0.15)


@dataclass(frozen=True)
class TellingMargins(Learner):
    """An SVM on terms scaled by how much Naive Bayes finds that they tell the classes apart.

    This is Wang and Manning's NBSVM (2012), with one scale for all classes.
    """

    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        matrix = self.matrix[lesson.rows]
        scales = tally_of(matrix, lesson.targets, np.float32).likelihoods(0.3).std(axis=1)
        scales /= max(float(scales.mean()), 1e-12)
        matrix.data *= scales[matrix.indices]
        weights, bias = fit_margins(matrix, np.arange(len(lesson.rows)), lesson.targets, 0.3)
        yield Candidate("SVM on Naive Bayes ratios", Linear(weights * scales[:, None], bias), 0.15)


@dataclass(frozen=True)
class Vectors(Learner):
    """Ridge regression on documents' vectors, which gives a weight to every word that has one."""

    words: Floats
    centre: Floats
    # By row: the unit vector along `matrix @ words - centre`.
    documents: Floats

    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        axes = _ridge(self.documents[lesson.rows], lesson.targets)
        yield Candidate("word vectors", Linear(self.words @ axes, -self.centre @ axes), 0.5)


@dataclass(frozen=True)
class SelfTaught(Learner):
    """Vectors guess the classes of the unlabelled rows, and Naive Bayes learns from the guesses.

    It thus learns words that no labelled document holds.
    """

    # By row.
    documents: Floats
    pool: csr_matrix
    pool_documents: Floats
    rounds: int

    def learn(self, lesson: Lesson) -> Iterator[Candidate]:
        known = tally_of(self.matrix[lesson.rows], lesson.targets, np.float32)
        axes = _ridge(self.documents[lesson.rows], lesson.targets)
        guesses = first = _standard(self.pool_documents @ axes)
        for remaining in reversed(range(self.rounds)):
            guessed = tally_of(self.pool, _balanced(guesses, known.sizes), np.float32)
            linear = _without_prior(known.plus(guessed), "complement", 0.3, False)
            if remaining:
                guesses = _standard(first + _standard(linear.scores(self.pool)))
        yield Candidate("Naive Bayes on unlabelled text", linear, 1.5)


def vectors_learner(matrix: csr_matrix, words: Floats, sums: Floats) -> Vectors:
    """`sums` is `matrix @ words`."""
    centre = sums.mean(axis=0)
    documents = unit_rows(sums - centre)
    documents[np.diff(matrix.indptr) == 0] = 0
    return Vectors(matrix, words, centre, documents)


def with_neighbours(documents: Floats, rng: np.random.Generator) -> Floats:
    """Each vector plus twice the mean of its neighbours, which evens out chance words."""
    count = min(_TEACHER_NEIGHBOURS, len(documents) // 12)
    if not count:
        return documents
    near = neighbours_within(index_of(documents, rng), documents, count)
    blended = documents.copy()
    for ids, cosines in zip(near.ids.T, near.similarities.T, strict=True):
        blended += documents[ids] * ((cosines > 0) * np.float32(2 / count))[:, None]
    return unit_rows(blended)


def _without_prior(tally: Tally, kind: Kind, smoothing: float, multilabel: bool) -> Linear:
    """The blend has a bias of its own for each class."""
    linear = tally.against_rest(smoothing) if multilabel else tally.linear(kind, smoothing)
    return Linear(linear.weights, np.zeros_like(linear.bias))


def _ridge(vectors: Floats, targets: Bools) -> Floats:
    gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
    return np.linalg.solve(gram, vectors.T @ (targets - targets.mean(axis=0, dtype=np.float32)))


def _standard(scores: Reals) -> Reals:
    centred = scores - scores.mean(axis=1, keepdims=True)
    return centred / max(float(centred.std()), 1e-12)


def _balanced(scores: Reals, sizes: Reals) -> Reals:
    """Probabilities, nudged towards the labelled classes' shares so that none swallows the rest."""
    shares = np.exp(_SHARPNESS * np.maximum(scores - scores.max(axis=1, keepdims=True), -10))
    shares /= shares.sum(axis=1, keepdims=True)
    for _ in range(_BALANCING_ROUNDS):
        shares *= sizes / np.maximum(shares.sum(axis=0), 1e-12)
        shares /= shares.sum(axis=1, keepdims=True)
    return shares
