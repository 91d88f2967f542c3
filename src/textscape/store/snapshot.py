"""Reading a collection as it was at one commit."""

import os
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import polars as pl

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, decode
from textscape.store.manifest import DATA, File, Manifest, read_manifest

_PARQUET_END = b"PAR1"


class StoredTable:
    """A Parquet file that is held open, and so stays readable if a later commit deletes it."""

    def __init__(self, folder: Path, file: File) -> None:
        self._file = _opened(folder, file)
        weakref.finalize(self, self._file.close)
        self._file.seek(-len(_PARQUET_END), os.SEEK_END)
        if self._file.read() != _PARQUET_END:
            raise _damaged(folder, f"{file.name} cannot be read")
        self._file.seek(0)

    def scan(self) -> pl.LazyFrame:
        return pl.scan_parquet(self._file)


@dataclass(frozen=True)
class StoredSegment:
    documents: StoredTable
    index: Arrays
    placement: Arrays
    vectors: Arrays


@dataclass(frozen=True)
class Snapshot:
    manifest: Manifest
    segments: list[StoredSegment]
    model: Arrays
    links: Arrays | None


def open_snapshot(folder: Path) -> Snapshot:
    """Open every file of the latest commit, reading almost nothing. Later commits leave it be."""
    manifest = read_manifest(folder)
    try:
        segments = [
            StoredSegment(
                StoredTable(folder, files.documents),
                read_arrays(folder, files.index),
                read_arrays(folder, files.placement),
                read_arrays(folder, files.vectors),
            )
            for files in manifest.segments
        ]
        links = read_arrays(folder, manifest.links) if manifest.links else None
        return Snapshot(manifest, segments, read_arrays(folder, manifest.model), links)
    except FileNotFoundError as error:
        if read_manifest(folder) != manifest:  # A writer committed meanwhile.
            return open_snapshot(folder)
        raise _damaged(folder, f"{Path(error.filename).name} is missing") from error


def read_arrays(folder: Path, file: File) -> Arrays:
    with _opened(folder, file) as opened:
        try:
            return decode(opened)
        except (ValueError, KeyError, TypeError) as error:
            raise _damaged(folder, f"{file.name} cannot be read") from error


def _opened(folder: Path, file: File) -> BinaryIO:
    path = folder / DATA / file.name
    if (size := path.stat().st_size) != file.size:
        raise _damaged(folder, f"{file.name} has {size:,} bytes in place of {file.size:,}")
    return path.open("rb")


def _damaged(folder: Path, fault: str) -> TextscapeError:
    return TextscapeError(f"{folder} is damaged: {fault}. Restore it from a copy, or build again.")
