"""Where the labelling of a collection stands: its classes, its model's view, and what is next."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from textscape.building.model import term_counts
from textscape.clusters.tree import by_leaf
from textscape.numerics.arrays import Bools, Ids, Offsets
from textscape.numerics.parallel import cores
from textscape.numerics.sparse import stacked
from textscape.reports.contents import Contents
from textscape.reports.label_book import LabelBook, Labels
from textscape.results import NO_TEXT

if TYPE_CHECKING:
    from textscape.classify.active import Insight, Pupil

_MOST_DOUBTS = 10
# Uncertainty alone never leaves the classes that it knows, so every so many labels explore.
_EXPLORE_EVERY = 5
_SKIPS_HEEDED = 10


@dataclass(frozen=True)
class ClassCount:
    name: str
    labels: int
    # The documents that have this label or, having none, this prediction.
    predicted: int


@dataclass(frozen=True)
class Doubt:
    row: int
    label: str
    predicted: str
    probability: float


@dataclass(frozen=True)
class Standing:
    classes: list[ClassCount]
    # By cross-validation on the labels. None while they are too few.
    accuracy: float | None
    doubts: list[Doubt]
    # The last step's number and what it did.
    step: int | None
    caption: str | None
    # The row to label, its label, and its probability of each class once there is a model.
    row: int | None
    label: str | None
    probabilities: list[float] | None


class Labeller:
    def __init__(self, contents: Contents, book: LabelBook) -> None:
        self._contents, self._book = contents, book
        self._learned: tuple[Labels, Insight | None] | None = None
        self._lock = threading.Lock()

    def standing(self, within: Bools, row: int | None, skipped: Sequence[int]) -> Standing:
        """About the given row, or else the most informative unlabelled one `within` a mask."""
        labels, insight = self._insight()
        names, codes = labels.classes, labels.codes
        if row is None:
            row = self._next(within, skipped, labels, insight)
        given, predicted = (
            np.bincount(own[own >= 0], minlength=len(names)).tolist()
            for own in (codes, _predicted(labels, insight))
        )
        doubts = []
        if insight:
            found = (it[:_MOST_DOUBTS].tolist() for it in insight[-3:])
            doubts = [
                Doubt(at, names[codes[at]], names[rival], share)
                for at, rival, share in zip(*found, strict=True)
            ]
        return Standing(
            list(map(ClassCount, names, given, predicted)),
            insight.accuracy if insight else None,
            doubts,
            labels.steps[-1] if labels.steps else None,
            labels.caption,
            row,
            None if row is None or codes[row] < 0 else names[codes[row]],
            insight.probabilities[row].tolist() if insight and row is not None else None,
        )

    def predicted(self) -> tuple[tuple[str, ...], Ids]:
        """The classes, and by row the place of its label or else its prediction, or -1."""
        labels, insight = self._insight()
        return labels.classes, _predicted(labels, insight)

    def _next(
        self, within: Bools, skipped: Sequence[int], labels: Labels, insight: "Insight | None"
    ) -> int | None:
        leaves = self._contents.placement.leaves
        free = np.flatnonzero(within & (labels.codes < 0) & (leaves != NO_TEXT))
        free = self._unlike(free[~np.isin(free, skipped)], skipped[-_SKIPS_HEEDED:])
        if not len(free):
            return None
        if insight and np.count_nonzero(labels.codes >= 0) % _EXPLORE_EVERY:
            return int(free[insight.interest[free].argmax()])
        # Down the tree, through the cluster with the most documents for each of its labels.
        tree, labelled = (
            self._contents.model.tree,
            leaves[(labels.codes >= 0) & (leaves != NO_TEXT)],
        )
        for clusters in (by_leaf(tree.cut(tree.levels[0])), np.arange(tree.leaves)):
            waiting = np.bincount(clusters[leaves[free]], minlength=tree.leaves)
            done = np.bincount(clusters[labelled], minlength=tree.leaves)
            free = free[clusters[leaves[free]] == (waiting / (1 + done) ** 2).argmax()]
        return int(free[self._contents.placement.typicality[free].argmax()])

    def _unlike(self, rows: Offsets, skipped: Sequence[int]) -> Offsets:
        """The rows outside the clusters of the skipped, at the broadest level that leaves any.

        A skip teaches the model nothing, so it would go on offering more of the same.
        """
        tree, leaves = self._contents.model.tree, self._contents.placement.leaves
        passed = [leaves[row] for row in skipped if row < len(leaves) and leaves[row] != NO_TEXT]
        for level in tree.levels if passed else ():
            clusters = by_leaf(tree.cut(level))
            if (other := ~np.isin(clusters[leaves[rows]], clusters[passed])).any():
                return rows[other]
        return rows

    def _insight(self) -> tuple[Labels, "Insight | None"]:
        with self._lock:
            labels = self._book.read()
            if not self._learned or self._learned[0].steps != labels.steps:
                with cores():
                    count = len(labels.classes)
                    found = self._pupil.learn(labels.codes, count) if count > 1 else None
                self._learned = labels, found
            return self._learned

    @cached_property
    def _pupil(self) -> "Pupil":
        from textscape.classify.active import Pupil

        model, manifest = self._contents.model, self._contents.manifest
        ignored = frozenset(manifest.ignored)
        parts = [
            term_counts(model, it, manifest.language, ignored) for it in self._contents.indexes
        ]
        return Pupil(stacked(parts), model.embedding)


def _predicted(labels: Labels, insight: "Insight | None") -> Ids:
    return np.where(labels.codes < 0, insight.predicted, labels.codes) if insight else labels.codes
