"""What the map is drawn from."""

from typing import Any

import numpy as np
from fastapi import APIRouter

from textscape.collection import Collection
from textscape.server import routes
from textscape.server.schemas import Binary, Overview
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["map"])


def facts(collection: Collection) -> dict[str, Any]:
    return {"columns": collection.info()["columns"]}


@router.get("/overview")
def overview(collection: Served) -> Overview:
    """The collection's name, size and cluster tree, parents first."""
    return Overview(
        name=collection.info()["name"],
        documents=len(collection),
        clusters=collection.clusters(),
        facts=routes.facts(collection),
    )


@router.get("/points", response_class=Binary)
def points(collection: Served) -> Binary:
    """By row and little-endian: every x and y as float32, then every cluster id as int32."""
    xy, cluster = collection.points()
    return Binary(np.asarray(xy, "<f4").tobytes() + np.asarray(cluster, "<i4").tobytes())


@router.get("/matches", response_class=Binary)
def matches(selected: Selecting) -> Binary:
    """One bit a row, lowest bit first, set where the document is selected."""
    return Binary(np.packbits(selected.mask, bitorder="little").tobytes())
