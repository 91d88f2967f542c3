"""Columns as facets: what they hold, and their counts under a selection."""

from typing import Literal

import numpy as np
from fastapi import APIRouter
from pydantic import BaseModel

from textscape.reports.facets import Categories
from textscape.server.schemas import Binary
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["facets"])


class Facet(BaseModel):
    """A category has `values`. Numbers and dates (milliseconds since 1970) have bins' `edges`."""

    column: str
    kind: Literal["category", "number", "date"]
    unit: str = ""
    values: list[str] = []
    edges: list[float] = []
    # In the whole collection, by value or bin.
    totals: list[int]


class Counts(BaseModel):
    """Each facet is counted under every part of the selection except its own."""

    total: int
    facets: list[list[int]]


@router.get("/facets")
def facets(collection: Served) -> list[Facet]:
    """The columns that can be counted, selected by and coloured by."""
    everything, found = collection.matches(None), []
    for it in collection.facets():
        shared = {"column": it.column, "totals": it.count(everything).tolist()}
        if isinstance(it, Categories):
            own = {"kind": "category", "values": it.values}
        else:
            own = {"kind": it.kind, "unit": it.unit, "edges": it.edges.tolist()}
        found.append(Facet.model_validate(shared | own))
    return found


@router.get("/counts")
def counts(collection: Served, selected: Selecting) -> Counts:
    """The size of the selection, and its counts in the order of `/facets`."""
    found = [it.count(selected.without(it.column)).tolist() for it in collection.facets()]
    return Counts(total=int(np.count_nonzero(selected.mask)), facets=found)


@router.get("/shades", response_class=Binary)
def shades(column: str, collection: Served) -> Binary:
    """One byte a row: the place of its value or bin in the facet, or 255."""
    return Binary(collection.facet(column).shades().tobytes())
