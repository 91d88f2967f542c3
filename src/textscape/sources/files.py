"""Hands each file and folder to the reader of its format."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, takewhile
from pathlib import Path

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.archives import staged, unzip
from textscape.sources.batch import BATCH_ROWS, Batch, counted
from textscape.sources.databases import read_database
from textscape.sources.delimited import read_delimited
from textscape.sources.feeds import read_feed
from textscape.sources.folders import (
    DOCUMENTS,
    MAILBOX,
    extension,
    files_in,
    is_document,
    read_documents,
)
from textscape.sources.json_values import read_json
from textscape.sources.memory import numbered
from textscape.sources.options import ReadOptions
from textscape.sources.sheets import read_sheet
from textscape.sources.texts import is_table, read_passages

DATABASES = (".db", ".sqlite", ".sqlite3")
_PLAIN = (".txt", ".text", ".md", ".markdown")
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
    **dict.fromkeys((".csv", ".tsv"), read_delimited),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), read_json),
    ".parquet": _read_parquet,
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_sheet),
    **dict.fromkeys((".rss", ".atom", ".rdf", ".xml"), read_feed),
    **dict.fromkeys(DATABASES, read_database),
    ".zip": _read_zip,
}


def read_paths(paths: list[Path], options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The rows of files and folders that exist, in order."""
    for path in paths:
        if not path.is_dir() and not is_document(path) and extension(path) not in TABLES:
            raise TextscapeError(
                f"{path} is not in a format that Textscape reads. Give a folder, or a file that "
                f"ends in one of {', '.join([*TABLES, *DOCUMENTS, MAILBOX])}."
            )

    def kind_of(path: Path) -> str:
        if path.is_dir():
            return "folder"
        if extension(path) in TABLES:
            return extension(path)
        return ".tsv" if extension(path) == ".txt" and is_table(path, options) else "document"

    alone = len(paths) == 1 and not options.split
    for kind, group in groupby(paths, kind_of):
        if kind == "document" and alone and extension(paths[0]) in _PLAIN:
            yield from read_passages(paths[0], options, notes)
        elif kind == "document":
            if alone and extension(paths[0]) != MAILBOX:
                notes.append(f"{paths[0]} is one document. To map it, give --split paragraphs.")
            yield from read_documents(list(group), _root(paths), options, notes)
        else:
            for path in group:
                if kind == "folder":
                    yield from _read_folder(path, _root(paths), options, notes)
                else:
                    yield from TABLES[kind](path, options, notes)


def readable(files: list[Path]) -> list[Path]:
    """Which of a folder's files are read: its documents or, if it has none, its tables."""
    documents = [path for path in files if is_document(path)]
    if not all(path.name.lower().startswith(_ABOUT_THE_DATA) for path in documents):
        return documents
    # Thumbs.db is no database, and an archive may well hold the files beside it.
    kinds = TABLES.keys() - {*DATABASES, ".zip"}
    return [path for path in files if extension(path) in kinds] or documents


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
    if is_document(chosen[0]):
        yield from read_documents(chosen, root, options, notes)
    else:
        for path in chosen:
            yield from TABLES[extension(path)](path, options, notes)


def _root(paths: list[Path]) -> Path:
    """The folder that holds all the documents, so that their paths below it differ."""
    documents = [absolute_path(path) for path in paths if path.is_dir() or is_document(path)]
    folders = [path if path.is_dir() else path.parent for path in documents]
    shared = takewhile(
        lambda parts: len(set(parts)) == 1, zip(*(f.parts for f in folders), strict=False)
    )
    return Path(*(parts[0] for parts in shared))


def absolute_path(path: Path) -> Path:
    """Unlike `resolve`, this keeps the name of a link."""
    return Path(os.path.abspath(path))  # noqa: PTH100
