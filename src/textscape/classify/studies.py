"""Experiments on plain Naive Bayes: which words it needs, and what word vectors add."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from textscape.classify.bayes import Reals, Tally, tally_of
from textscape.classify.evaluation import Evaluation, evaluation_of
from textscape.classify.features import Features, find_features, no_words
from textscape.classify.labels import Labelled
from textscape.classify.plain import linear_of, vectors_for
from textscape.classify.recipe import Recipe
from textscape.classify.similar_words import Band, groups_in, merging, similarities, smoothing
from textscape.numerics.arrays import Bools, Floats, Offsets
from textscape.numerics.sparse import Sparse
from textscape.text.weighting import rarity_of

RAREST = (1, 5, 10, 15, 20)
COMMONEST_PERCENT = (5, 10, 15, 20, 25)
BANDS: tuple[Band, ...] = ((0.9, 1), (0.8, 0.9), (0.7, 0.8), (0.6, 0.7))
FACTORS = (0, 0.1, 0.25, 0.5, 1, 2, 4, 8)


class Outcome(NamedTuple):
    terms: pl.Series
    tally: Tally
    # By test document and class, as natural logarithms.
    scores: Reals
    predicted: list[Any]
    evaluation: Evaluation


@dataclass(frozen=True)
class Study:
    """A training set and a test set, counted once for all the trials."""

    recipe: Recipe
    known: Labelled
    features: Features
    train: Sparse
    test: Sparse
    test_labels: Sequence[Any]
    vectors: Floats

    @property
    def frequencies(self) -> Offsets:
        """How often each term occurs in the training set."""
        return np.bincount(self.train.columns, self.train.values, self.train.width).astype(np.int64)

    def trial(self, kept: Bools | None = None, shared: csr_matrix | None = None) -> Outcome:
        """Train and test with only some terms, or with terms that share their weights."""
        kept = np.ones(self.train.width, np.bool_) if kept is None else kept
        train, test, features = (
            self.train.with_columns(kept),
            self.test.with_columns(kept),
            self.features,
        )
        if self.recipe.weighting == "tfidf":
            features = replace(features, rarity=rarity_of(train))
        tally = tally_of(features.weighted(train), self.known.lesson.targets)
        scores = linear_of(tally, self.recipe, False, shared).scores(features.weighted(test))
        predicted = [self.known.classes[best] for best in scores.argmax(axis=1).tolist()]
        evaluation = evaluation_of(self.test_labels, predicted)
        return Outcome(features.terms.filter(kept), tally, scores, predicted, evaluation)

    def without_rare(self) -> Iterator[tuple[str, Bools]]:
        for most in RAREST:
            yield "frequency = 1" if most == 1 else f"frequency ≤ {most}", self.frequencies > most

    def without_common(self) -> Iterator[tuple[str, Bools]]:
        """Of equally frequent terms, those first in the alphabet go first."""
        ranks = np.argsort(np.argsort(-self.frequencies, kind="stable"))
        for percent in COMMONEST_PERCENT:
            yield f"top {percent}%", ranks >= len(ranks) * percent // 100

    def merged(self) -> Iterator[tuple[Band, bool, int, csr_matrix]]:
        """Each band, whether it is cumulative, its number of groups, and its matrix."""
        bands = [*BANDS, *((low, 1.0) for low, _ in BANDS)]
        for place, groups in enumerate(groups_in(self.vectors, bands)):
            count = int(np.count_nonzero(np.bincount(groups) > 1))
            yield bands[place], place >= len(BANDS), count, merging(groups)

    def smoothed(self) -> Iterator[tuple[float, csr_matrix]]:
        similar = similarities(self.vectors)
        for factor in FACTORS:
            yield factor, smoothing(similar, factor)


def study_of(
    texts: pl.Series, known: Labelled, tests: pl.Series, test_labels: Sequence[Any], recipe: Recipe
) -> Study:
    """Nothing is learned from the test texts, not even word vectors."""
    reader = recipe.reader(texts)
    features, counts = find_features(reader.read(texts.gather(known.lesson.rows)), "stems")
    if not counts.width:
        raise no_words()
    vectors = vectors_for(reader.read(texts), features, recipe)
    test = features.counts(reader.read(tests))
    return Study(recipe, known, features, counts, test, test_labels, vectors)
