"""Topics: their words and documents, their course over time, and a document's mix."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from textscape.collection import Collection
from textscape.numerics.arrays import Bools
from textscape.reports.facets import Histogram
from textscape.reports.topics import Topic
from textscape.server.picks import Pick
from textscape.server.schemas import Preview
from textscape.server.selection import Selecting, Served
from textscape.topics.factorising import Solver

router = APIRouter(tags=["topics"])


class Themes(BaseModel):
    topics: list[Topic]
    # `unit`, `edges` and by topic `documents`, if the documents have dates.
    timeline: dict[str, Any] | None


class Share(BaseModel):
    id: int
    name: str
    share: float


class TopicPick(Pick):
    k: int
    solver: Solver


@router.get("/topics")
def topics(collection: Served, selected: Selecting, k: int = 10, solver: Solver = "hals") -> Themes:
    """The selection's topics, strongest first."""
    found = collection.topics(k, solver=solver, within=selected.mask)
    dates = [it for it in collection.facets() if isinstance(it, Histogram) and it.kind == "date"]
    timeline = found.over(dates[0]) if dates else None
    return Themes(topics=found, timeline=timeline._asdict() if timeline else None)


@router.get("/topics/{id}/documents")
def documents(
    id: int, collection: Served, selected: Selecting, k: int = 10, solver: Solver = "hals"
) -> list[Preview]:
    """A topic's heaviest documents."""
    found = collection.topics(k, solver=solver, within=selected.mask)
    if not 0 <= id < len(found):
        return []
    return list(map(Preview.of, collection.documents(found.top_rows[id])))


@router.get("/mix")
def mix(
    row: int, collection: Served, selected: Selecting, k: int = 10, solver: Solver = "hals"
) -> list[Share]:
    """The topics of the document at a row, largest first. None if it is not selected."""
    found = collection.topics(k, solver=solver, within=selected.mask)
    return [Share(id=id, name=found[id].name, share=it) for id, it in found.mix_of(row).items()]


def _led_by(collection: Collection, value: str) -> Bools:
    pick = TopicPick.read(value)
    found = collection.topics(pick.k, solver=pick.solver, within=pick.within(collection))
    return found.leading() == pick.id


PARTS = {"topic": _led_by}
