"""The HTTP API over one collection."""

from typing import TYPE_CHECKING, Annotated

import numpy as np
from fastapi import APIRouter, Depends, Path, Query, Response

from textscape.errors import TextscapeError
from textscape.server.schemas import Overview, Page, Preview, Reading
from textscape.server.selection import Selection

if TYPE_CHECKING:
    from textscape.collection import Collection

Selecting = Annotated[Selection, Depends()]


class Binary(Response):
    media_type = "application/octet-stream"


def router(collection: "Collection") -> APIRouter:
    # The handlers are not async, so FastAPI runs them on threads and a slow one blocks no other.
    api = APIRouter()

    @api.get("/overview")
    def overview() -> Overview:
        """The collection's name, size and cluster tree, parents first."""
        name = collection.info()["name"]
        return Overview(name=name, documents=len(collection), clusters=collection.clusters())

    @api.get("/points", response_class=Binary)
    def points() -> Binary:
        """By row and little-endian: every x and y as float32, then every cluster id as int32."""
        xy, cluster = collection.points()
        return Binary(np.asarray(xy, "<f4").tobytes() + np.asarray(cluster, "<i4").tobytes())

    @api.get("/matches", response_class=Binary)
    def matches(selection: Selecting) -> Binary:
        """One bit a row, lowest bit first, set where the document is selected."""
        return Binary(np.packbits(selection.resolve(collection).mask, bitorder="little").tobytes())

    @api.get("/documents")
    def documents(
        selection: Selecting,
        offset: Annotated[int, Query(ge=0)] = 0,
        limit: Annotated[int, Query(ge=1, le=200)] = 30,
    ) -> Page:
        """The selected documents: by score if the query has words, else the most typical first."""
        query, mask = selection.resolve(collection)
        total = int(np.count_nonzero(mask))
        found = []
        if offset < total:
            rows = collection.rank(query, offset + limit, within=mask)[offset:]
            found = collection.documents(rows, query)
        return Page(query=query, total=total, documents=[Preview.of(each) for each in found])

    @api.get("/previews/{row}")
    def preview(row: Annotated[int, Path(ge=0)], selection: Selecting) -> Preview:
        """The title and best passage of the document at a row."""
        if row >= len(collection):
            raise TextscapeError(f"There is no row {row}. The last is {len(collection) - 1}.")
        return Preview.of(collection.documents([row], selection.resolve(collection).query)[0])

    @api.get("/document")
    def document(id: str, selection: Selecting) -> Reading:
        """A whole document, with the query's matches marked."""
        row = collection.row_of(id)
        return Reading.of(collection.documents([row], selection.resolve(collection).query)[0])

    return api
