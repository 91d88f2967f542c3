"""Following a story: finding an article's candidates, and reading the branches that they form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

import numpy as np

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents
from textscape.reports.documents import read_documents
from textscape.reports.finding import Finder
from textscape.reports.measures import Measures
from textscape.reports.wording import Terms, Wording
from textscape.results import Document
from textscape.search.keyword import best_rows
from textscape.stories.branching import directions

MOST_DEPTH = 6
# From the vectors, which find the subject, and as many from the index, which finds the names.
_CANDIDATES = 80
_WORDS = 3


@dataclass(frozen=True)
class Branch:
    """A direction that a story took, and the article that stands for it."""

    document: Document
    # What sets it apart from its parent and its siblings.
    words: tuple[str, ...]
    # Its TF-IDF cosine with its parent, and the days since that, which are negative backwards.
    similarity: float
    days: float
    # How many related articles go this way.
    documents: int
    # Where it went next, as far as `depth` asked.
    branches: tuple["Branch", ...] = ()

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def date(self) -> datetime | None:
        return self.document.date

    def __repr__(self) -> str:
        return f"Branch(id={self.id!r}, words={self.words!r}, days={self.days:.3g})"


class Step(NamedTuple):
    """One opening of an article, and what came of it."""

    row: int
    backwards: bool
    branches: list[Branch]


def tree_of(steps: Sequence[Step]) -> list[Branch]:
    """The first step's branches, each with those of its own step."""
    found = {step.row: step.branches for step in steps}

    def grown(row: int) -> list[Branch]:
        return [replace(it, branches=(*grown(it.document.row),)) for it in found.get(row, [])]

    return grown(steps[0].row)


class Storyteller:
    def __init__(self, contents: Contents, finder: Finder, measures: Measures) -> None:
        self._contents, self._finder, self._measures = contents, finder, measures
        self._terms = Terms(contents)

    def spread(
        self, row: int, shown: Sequence[int], depth: int, within: Bools, backwards: bool,
        popularity: str | None,
    ) -> list[Step]:  # fmt: skip
        """Branches to some depth. A level is whole before the next, so depth changes none."""
        if not 1 <= depth <= MOST_DEPTH:
            raise TextscapeError(f"--depth must be from 1 to {MOST_DEPTH}, not {depth}.")
        shown, level, steps = [*shown, row], [row], []
        for _ in range(depth):
            parents, level = level, []
            for parent in parents:
                branches = self._step(parent, shown + level, within, backwards, popularity)
                steps.append(Step(parent, backwards, branches))
                level += [branch.document.row for branch in branches]
            shown += level
        return steps

    def replay(
        self, openings: Sequence[tuple[int, bool]], within: Bools, popularity: str | None
    ) -> list[Step]:
        """The story as a reader opened it: by row, and whether backwards."""
        shown, steps = [openings[0][0]], []
        for row, backwards in openings:
            if row in shown:
                branches = self._step(row, shown, within, backwards, popularity)
                steps.append(Step(row, backwards, branches))
                shown += [branch.document.row for branch in branches]
        return steps

    def _step(
        self, row: int, shown: list[int], within: Bools, backwards: bool, popularity: str | None
    ) -> list[Branch]:
        dates, seen = self._measures.dates, np.array([row, *shown])
        liked = None if popularity is None else self._measures.popularity(popularity)
        if not 0 <= seen.min() <= seen.max() < len(dates):
            raise TextscapeError(f"Rows run from 0 to {len(dates) - 1}.")
        if np.isnat(dates[row]):
            raise TextscapeError(
                f'Document "{self._contents.id_of(row)}" has no date, so nothing comes before or '
                "after it. Start from one that has a date in the --date column."
            )
        allowed = within & (dates < dates[row] if backwards else dates > dates[row])
        allowed[seen] = False
        rows = self._candidates(row, allowed)
        wording, places = Wording(self._terms, np.append(rows, seen)), np.arange(len(rows))
        days = (dates[rows] - dates[row]) / np.timedelta64(1, "D")
        found = directions(
            wording.matrix.take(len(rows) + np.arange(len(seen))),
            wording.matrix.take(places),
            np.abs(days),
            np.zeros(len(rows), np.float32) if liked is None else liked[rows],
        )
        best = rows[[direction.best for direction in found]]
        documents = read_documents(self._contents, best, self._finder.parse(""))
        return [
            Branch(
                document,
                wording.phrases(it.best, it.terms, it.weights, _WORDS),
                it.similarity,
                float(days[it.best]),
                len(it.members),
            )
            for it, document in zip(found, documents, strict=True)
        ]

    def _candidates(self, row: int, allowed: Bools) -> Offsets:
        vectors, searcher = self._contents.vectors, self._finder.searcher
        cosines = vectors.cosines(vectors.take(np.array([row]))[0])
        _, scores = searcher.admitted(searcher.like(row, self._contents.manifest.language))
        # More are drawn than kept, so that the copies of one text do not crowd out the rest.
        lines = np.full((2, 4 * _CANDIDATES), -1)
        for line, values in zip(lines, (cosines, scores), strict=True):
            best = best_rows(allowed & (values > 0), values, len(line))
            line[: len(best)] = best
        self._contents.copies.fold(lines, np.zeros(lines.shape, np.float32), _CANDIDATES)
        return np.unique(lines[lines >= 0])
