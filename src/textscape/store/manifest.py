"""The manifest: the one file that says what a collection consists of."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from textscape.columns import Columns
from textscape.errors import TextscapeError

FORMAT = 1
MANIFEST = "textscape.json"
LOCK = "textscape.lock"
DATA = "data"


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

    def files(self) -> Iterator[File]:
        yield self.model
        if self.links:
            yield self.links
        for segment in self.segments:
            yield from (segment.documents, segment.index, segment.placement, segment.vectors)
            if segment.links:
                yield segment.links

    def encoded(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode()


def read_manifest(folder: Path) -> Manifest:
    """The manifest of the collection in a folder, or an error that says why there is none."""
    path = folder / MANIFEST
    if not path.is_file():
        found = "is not a Textscape collection" if folder.exists() else "does not exist"
        raise TextscapeError(f"{folder} {found}. Make one with: textscape build SOURCE -o DIR")
    try:
        fields = json.loads(path.read_bytes())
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
    fields["columns"] = Columns(**fields["columns"] | {"text": tuple(fields["columns"]["text"])})
    fields["model"] = File(**fields["model"])
    fields["links"] = fields["links"] and File(**fields["links"])
    fields["segments"] = [
        SegmentFiles(
            segment.pop("rows"), **{part: File(**it) for part, it in segment.items() if it}
        )
        for segment in fields["segments"]
    ]
    return Manifest(**fields)
