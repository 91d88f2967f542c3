"""Hands each file and folder to the reader of its format."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path

import polars as pl

from textscape.errors import TextscapeError, counted
from textscape.sources.archives import format_of, staged, unzip
from textscape.sources.batch import BATCH_ROWS, Batch
from textscape.sources.chats import exported_messages, is_chat, read_chat, read_exported
from textscape.sources.databases import read_database
from textscape.sources.delimited import is_table, read_delimited
from textscape.sources.feeds import read_feed
from textscape.sources.folders import (
    DOCUMENTS,
    MAILBOX,
    extension,
    files_in,
    is_bare,
    is_document,
    read_documents,
)
from textscape.sources.json_values import read_json
from textscape.sources.memory import numbered
from textscape.sources.options import ReadOptions
from textscape.sources.sheets import read_sheet
from textscape.sources.texts import read_passages

DATABASES = (".db", ".sqlite", ".sqlite3")
_PLAIN = (".txt", ".text", ".rst", ".md", ".markdown")
_ANY_FORMAT = (".dat", ".data", ".log")
_ABOUT_THE_DATA = ("readme", "license", "licence", "copying", "citation", "changelog")


def _read_parquet(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    try:
        frames = pl.scan_parquet(path, glob=False).collect_batches(chunk_size=BATCH_ROWS)
        yield from numbered(frames, str(path))
    except (pl.exceptions.PolarsError, OSError) as error:
        reason = str(error).partition("\n")[0]
        raise TextscapeError(
            f"{path} cannot be read as Parquet: {reason}. Save it again."
        ) from None


def _read_zip(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    def read(folder: Path, notes: list[str]) -> Iterator[Batch]:
        files = files_in(folder, notes)
        return read_paths(files if len(files) == 1 else [folder], options, notes)

    return staged(str(path), partial(unzip, path), read, notes)


TABLES: dict[str, Callable[[Path, ReadOptions, list[str]], Iterator[Batch]]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), read_delimited),
    **dict.fromkeys((".jsonl", ".ndjson", ".json", ".js"), read_json),
    ".parquet": _read_parquet,
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_sheet),
    **dict.fromkeys((".rss", ".atom", ".rdf", ".xml"), read_feed),
    **dict.fromkeys(DATABASES, read_database),
    ".zip": _read_zip,
}


def read_paths(paths: list[Path], options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The rows of files and folders that exist, in order."""
    kinds = {path: _kind_of(path, options) for path in paths}
    alone = len(paths) == 1 and not options.split
    if alone and kinds[paths[0]] in _PLAIN:
        yield from read_passages(paths[0], options, notes)
        return
    for are_documents, group in groupby(paths, lambda path: kinds[path] in (*DOCUMENTS, MAILBOX)):
        if are_documents:
            if alone and kinds[paths[0]] != MAILBOX:
                notes.append(f"{paths[0]} is one document. To map it, give --split paragraphs.")
            yield from read_documents(list(group), _root(paths), options, notes)
            continue
        for path in group:
            if kinds[path] == "folder":
                yield from _read_folder(path, _root(paths), options, notes)
            else:
                yield from TABLES.get(kinds[path], read_chat)(path, options, notes)


def readable(files: list[Path]) -> list[Path]:
    """Which of a folder's files are read: its documents or, if it has none, its tables."""
    # Thumbs.db is no database, and an archive may well hold the files beside it.
    kinds = TABLES.keys() - {*DATABASES, ".zip", ".js"}
    documents = [path for path in files if is_document(path)]
    return (
        exported_messages(files)
        or (documents if not all(map(_is_about_the_data, documents)) else [])
        or [path for path in files if extension(path) in kinds]
        or [path for path in files if is_bare(path) and not _is_about_the_data(path)]
        or documents
    )


def _kind_of(path: Path, options: ReadOptions) -> str:
    """The extension of the file's true format, "chat" or "folder"."""
    if path.is_dir():
        return "folder"
    kind: str | None = extension(path)
    if is_bare(path) or kind in _ANY_FORMAT:
        kind = format_of(path, options)
        kind = ".txt" if kind == ".csv" else kind  # which takes more than one line to tell
    if kind == ".txt":
        with suppress(TextscapeError):  # Reading it will say what is wrong.
            return "chat" if is_chat(path, options) else ".tsv" if is_table(path, options) else kind
    if kind not in (*TABLES, *DOCUMENTS, MAILBOX) or kind is None:
        raise TextscapeError(
            f"{path} is not in a format that Textscape reads. Give a folder, or a file that "
            f"ends in one of {', '.join([*TABLES, *DOCUMENTS, MAILBOX])}."
        )
    return kind


def _is_about_the_data(path: Path) -> bool:
    return path.name.lower().startswith(_ABOUT_THE_DATA)


def _read_folder(
    folder: Path, root: Path, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    files = files_in(folder, notes)
    chosen = readable(files)
    others = Counter(extension(path) or "no extension" for path in sorted({*files} - {*chosen}))
    kinds = ", ".join(f"{count:,} with {kind}" for kind, count in others.most_common(5))
    if not chosen:
        raise TextscapeError(
            f"{folder} holds no documents or tables that Textscape reads"
            + (f". Its files are {kinds}." if others else ".")
        )
    if others:
        notes.append(f"Skipped {counted(others.total(), 'other file')} in {folder}: {kinds}.")
    read: Callable[[Path, ReadOptions, list[str]], Iterator[Batch]]
    if exported_messages(files):
        read = read_exported
    elif all(extension(path) == ".txt" and _kind_of(path, options) == "chat" for path in chosen):
        read = partial(read_chat, root=folder)
    elif extension(chosen[0]) in TABLES:
        read = _read_table
    else:
        yield from read_documents(chosen, root, options, notes)
        return
    for path in chosen:
        yield from read(path, options, notes)


def _read_table(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    return TABLES[extension(path)](path, options, notes)


def _root(paths: list[Path]) -> Path:
    """The folder that holds all the documents, so that their paths below it differ."""
    documents = [absolute_path(p) for p in paths if p.is_dir() or extension(p) not in TABLES]
    folders = [path if path.is_dir() else path.parent for path in documents]
    shared = takewhile(
        lambda parts: len(set(parts)) == 1, zip(*(f.parts for f in folders), strict=False)
    )
    return Path(*(parts[0] for parts in shared))


def absolute_path(path: Path) -> Path:
    """Unlike `resolve`, this keeps the name of a link."""
    return Path(os.path.abspath(path))  # noqa: PTH100
