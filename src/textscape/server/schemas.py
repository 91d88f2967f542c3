"""The JSON that the API answers with. `web/src/data/types.ts` has the same shapes."""

from datetime import datetime
from typing import Any, Self

from fastapi import Response
from pydantic import BaseModel

from textscape.reports.page_data import cell_text
from textscape.results import Cluster, Document, Marks


class Overview(BaseModel):
    """What the page needs before it can draw."""

    name: str
    documents: int
    clusters: list[Cluster]
    # What the routes say about the collection, by which views know whether they apply.
    facts: dict[str, Any]


class Run(BaseModel):
    """A stretch of text. Unlike offsets, runs mean the same in every language's strings."""

    text: str
    marked: bool


class Preview(BaseModel):
    """Enough of a document for a list or a tooltip."""

    row: int
    id: str
    date: datetime | None
    title: list[Run]
    snippet: list[Run]

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(
            row=document.row,
            id=document.id,
            date=document.date,
            title=runs(document.title, document.title_marks),
            snippet=runs(document.snippet, document.snippet_marks),
        )


class Entry(Preview):
    """A document in the list."""

    # How many other selected documents are folded into it.
    copies: int
    # What each signal added to its score, if the query has words.
    signals: dict[str, float]


class Page(BaseModel):
    """Some of the selected documents, best first."""

    query: str
    total: int
    # The query respelled, if it seems mistyped.
    suggestion: str | None
    documents: list[Entry]


class Cell(BaseModel):
    """A column's value, as text: JavaScript would round a long integer, and JSON has no NaN."""

    column: str
    value: str


class Reading(BaseModel):
    """A whole document."""

    preview: Preview
    text: list[Run]
    cells: list[Cell]

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(
            preview=Preview.of(document),
            text=runs(document.text, document.text_marks),
            cells=[Cell(column=name, value=cell_text(it)) for name, it in document.columns.items()],
        )


def runs(text: str, marks: Marks) -> list[Run]:
    """Cut a text at its marks. The runs always join up to the text, even if marks overlap."""
    pieces = []
    done = 0
    for start, end in sorted(marks):
        pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
        done = max(done, end)
    pieces.append((text[done:], False))
    return [Run(text=piece, marked=marked) for piece, marked in pieces if piece]


class Binary(Response):
    media_type = "application/octet-stream"
