"""Listing and reading documents."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Path, Query
from pydantic import BaseModel

from textscape.collection import Collection
from textscape.errors import TextscapeError
from textscape.reports.description import Phrase
from textscape.results import Mode
from textscape.server.schemas import Entry, Page, Preview, Reading
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["documents"])

# Phrases of a description, which narrow a search without joining its query.
PARTS = {"phrase": Collection.matches}


def facts(collection: Collection) -> dict[str, bool]:
    return {"encoder": collection.has_encoder}


class Portrait(BaseModel):
    """What sets the selected documents apart. Shares come from a sample of each side."""

    documents: int
    sampled: int
    phrases: list[Phrase]
    typical: list[Preview]


@router.get("/documents")
def documents(
    collection: Served,
    selected: Selecting,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
) -> Page:
    """The selected documents: as `search` ranks and folds them, or the most typical first."""
    total = int(np.count_nonzero(selected.mask))
    found = []
    if offset < total:
        # Without an encoder, hybrid finds what keyword does, and orders it better.
        reordered = selected.mode == "keyword" and not collection.has_encoder
        mode: Mode = "hybrid" if reordered else selected.mode
        found = collection.listing(
            selected.query, offset, offset + limit, within=selected.mask, mode=mode
        )
    shown = collection.documents([each.row for each in found], selected.query) if found else []
    return Page(
        query=selected.query,
        total=total,
        suggestion=collection.suggest(selected.query) if selected.query and not offset else None,
        documents=[
            Entry(**dict(Preview.of(document)), copies=each.copies, signals=each.signals)
            for each, document in zip(found, shown, strict=True)
        ],
    )


@router.get("/previews/{row}")
def preview(row: Annotated[int, Path(ge=0)], collection: Served, selected: Selecting) -> Preview:
    """The title and best passage of the document at a row."""
    if row >= len(collection):
        raise TextscapeError(f"There is no row {row}. The last is {len(collection) - 1}.")
    return Preview.of(collection.documents([row], selected.query)[0])


@router.get("/document")
def document(id: str, collection: Served, selected: Selecting) -> Reading:
    """A whole document, with the query's matches marked."""
    return Reading.of(collection.documents([collection.row_of(id)], selected.query)[0])


@router.get("/similar")
def similar(
    id: str, collection: Served, k: Annotated[int, Query(ge=1, le=200)] = 5
) -> list[Preview]:
    """The documents most like one, best first."""
    return [Preview.of(hit.document) for hit in collection.similar(id, k)]


@router.get("/description")
def description(collection: Served, selected: Selecting) -> Portrait:
    """The selection's distinctive phrases and most typical documents, against the rest."""
    found = collection.describe(within=selected.mask)
    typical = list(map(Preview.of, collection.documents(found.typical, selected.query)))
    return Portrait(
        documents=found.documents, sampled=found.sampled, phrases=found.phrases, typical=typical
    )
