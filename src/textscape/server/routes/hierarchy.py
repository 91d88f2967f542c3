"""The prototype hierarchy, one cluster's inside at a time."""

from dataclasses import asdict
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Depends
from pydantic import BaseModel

from textscape.clusters.levels import Choices, Norm
from textscape.collection import Collection
from textscape.layout.space import Placing
from textscape.numerics.arrays import Bools
from textscape.server.picks import Pick, mask_of
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["hierarchy"])

_MOST_DOCUMENTS = 200


class Body(BaseModel):
    """A cluster, which has an `id`, or a document, which has a `document` id."""

    id: int | None = None
    document: str | None = None
    name: str
    # A cluster's word list, or a document's title.
    detail: str
    size: int
    place: tuple[float, float, float]
    # The map's finest cluster that holds most of it, by which it is coloured.
    cluster: int


class Inside(BaseModel):
    # From the top level down to the entered cluster: each one's id and name.
    trail: list[tuple[int, str]]
    bodies: list[Body]
    documents: int
    levels: list[dict[str, int]]


class PrototypePick(Pick):
    mif: int | None = None
    maf: int | None = None
    mcs: int | None = None
    budget: int | None = None
    norm: Norm


@router.get("/hierarchy")
def hierarchy(
    collection: Served,
    selected: Selecting,
    choices: Annotated[Choices, Depends()],
    id: int | None = None,
    placement: Placing = "neighbours",
) -> Inside:
    """The clusters in a cluster or, at level 0, its documents. Without an id, the top level."""
    found = collection.hierarchy(**asdict(choices), placement=placement, within=selected.mask)
    trail, finest = [] if id is None else found.trail(id), collection.points().cluster
    bodies = [
        Body(
            id=it.id,
            name=it.name,
            detail=", ".join(it.words),
            size=it.size,
            place=(it.x, it.y, it.z),
            cluster=int(np.bincount(finest[found.rows(it.id)] + 1).argmax()) - 1,
        )
        for it in found.children(id)
    ]
    documents = sum(body.size for body in bodies)
    if id is not None and len(trail) == len(found.levels()):
        rows, words, places = found.scatter(id, _MOST_DOCUMENTS)
        documents = len(found.rows(id))
        bodies = [
            Body(
                document=it.id,
                name=word or it.id,
                detail=it.title or it.snippet,
                size=1,
                place=place,
                cluster=int(finest[it.row]),
            )
            for it, word, place in zip(
                collection.documents(rows), words, places.tolist(), strict=True
            )
        ]
    named = [(it, found.name(it)) for it in trail]
    return Inside(trail=named, bodies=bodies, documents=documents, levels=found.levels())


def _in_prototype(collection: Collection, value: str) -> Bools:
    pick = PrototypePick.read(value)
    found = collection.hierarchy(**pick.model_dump(exclude={"id", "selection"}))
    return mask_of(collection, found.rows(pick.id))


PARTS = {"prototype": _in_prototype}
