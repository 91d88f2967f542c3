"""The labelling view."""

from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Query
from pydantic import BaseModel

from textscape.collection import Collection
from textscape.numerics.arrays import Bools
from textscape.reports.labelling import Standing
from textscape.server.schemas import Binary, Preview, Reading
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["labelling"])


class Desk(BaseModel):
    """All that the view shows."""

    standing: Standing
    selected: int
    document: Reading | None
    # One for each of the standing's doubts.
    doubted: list[Preview]
    # The column that labels can be taken from.
    column: str | None


class Label(BaseModel):
    # Null takes a label away.
    name: str | None
    ids: list[str] = []


class Renaming(BaseModel):
    old: str
    new: str | None


@router.get("/labelling")
def labelling(
    collection: Served,
    selected: Selecting,
    id: Annotated[str | None, Query(description="Show this document, and not the next.")] = None,
    skipped: Annotated[str, Query(pattern=r"^(\d{1,15}(,\d{1,15})*)?$")] = "",
) -> Desk:
    """Trains on the labels so far, and offers a selected document whose row was not skipped."""
    passed = [int(row) for row in skipped.split(",") if row]
    standing = collection.labelling(id, skipped=passed, within=selected.mask)
    rows = [doubt.row for doubt in standing.doubts]
    shown = [] if standing.row is None else [standing.row]
    found = collection.documents(rows + shown, selected.query)
    return Desk(
        standing=standing,
        selected=int(np.count_nonzero(selected.mask)),
        document=None if standing.row is None else Reading.of(found[-1]),
        doubted=list(map(Preview.of, found[: len(rows)])),
        column=collection.label_column,
    )


@router.post("/labels")
def label(body: Label, collection: Served) -> None:
    """Label some documents or, with none, make a class."""
    collection.label(body.name, body.ids)


@router.post("/labels/selection")
def label_selection(body: Label, collection: Served, selected: Selecting) -> None:
    """Label every selected document."""
    collection.label(body.name, within=selected.mask)


@router.post("/labels/column")
def label_from(column: str, collection: Served) -> None:
    """Label the documents that have no label yet from a column."""
    collection.label_from(column)


@router.put("/labels/class")
def rename_class(body: Renaming, collection: Served) -> None:
    """Rename a class or, with null, remove it."""
    collection.rename_class(body.old, body.new)


@router.delete("/labels/steps/{step}")
def undo(step: int, collection: Served) -> None:
    """Undo a step, which must be the last."""
    collection.undo_label(step)


@router.get("/labels/classes")
def classes(collection: Served) -> list[str]:
    return list(collection.predicted()[0])


@router.get("/labels/predicted", response_class=Binary)
def predicted(collection: Served) -> Any:
    """A byte a row: the place among the classes of its label or prediction, or 255."""
    return Binary(collection.predicted()[1].astype(np.uint8).tobytes())


def _predicted_as(collection: Collection, name: str) -> Bools:
    names, codes = collection.predicted()
    return codes == (names.index(name) if name in names else len(names))


PARTS = {"predicted": _predicted_as}
