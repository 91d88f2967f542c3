"""Says what a source is, and hands each part of it to its reader."""

import glob
import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import chain, groupby
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeGuard

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.addresses import Address, is_url
from textscape.sources.archives import named_by_content, staged
from textscape.sources.batch import Batch
from textscape.sources.databases import read_database
from textscape.sources.decoding import PACKED_SUFFIX
from textscape.sources.files import DATABASES, absolute_path, read_paths, readable
from textscape.sources.folders import extension, files_in
from textscape.sources.memory import read_memory
from textscape.sources.options import ReadOptions
from textscape.sources.web import read_web

_STANDARD_INPUT = Path("-")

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


def name_of(source: Source) -> str:
    """A short name: the first file's without its extensions, a site's, or "documents"."""
    first = next(iter(paths_of(source)), _STANDARD_INPUT)
    if isinstance(first, Address):
        return first.name or "documents"
    if first == _STANDARD_INPUT:
        return "documents"
    path = absolute_path(first)
    stem = Path(PACKED_SUFFIX.sub("", path.name))
    return (path.name if path.is_dir() else stem.stem) or "documents"


def signature(source: Source) -> str | None:
    """A digest of the input files' paths, sizes and times. None where a change cannot be seen."""
    paths = paths_of(source)
    digest = hashlib.sha256()
    for path in paths:
        if not _is_file(path) or extension(path) in DATABASES:
            return None
        _check_exists(path)
        for file in filter(Path.exists, readable(files_in(path, [])) if path.is_dir() else [path]):
            facts = file.stat()
            # The change time also moves when a copy keeps its original's modification time.
            stamp = (str(absolute_path(file)), facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
            digest.update(ascii(stamp).encode())
    return digest.hexdigest() if paths else None


def paths_of(source: Source) -> list[Path | Address]:
    """The files, folders and addresses that the source names, without consuming an iterator."""
    items: Any = [source] if isinstance(source, str | PathLike) else source
    if isinstance(source, str) or (
        isinstance(items, list | tuple) and any(isinstance(item, PathLike) for item in items)
    ):
        if not all(isinstance(item, str | PathLike) for item in items):
            raise TextscapeError("The list mixes Paths with documents. Give one or the other.")
        return [found for item in items for found in _named(os.fspath(item))]
    return []


def batches_of(source: Source, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The rows of every part of the source, in order."""
    items: Any = source
    if isinstance(items, Iterator):  # such as Path.glob's
        head = next(items, ...)
        items = chain([] if head is ... else [head], items)
        items = list(items) if isinstance(head, PathLike) else items
    if paths := paths_of(items):
        return _read_named(paths, options, notes)
    # Unlike Path's, this test takes a string too long to be a path.
    if items.__class__ in (list, tuple) and items and all(map(_names_a_file, items)):
        raise TextscapeError(
            f"Every string in the list names a file, such as {items[0]!r}, but a list of strings "
            "is read as documents. To read the files, give Paths: [Path(name) for name in names]."
        )
    if items.__class__ in (list, tuple) and items and all(map(_is_address, items)):
        raise TextscapeError(
            "Every string in the list is a URL, but a list of strings is read as documents. To "
            "read what is there, give [textscape.sources.Address(url) for url in urls]."
        )
    return read_memory(items)


def _named(name: str) -> list[Path | Address]:
    if is_url(name):
        return [Address(name)]
    name = os.path.expanduser(name)  # noqa: PTH111
    # A file's own name may hold the brackets of a pattern.
    found = [] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    if "**" in name:  # which finds both a folder and its files
        found = list(filter(_names_a_file, found))
    return [Path(each) for each in found or [name]]


def _read_named(
    paths: list[Path | Address], options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    def read_file(path: Path, notes: list[str]) -> Iterator[Batch]:
        return read_paths([path], options, notes)

    def keep(stream: Path, folder: Path) -> Path:
        with (
            nullcontext(sys.stdin.buffer)
            if stream == _STANDARD_INPUT
            else stream.open("rb") as raw,
            (folder / "input").open("wb") as file,
        ):
            shutil.copyfileobj(raw, file)
        return named_by_content(folder / "input", options)

    for path in filter(_is_file, paths):
        _check_exists(path)
    for are_files, group in groupby(paths, _is_file):
        if are_files:
            yield from read_paths([Path(path) for path in group], options, notes)
            continue
        for other in group:
            if isinstance(other, Path):
                shown = "standard input" if other == _STANDARD_INPUT else str(other)
                yield from staged(shown, partial(keep, other), read_file, notes)
            elif other.is_web:
                yield from read_web(other, options, notes, read_file)
            else:
                yield from read_database(other, options, notes)


def _is_file(path: Path | Address) -> TypeGuard[Path]:
    """Whether it names a file or folder, which unlike a pipe can be read twice."""
    if isinstance(path, Address) or path == _STANDARD_INPUT:
        return False
    return not (os.path.exists(path) and path.is_fifo())  # noqa: PTH110


def _names_a_file(item: Any) -> bool:
    return isinstance(item, str) and os.path.isfile(item)  # noqa: PTH113


def _is_address(item: Any) -> bool:
    return isinstance(item, str) and is_url(item) and len(item.split()) == 1


def _check_exists(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110
        if is_url(path.as_posix().replace(":/", "://", 1)):  # It may hold a password.
            raise TextscapeError("A URL cannot be a Path. Give it as a string, or give a file.")
        raise TextscapeError(f"There is no file or folder {str(path)[:200]!r}. Check the path.")
