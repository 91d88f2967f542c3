"""Reading a collection as it was at one commit."""

import os
import sys
import weakref
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import polars as pl

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, decode
from textscape.store.checking import fault_of
from textscape.store.manifest import DATA, File, Manifest, read_manifest

_PARQUET_END = b"PAR1"
# For two snapshots of four files a segment, and whatever else the program has open.
_HANDLES_A_SEGMENT, _OTHER_HANDLES = 12, 128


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
    allow_open(len(manifest.segments))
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


def verify(folder: Path, *files: File | None) -> None:
    """Before files are copied, since damage would otherwise get a fresh checksum."""
    for file in filter(None, files):
        if fault := fault_of(folder, file):
            raise _damaged(folder, f"{file.name} {fault}")


def allow_open(segments: int) -> None:
    """Raise the soft limit on open files, of which macOS's default suffices for 60 segments."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = _HANDLES_A_SEGMENT * segments + _OTHER_HANDLES
        if 0 <= soft < needed:
            with suppress(ValueError, OSError):
                most = needed if hard < 0 else min(needed, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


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
