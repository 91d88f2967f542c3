"""Keeping work, and taking it away."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from textscape.results import Cluster
from textscape.server.selection import Selecting, Served

router = APIRouter(tags=["keeping"])


class Name(BaseModel):
    name: str


class Saved(Name):
    documents: int


@router.put("/clusters/{id}/name")
def rename(id: int, body: Name, collection: Served) -> list[Cluster]:
    """Name a cluster, and get the tree. An empty name brings back the automatic one."""
    collection.rename(id, body.name)
    return collection.clusters()


@router.get("/selections")
def selections(collection: Served) -> list[Saved]:
    """The saved selections, oldest first."""
    return [Saved(**each) for each in collection.selections()]


@router.post("/selections")
def save(body: Name, collection: Served, selected: Selecting) -> list[Saved]:
    """Save the selected documents under a new name."""
    collection.save(body.name, within=selected.mask)
    return selections(collection)


@router.delete("/selections")
def forget(name: str, collection: Served) -> list[Saved]:
    """Delete a saved selection. Its documents stay."""
    collection.forget(name)
    return selections(collection)


@router.get("/export", response_class=FileResponse)
def export(
    format: Literal["csv", "xlsx", "jsonl", "parquet", "html"],
    collection: Served,
    selected: Selecting,
) -> FileResponse:
    """The selected documents, as `textscape export` writes them."""
    # If the download never ends, the folder goes when this object is collected.
    folder = TemporaryDirectory(prefix="textscape-")
    path = Path(folder.name) / f"selection.{format}"
    collection.export(path, within=selected.mask)
    return FileResponse(path, filename=path.name, background=BackgroundTask(folder.cleanup))
