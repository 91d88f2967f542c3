"""What a collection answers with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

# The cluster id of documents that have no text.
NO_TEXT = -1
NO_TEXT_NAME = "No text"

Mode = Literal["keyword", "meaning", "hybrid"]

# Start and end of each matched stretch of a string, in code points.
Marks = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Cluster:
    """A named group of documents."""

    id: int
    name: str
    size: int
    parent: int | None
    words: tuple[str, ...]
    # 0 is the coarsest. Every level covers all documents that have text.
    level: int
    # Where on the map its name belongs: its densest spot.
    x: float
    y: float


class Points(NamedTuple):
    """Every document's place, by row."""

    # Shape (documents, 2), within about -1..1.
    xy: NDArray[np.float32]
    # The id of its cluster at the finest level, or NO_TEXT.
    cluster: NDArray[np.int32]


@dataclass(frozen=True)
class Document:
    """A whole document, with a query's matches marked."""

    # Its position in the collection, which is the input's order.
    row: int
    id: str
    title: str
    text: str
    date: datetime | None
    # The user's columns other than the title and the text.
    columns: dict[str, Any]
    title_marks: Marks
    text_marks: Marks
    # The passage that best shows the matches or, without any, how the text starts.
    snippet: str
    snippet_marks: Marks


class Found(Protocol):
    """What the hits of one search read their documents from."""

    signals: dict[int, dict[str, float]] | None

    def id(self, row: int) -> str: ...
    def document(self, row: int) -> Document: ...
    def copies(self, row: int) -> list[str]: ...


@dataclass(slots=True, repr=False)
class Hit:
    """A document that a search found. Nothing more of it is read until it is asked for."""

    score: float
    row: int
    _found: Found = field(compare=False)

    def __repr__(self) -> str:
        return f"Hit(id={self.id!r}, score={self.score:.4g})"

    @property
    def id(self) -> str:
        return self._found.id(self.row)

    @property
    def document(self) -> Document:
        return self._found.document(self.row)

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def snippet(self) -> str:
        return self.document.snippet

    @property
    def signals(self) -> dict[str, float] | None:
        """What each signal added to the score, if the search was to explain."""
        return self._found.signals[self.row] if self._found.signals else None

    @property
    def copies(self) -> list[str]:
        """The ids of the copies and near-copies that were folded into this hit."""
        return self._found.copies(self.row)


class Duplicates(list[str]):
    """The ids of documents that are copies or near-copies, in input order."""

    def __init__(self, ids: Iterable[str], similarity: float) -> None:
        super().__init__(ids)
        # Each is at least so similar to another of the group. 1 is the same wording.
        self.similarity = similarity


class Linked(NamedTuple):
    """A document in the graph of links, with how many others link to it and it links to."""

    id: str
    pagerank: float
    inbound: int
    outbound: int
