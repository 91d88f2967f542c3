"""How well predictions agree with labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from textscape.classify.blend import folds_of
from textscape.classify.labels import labelled
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Offsets


@dataclass(frozen=True)
class ClassScores:
    label: Any
    precision: float
    recall: float
    f1: float
    documents: int


@dataclass(frozen=True)
class Evaluation:
    documents: int
    # With several labels a document, the share that got exactly theirs.
    accuracy: float
    macro_f1: float
    weighted_f1: float
    micro_f1: float
    # Each class that is a label or a prediction at least once.
    classes: list[ClassScores]
    # Rows are labels and columns predictions, in the order of `classes`. None for multi-label data.
    confusion: list[list[int]] | None


def evaluation_of(labels: Sequence[Any], predicted: Sequence[Any]) -> Evaluation:
    """Documents whose label is None are left out."""
    from sklearn.metrics import precision_recall_fscore_support

    kept = [row for row, label in enumerate(labels) if label is not None]
    if not kept:
        raise TextscapeError("No document to test on has a label. Name their column with --label.")
    classes, both = labelled([given[row] for given in (labels, predicted) for row in kept])
    truth, guesses = np.split(both.targets, 2)
    # scikit-learn takes a single column for two classes, so there is always a spare one.
    wide = [np.pad(part, ((0, 0), (0, 2))) for part in (truth, guesses)]
    scores = precision_recall_fscore_support(*wide, zero_division=0)
    precision, recall, f1, sizes = (part[: len(classes)] for part in scores)
    confusion = truth.T.astype(float) @ guesses
    return Evaluation(
        documents=len(kept),
        accuracy=float((truth == guesses).all(axis=1).mean()),
        macro_f1=float(f1.sum() / max(len(f1), 1)),
        weighted_f1=float(f1 @ sizes / max(sizes.sum(), 1)),
        micro_f1=float(2 * confusion.trace() / max(truth.sum() + guesses.sum(), 1)),
        classes=list(
            map(ClassScores, classes, *(it.tolist() for it in (precision, recall, f1, sizes)))
        ),
        confusion=None if both.multilabel else confusion.astype(int).tolist(),
    )


def cross_validated(
    texts: pl.Series,
    labels: Sequence[Any],
    folds: int,
    predict: Callable[[Offsets, Offsets], Sequence[Any]],
) -> Evaluation:
    """`predict(seen, unseen)` trains on some rows and labels others. Copies share a fold."""
    lesson = labelled(labels).lesson
    if not 2 <= folds <= len(lesson.rows):
        raise TextscapeError(
            f"--folds must be from 2 to the number of labels, {len(lesson.rows):,}, not {folds}."
        )
    places = folds_of(lesson.targets, texts.gather(lesson.rows).hash().to_numpy(), folds)
    predicted: list[Any] = [None] * len(labels)
    for fold in np.unique(places):
        unseen = lesson.rows[places == fold]
        seen = np.setdiff1d(np.arange(len(labels)), unseen)
        for row, label in zip(unseen, predict(seen, unseen), strict=True):
            predicted[row] = label
    return evaluation_of(labels, predicted)
