"""A trained classifier: a weight for each term and class, however it was learned."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from textscape.classify.bayes import Reals, Tally
from textscape.classify.blend import probabilities
from textscape.classify.features import Corpus, Features, Reader
from textscape.classify.labels import chosen
from textscape.classify.telling import telling_words
from textscape.numerics.arrays import Offsets

# Texts are read so many at a time, which bounds memory.
_BATCH = 20_000


class Part(NamedTuple):
    features: Features
    # By column and class.
    weights: Reals


@dataclass(frozen=True)
class Prediction:
    """One document's class, or its list of classes, and why."""

    label: Any
    # Of the likeliest class.
    probability: float
    # The words that speak most for that class, with what each adds to its log odds.
    words: list[tuple[str, float]]


@dataclass(frozen=True)
class Model:
    classes: list[Any]
    multilabel: bool
    # Whether every training document had a class, so that every prediction has.
    at_least_one: bool
    reader: Reader
    parts: list[Part]
    bias: Reals
    # What training chose and found, as JSON values.
    facts: dict[str, Any] = field(default_factory=dict)
    # Plain Naive Bayes on counts keeps this, to learn from more documents later.
    tally: Tally | None = None

    def probabilities(self, texts: pl.Series) -> Reals:
        """By document and class. No document's depend on the others."""
        found = [self._read(texts[at : at + _BATCH])[2] for at in range(0, len(texts), _BATCH)]
        return np.concatenate(found) if found else np.empty((0, len(self.classes)))

    def labels(self, probabilities: Reals) -> list[Any]:
        if not self.multilabel:
            return [self.classes[best] for best in probabilities.argmax(axis=1).tolist()]
        rows = chosen(probabilities, True, self.at_least_one)
        return [[self.classes[at] for at in np.flatnonzero(row).tolist()] for row in rows]

    def explain(self, texts: pl.Series, count: int) -> list[Prediction]:
        """Each document's prediction, with its `count` weightiest words."""
        predictions: list[Prediction] = []
        for at in range(0, len(texts), _BATCH):
            corpus, matrices, found = self._read(texts[at : at + _BATCH])
            words = telling_words(
                corpus, self._gains(corpus, matrices, found.argmax(axis=1)), count
            )
            predictions += map(Prediction, self.labels(found), found.max(axis=1).tolist(), words)
        return predictions

    def _read(self, texts: pl.Series) -> tuple[Corpus, list[csr_matrix], Reals]:
        corpus = self.reader.read(texts)
        matrices = [it.features.weighted(it.features.counts(corpus)) for it in self.parts]
        scores = np.tile(self.bias.astype(np.float64), (len(texts), 1))
        for matrix, part in zip(matrices, self.parts, strict=True):
            scores += matrix @ part.weights
        return corpus, matrices, probabilities(scores, self.multilabel)

    def _gains(self, corpus: Corpus, matrices: list[csr_matrix], best: Offsets) -> csr_matrix:
        """By document and stem: its words' weights, and half of each pair's that it is in."""
        form_stems, stems = corpus.stems
        credits = csr_matrix((corpus.size, len(stems)))
        for matrix, (features, weights) in zip(matrices, self.parts, strict=True):
            rows = np.repeat(np.arange(corpus.size), np.diff(matrix.indptr))
            rivals = np.zeros(len(weights)) if self.multilabel else weights.mean(axis=1)
            gains = matrix.data * (weights[matrix.indices, best[rows]] - rivals[matrix.indices])
            # A last place takes the forms that are no term.
            stem_of = np.zeros(len(features.terms) + 1, np.int32)
            stem_of[features.places(corpus)] = form_stems
            halves = features.terms_of(matrix.indices)
            shared = gains.astype(np.float64) / len(halves)
            for half in halves:
                credits += csr_matrix((shared, stem_of[half], matrix.indptr), credits.shape)
        return credits
