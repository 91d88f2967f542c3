"""Stories, trends, the mosaic and the link graph."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Depends, Query
from numpy.typing import ArrayLike
from pydantic import BaseModel

from textscape.collection import Collection
from textscape.reports.mosaic import Emphasis, Layout
from textscape.reports.network import Edges, Network
from textscape.reports.trends import Trends
from textscape.server.schemas import Binary, Preview
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["following"])


class Turn(BaseModel):
    """A branch of a story."""

    preview: Preview
    words: list[str]
    days: float
    documents: int


class Step(BaseModel):
    """One opening of an article, given the rows that are already drawn."""

    id: str
    backwards: bool = False
    popularity: str | None = None
    shown: list[int] = []


class Story(BaseModel):
    """Each opened article's id, and whether it was opened backwards. The first began it."""

    openings: list[tuple[str, bool]]
    popularity: str | None = None


def facts(collection: Collection) -> dict[str, Any]:
    return collection.connections()


@router.post("/story")
def story(step: Step, collection: Served, selected: Selecting) -> list[Turn]:
    """The directions that a story took among the selected documents, soonest first."""
    return [
        Turn(
            preview=Preview.of(it.document), words=[*it.words], days=it.days, documents=it.documents
        )
        for it in collection.story(**step.model_dump(), within=selected.mask)
    ]


@router.post("/story/page", response_class=Binary)
def story_page(story: Story, collection: Served, selected: Selecting) -> Binary:
    """The story as an offline page, which holds only its articles."""
    write = partial(collection.export_story, **story.model_dump(), within=selected.mask)
    return _written("story.html", write)


@router.get("/trends")
def trends(
    collection: Served,
    selected: Selecting,
    since: str | None = None,
    until: str | None = None,
    k: Annotated[int, Query(ge=1, le=50)] = 10,
) -> Trends:
    """What is new or rising. The selection's own dates are left aside, or nothing came before."""
    within = selected.without(collection.info()["columns"]["date"])
    return collection.trends(since, until, k, within=within)


@router.get("/mosaic", response_class=Binary)
def mosaic(
    collection: Served,
    selected: Selecting,
    layout: Layout = "map",
    emphasis: Emphasis | None = None,
    popularity: str | None = None,
    aspect: float = 1,
) -> Binary:
    """Little-endian: the number of columns and each tile's row as uint32, then float32 weights."""
    found = collection.mosaic(
        layout=layout, emphasis=emphasis, popularity=popularity, aspect=aspect, within=selected.mask
    )
    return _packed([[found.columns], found.rows], found.weights)


def _network(
    collection: Served, selected: Selecting, edges: Edges | None = None, min_component: int = 1
) -> Network:
    return collection.graph(edges=edges, min_component=min_component, within=selected.mask)


Graphed = Annotated[Network, Depends(_network)]


@router.get("/graph", response_class=Binary)
def graph(found: Graphed) -> Binary:
    """Little-endian uint32: the numbers of nodes and of edges, each node's row, and the edges'
    sources, targets and kinds. Then each node's PageRank as float32.
    """
    sizes = [len(found.rows), len(found.sources)]
    return _packed([sizes, found.rows, found.sources, found.targets, found.kinds], found.ranks)


@router.get("/graph/file", response_class=Binary)
def graph_file(found: Graphed, format: Literal["graphml", "gexf"]) -> Binary:
    """The graph as `textscape graph -o` writes it."""
    return _written(f"graph.{format}", found.save)


def _written(name: str, write: Callable[[Path], None]) -> Binary:
    with TemporaryDirectory(prefix="textscape-") as folder:
        write(path := Path(folder) / name)
        return Binary(path.read_bytes())


def _packed(wholes: list[ArrayLike], reals: ArrayLike) -> Binary:
    arrays = [*(np.asarray(it).astype("<u4") for it in wholes), np.asarray(reals, "<f4")]
    return Binary(b"".join(array.tobytes() for array in arrays))
