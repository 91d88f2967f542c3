"""The manifest: the one file that says what a collection consists of."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from textscape.columns import Columns
from textscape.errors import TextscapeError

FORMAT = 1
MANIFEST = "textscape.json"
LOCK = "textscape.lock"
DATA = "data"
_FILE = {"name", "size", "crc32"}


@dataclass(frozen=True)
class File:
    """An immutable file in the collection's data folder."""

    name: str
    size: int
    crc32: int


@dataclass(frozen=True)
class SegmentFiles:
    """A run of documents: their columns, their index, their places and their vectors."""

    rows: int
    documents: File
    index: File
    placement: File
    vectors: File
    # The links that its documents hold, wherever they lead.
    links: File | None = None
    # Vectors from an encoder or a column, as they came, for a refit.
    given: File | None = None
    # The bytes of its table in memory.
    size: int = 0


@dataclass(frozen=True)
class Manifest:
    name: str
    # The sources' signature and the options, by which `explore` knows that nothing has changed.
    recipe: dict[str, Any]
    columns: Columns
    language: str
    ignored: list[str]
    notes: list[str]
    segments: list[SegmentFiles]
    model: File
    # The graph of links between documents, if there are any.
    links: File | None = None
    # Where the vectors came from, if they were not learned: a sentence encoder, or a column.
    encoder: str | None = None
    vectors: str | None = None
    # The columns of the sources, if their texts were split.
    whole: Columns | None = None
    # The folder that the paths of its documents start from, if they were files.
    root: str | None = None
    # How many documents each part of the model held when it was fitted, to measure drift by.
    fitted: list[int] = field(default_factory=list)
    # The last so many rows came from `add`, and the sources of the build may not have them.
    added: int = 0
    # A document without an id gets this number or a later one, and so never a removed one's.
    numbered: int = 0
    # The keys of removed copies of a text, which the copies after them must not move up into.
    vacant: list[str] = field(default_factory=list)

    def files(self) -> Iterator[File]:
        yield self.model
        if self.links:
            yield self.links
        for segment in self.segments:
            yield from (part for part in vars(segment).values() if isinstance(part, File))

    def encoded(self) -> bytes:
        fields = {"format": FORMAT, **asdict(self)}
        return json.dumps(fields | {"crc32": checksum_of(fields)}, indent=1).encode()


def checksum_of(fields: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(fields).encode())


def parsed_json(content: bytes) -> Any:
    """With a `File` for each object that describes one."""
    return json.loads(content, object_hook=lambda it: File(**it) if it.keys() == _FILE else it)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of the collection in a folder, or an error that says why there is none."""
    path = folder / MANIFEST
    if not path.is_file():
        found = "is not a Textscape collection" if folder.exists() else "does not exist"
        raise TextscapeError(f"{folder} {found}. Make one with: textscape build SOURCE -o DIR")
    try:
        fields = parsed_json(path.read_bytes())
        if (version := fields.pop("format")) <= FORMAT:
            return _parsed(fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise TextscapeError(
            f"{path} is damaged ({error}). Restore it from a copy, or build into another folder."
        ) from error
    raise TextscapeError(
        f"{folder} has format {version}, and this Textscape reads formats up to {FORMAT}. "
        "Upgrade Textscape to open it."
    )


def _parsed(fields: dict[str, Any]) -> Manifest:
    fields.pop("crc32", None)  # Only `check` asks for it.
    for name in ("columns", "whole"):
        if columns := fields.get(name):
            fields[name] = Columns(**columns | {"text": tuple(columns["text"])})
    fields["segments"] = [SegmentFiles(**segment) for segment in fields["segments"]]
    manifest = Manifest(**fields)
    files = [manifest.model]
    for segment in manifest.segments:
        files += (segment.documents, segment.index, segment.placement, segment.vectors)
    if not all(isinstance(file, File) for file in files):
        raise ValueError("a file's entry is not whole")
    return manifest
