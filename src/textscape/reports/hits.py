"""The hits of a search, which read no more of their documents than is asked for."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple, overload

import numpy as np

from textscape.numerics.arrays import Bools, Floats, Offsets
from textscape.reports.contents import Contents
from textscape.reports.documents import read_documents
from textscape.reports.finding import Finder
from textscape.results import Document, Hit, Mode


class Request(NamedTuple):
    """What a search asks for besides its query, and of which collection."""

    contents: Contents
    finder: Finder
    k: int
    mode: Mode
    weights: dict[str, float]
    within: Bools | None
    fold: bool
    explain: bool


class Hits(Sequence[Hit]):
    """One query's hits, best first: a line of a batch's arrays, which equals the list of them.

    Making an object for every hit of a large batch would take longer than finding them.
    """

    __slots__ = (
        "_copies",
        "_documents",
        "_line",
        "_request",
        "_rows",
        "_scores",
        "_text",
        "signals",
    )

    def __init__(
        self, request: Request, text: str, rows: Offsets, scores: Floats, line: int
    ) -> None:
        self._request, self._text, self._line = request, text, line
        self._rows, self._scores = rows, scores
        self._documents: dict[int, Document] | None = None
        self._copies: dict[int, Offsets] | None = None
        # By row, if the search was to explain.
        self.signals: dict[int, dict[str, float]] | None = None

    @property
    def rows(self) -> list[int]:
        rows = self._rows[self._line].tolist()[: self._request.k]
        return [row for row in rows if row >= 0] if rows and rows[-1] < 0 else rows

    def __iter__(self) -> Iterator[Hit]:
        return map(Hit, self._scores[self._line].tolist(), self.rows, repeat(self))

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, place: int) -> Hit: ...
    @overload
    def __getitem__(self, place: slice) -> list[Hit]: ...
    def __getitem__(self, place: int | slice) -> Hit | list[Hit]:
        if isinstance(place, slice):
            return list(self)[place]
        rows = self.rows
        return Hit(float(self._scores[self._line, : len(rows)][place]), rows[place], self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hits | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def id(self, row: int) -> str:
        return self._request.contents.id_of(row)

    def document(self, row: int) -> Document:
        """All the hits' documents are read together, when one is first asked for."""
        if self._documents is None:
            rows, query = np.array(self.rows, np.int64), self._request.finder.parse(self._text)
            documents = read_documents(self._request.contents, rows, query)
            self._documents = {document.row: document for document in documents}
        return self._documents[row]

    def copies(self, row: int) -> list[str]:
        """The copies of a hit that the same search would have found, and that are not hits."""
        if self._copies is None:
            self._copies = self._find_copies() if self._request.fold else {}
        return self._request.contents.ids(self._copies[row]) if self._copies else []

    def _find_copies(self) -> dict[int, Offsets]:
        contents, finder, *_, within, _, _ = self._request
        hits = np.array(self.rows, np.int64)
        among = np.ones(contents.size, np.bool_) if within is None else within.copy()
        among[hits] = False
        found = dict(zip(self.rows, contents.copies.of(hits, among), strict=True))
        if self._text and any(map(len, found.values())):
            allowed, scores = finder.admitted(finder.parse(self._text))
            for hit, rows in found.items():
                found[hit] = rows[allowed[rows] & ((scores[rows] > 0) | (scores[hit] == 0))]
        return found
