"""What a collection answers with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The cluster id of documents that have no text.
NO_TEXT = -1
NO_TEXT_NAME = "No text"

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


@dataclass(slots=True)
class Hit:
    """A document that a search found. Its text is read only if it is asked for."""

    id: str
    score: float
    row: int
    _documents: Callable[[], list[Document]] = field(repr=False, compare=False)
    _rank: int = field(repr=False, compare=False)

    @property
    def document(self) -> Document:
        return self._documents()[self._rank]

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def snippet(self) -> str:
        return self.document.snippet
