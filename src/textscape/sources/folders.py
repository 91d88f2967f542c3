"""Reads files that are one document each, alone or in folders."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from textscape.errors import TextscapeError
from textscape.sources.batch import Batch, counted, grouped
from textscape.sources.memory import frame_of_records
from textscape.sources.options import ReadOptions
from textscape.sources.texts import read_markdown, read_plain
from textscape.sources.threads import in_order

# A reader gives a document's fields: "text", and any others that the format holds.
DocumentReader = Callable[[Path, ReadOptions, list[str]], Mapping[str, Any]]
DOCUMENTS: dict[str, DocumentReader] = {
    ".txt": read_plain,
    ".text": read_plain,
    ".md": read_markdown,
    ".markdown": read_markdown,
}
_ROLES = {"text": "text", "title": "title", "id": "path", "label": "folder"}
_FILES_A_TASK = 64
_MOST_REMARKS = 5  # on files that were read; every skipped file is named


def extension(path: Path) -> str:
    """The part of the name that says the format, in lower case and without .gz."""
    return os.path.splitext(path.name.lower().removesuffix(".gz"))[1]  # noqa: PTH122


def files_in(folder: Path, notes: list[str]) -> list[Path]:
    """Every file below the folder, sorted, except hidden ones and those of collections."""

    def unreadable(error: OSError) -> None:
        notes.append(f"Skipped the folder {error.filename}: {error.strerror}.")

    found, seen = [], set()
    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and not name.endswith(".textscape")
            and os.path.realpath(Path(parent, name)) not in seen
        )
        found += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(found, key=lambda path: path.parts)


def read_folder(
    folder: Path, root: Path, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    """The folder's documents. Files of other kinds are counted in a note."""
    files = files_in(folder, notes)
    documents = [path for path in files if extension(path) in DOCUMENTS]
    others = Counter(extension(p) or "no extension" for p in files if extension(p) not in DOCUMENTS)
    kinds = ", ".join(f"{count:,} with {kind}" for kind, count in others.most_common(5))
    if not documents:
        raise TextscapeError(
            f"{folder} holds no {' or '.join(DOCUMENTS)} file"
            + (f". Its files are {kinds}. To read tables, name them one by one." if others else ".")
        )
    if others:
        notes.append(f"Skipped {counted(others.total(), 'other file')} in {folder}: {kinds}.")
    yield from read_documents(documents, root, options, notes)


def read_documents(
    paths: list[Path], root: Path, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    """A row for each file, with its path below `root`. Unreadable files are named in notes."""

    def read_some(start: int) -> list[tuple[dict[str, Any] | None, list[str]]]:
        return [_document(path, root, options) for path in paths[start : start + _FILES_A_TASK]]

    def records() -> Iterator[dict[str, Any]]:
        tasks = in_order(read_some, range(0, len(paths), _FILES_A_TASK))
        remarked = 0
        for record, remarks in chain.from_iterable(tasks):
            remarked += bool(record and remarks)
            if not record or remarked <= _MOST_REMARKS:
                notes.extend(remarks)
            if record:
                yield record
        if remarked > _MOST_REMARKS:
            notes.append(f"The like holds for {counted(remarked - _MOST_REMARKS, 'more file')}.")

    row = 1
    for group in grouped(records(), lambda record: len(record["text"])):
        places = range(row, row := row + len(group))
        yield Batch(frame_of_records(group), str(root), places, unit="file", roles=_ROLES)


def _document(
    path: Path, root: Path, options: ReadOptions
) -> tuple[dict[str, Any] | None, list[str]]:
    notes: list[str] = []
    if not path.is_file():
        return None, [f"Skipped {path}, which is a broken link or not a regular file."]
    try:
        fields = DOCUMENTS[extension(path)](path, options, notes)
    except TextscapeError as error:
        return None, [f"Skipped a file. {error}"]
    *folders, name = Path(os.path.abspath(path)).parts[len(root.parts) :]  # noqa: PTH100
    own = {"path": "/".join([*folders, name])}
    if folders:
        own["folder"] = "/".join(folders)
    own["title"] = str(fields.get("title") or name.removesuffix(".gz").rpartition(".")[0])
    return {**own, **fields} | own, notes
