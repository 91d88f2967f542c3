"""The selection's dendrogram: its branches, its drawing and its linkage matrix."""

import io
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel

from textscape.clusters.agglomerating import Distance, Linkage
from textscape.collection import Collection
from textscape.numerics.arrays import Bools
from textscape.reports.dendrogram import Branch, Dendrogram
from textscape.server.picks import Pick, mask_of
from textscape.server.schemas import Binary
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["dendrogram"])


class Branches(BaseModel):
    branches: list[Branch]
    left_out: int


class BranchPick(Pick):
    linkage: Linkage
    distance: Distance


def _grown(
    collection: Served,
    selected: Selecting,
    linkage: Linkage = "ward",
    distance: Distance = "cosine",
) -> Dendrogram:
    return collection.dendrogram(linkage=linkage, distance=distance, within=selected.mask)


Grown = Annotated[Dendrogram, Depends(_grown)]


@router.get("/dendrogram")
def dendrogram(tree: Grown) -> Branches:
    """The leaves, and then the merges in order."""
    return Branches(branches=tree.branches, left_out=tree.left_out)


@router.get("/dendrogram/leaf")
def leaf(row: int, tree: Grown) -> int | None:
    """The leaf that holds the document at a row."""
    return next((branch.id for branch in tree.path_to(row)), None)


@router.get("/dendrogram.svg", response_class=Response)
def drawing(tree: Grown) -> Response:
    """The whole tree, drawn."""
    return Response(tree.svg(), media_type="image/svg+xml")


@router.get("/dendrogram.npy", response_class=Binary)
def matrix(tree: Grown) -> Binary:
    """SciPy's linkage matrix, for `numpy.load`."""
    np.save(file := io.BytesIO(), tree.linkage)
    return Binary(file.getvalue())


def _on_branch(collection: Collection, value: str) -> Bools:
    pick = BranchPick.read(value)
    within = pick.within(collection)
    tree = collection.dendrogram(linkage=pick.linkage, distance=pick.distance, within=within)
    return mask_of(collection, tree.rows(pick.id))


PARTS = {"branch": _on_branch}
