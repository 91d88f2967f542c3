"""Says what a source is, and hands each part of it to the reader of its format."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, groupby, takewhile
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.batch import BATCH_ROWS, Batch
from textscape.sources.delimited import read_delimited
from textscape.sources.folders import DOCUMENTS, extension, files_in, read_documents, read_folder
from textscape.sources.json_lines import read_json_lines
from textscape.sources.memory import numbered, read_memory
from textscape.sources.options import ReadOptions
from textscape.sources.texts import is_table, read_passages

# pandas frames and series are iterables, so naming them needs no import of pandas.
Source: TypeAlias = (
    str
    | PathLike[str]
    | Iterable[PathLike[str]]
    | Iterable[str | None]
    | Iterable[Mapping[str, Any]]
    | pl.DataFrame
    | pl.LazyFrame
    | pl.Series
)


def _read_parquet(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    try:
        frames = pl.scan_parquet(path, glob=False).collect_batches(chunk_size=BATCH_ROWS)
        yield from numbered(frames, str(path))
    except (pl.exceptions.PolarsError, OSError) as error:
        reason = str(error).partition("\n")[0]
        raise TextscapeError(
            f"{path} cannot be read as Parquet: {reason}. Save it again."
        ) from None


TABLES: dict[str, Callable[[Path, ReadOptions, list[str]], Iterator[Batch]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".json": read_json_lines,
    ".parquet": _read_parquet,
}


def name_of(source: Source) -> str:
    """A short name: the first file's without its extensions, or "documents"."""
    paths = paths_of(source)
    if not paths:
        return "documents"
    path = _absolute(paths[0])
    stem = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    return (path.name if path.is_dir() else stem.stem) or "documents"


def signature(source: Source) -> str | None:
    """A digest of the input files' paths, sizes and times. None for a source in memory."""
    paths = paths_of(source)
    if not paths:
        return None
    digest = hashlib.sha256()
    for path in paths:
        _check_exists(path)
        inside = (file for file in files_in(path, []) if extension(file) in DOCUMENTS)
        for file in filter(Path.exists, inside if path.is_dir() else [path]):
            facts = file.stat()
            # The change time also moves when a copy keeps its original's modification time.
            stamp = (str(_absolute(file)), facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
            digest.update(ascii(stamp).encode())
    return digest.hexdigest()


def paths_of(source: Source) -> list[Path]:
    """The files and folders that the source names, without consuming an iterator."""
    items: Any = [source] if isinstance(source, str | PathLike) else source
    if isinstance(source, str) or (
        isinstance(items, list | tuple) and any(isinstance(item, PathLike) for item in items)
    ):
        if not all(isinstance(item, str | PathLike) for item in items):
            raise TextscapeError("The list mixes Paths with documents. Give one or the other.")
        return [Path(os.path.expanduser(item)) for item in items]  # noqa: PTH111
    return []


def batches_of(source: Source, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The rows of every part of the source, in order."""
    items: Any = source
    if isinstance(items, Iterator):  # such as Path.glob's
        head = next(items, ...)
        items = chain([] if head is ... else [head], items)
        items = list(items) if isinstance(head, PathLike) else items
    if paths := paths_of(items):
        return _read_paths(paths, options, notes)
    # Unlike Path's, this test takes a string too long to be a path.
    if items.__class__ in (list, tuple) and items and all(map(_names_a_file, items)):
        raise TextscapeError(
            f"Every string in the list names a file, such as {items[0]!r}, but a list of strings "
            "is read as documents. To read the files, give Paths: [Path(name) for name in names]."
        )
    return read_memory(items)


def _read_paths(paths: list[Path], options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    for path in paths:
        _check_exists(path)
        if not path.is_dir() and extension(path) not in TABLES | DOCUMENTS:
            raise TextscapeError(
                f"{path} is not in a format that Textscape reads. Give a folder, or a file that "
                f"ends in one of {', '.join(TABLES | DOCUMENTS)}."
            )

    def kind_of(path: Path) -> str:
        if path.is_dir():
            return "folder"
        if extension(path) in TABLES:
            return extension(path)
        return ".tsv" if extension(path) == ".txt" and is_table(path, options) else "document"

    for kind, group in groupby(paths, kind_of):
        if kind == "document" and len(paths) == 1 and not options.split:
            yield from read_passages(paths[0], options, notes)
        elif kind == "document":
            yield from read_documents(list(group), _root(paths), options, notes)
        else:
            for path in group:
                if kind == "folder":
                    yield from read_folder(path, _root(paths), options, notes)
                else:
                    yield from TABLES[kind](path, options, notes)


def _root(paths: list[Path]) -> Path:
    """The folder that holds all the documents, so that their paths below it differ."""
    documents = [_absolute(path) for path in paths if path.is_dir() or extension(path) in DOCUMENTS]
    folders = [path if path.is_dir() else path.parent for path in documents]
    shared = takewhile(
        lambda parts: len(set(parts)) == 1, zip(*(f.parts for f in folders), strict=False)
    )
    return Path(*(parts[0] for parts in shared))


def _absolute(path: Path) -> Path:
    # Unlike resolve, this keeps the name of a link.
    return Path(os.path.abspath(path))  # noqa: PTH100


def _names_a_file(item: Any) -> bool:
    return isinstance(item, str) and os.path.isfile(item)  # noqa: PTH113


def _check_exists(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110
        raise TextscapeError(f"There is no file or folder {str(path)[:200]!r}. Check the path.")
