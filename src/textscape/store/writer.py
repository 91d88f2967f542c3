"""Every write to a collection. Nothing that a reader can see changes until the commit."""

import io
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from filelock import FileLock, Timeout

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, encode
from textscape.store.manifest import DATA, LOCK, MANIFEST, File, Manifest, read_manifest

_OUR_FILE = re.compile(r"[a-z]+-[0-9a-f]{16}\.(parquet|safetensors|json)")
# A row group is the least that is read to show one document.
_ROW_GROUP_BYTES = 1 << 18


@dataclass(frozen=True)
class Writer:
    """Adds files to a collection's folder. It can be sent to another process."""

    folder: Path

    def write_arrays(self, kind: str, arrays: Arrays) -> File:
        return self._write(kind, "safetensors", encode(arrays))

    def write_table(self, kind: str, table: pl.DataFrame) -> File:
        rows = max(1, int(table.height * _ROW_GROUP_BYTES / (table.estimated_size() + 1)))
        content = io.BytesIO()
        table.write_parquet(content, compression="lz4", row_group_size=rows, statistics=False)
        return self._write(kind, "parquet", [content.getbuffer()])

    def commit(self, manifest: Manifest) -> None:
        """Make the manifest's files the collection, all at once and durably."""
        staged = self._write("manifest", "json", [manifest.encoded()])
        _sync_folder(self.folder / DATA)
        (self.folder / DATA / staged.name).replace(self.folder / MANIFEST)
        _sync_folder(self.folder)

    def _write(self, kind: str, extension: str, pieces: Iterable[bytes | memoryview]) -> File:
        name, checksum = f"{kind}-{secrets.token_hex(8)}.{extension}", 0
        with (self.folder / DATA / name).open("xb") as file:
            for piece in pieces:
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
            file.flush()
            os.fsync(file.fileno())
            return File(name, file.tell(), checksum)


def stored_manifest(path: Path) -> Manifest | None:
    """The manifest at a path, or None if it is free. Refuses a path that holds other things."""
    if (path / MANIFEST).exists():
        return read_manifest(path)
    if path.exists():
        names = {entry.name for entry in path.iterdir()} if path.is_dir() else None
        # An empty folder is free, as is one in which a first build was killed.
        if names not in (set(), {LOCK}, {LOCK, DATA}):
            raise TextscapeError(
                f"{path} exists and is not a Textscape collection, so it is left as it is. "
                "Name a new or empty folder with -o."
            )
    return None


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Be a collection's only writer. Leaving without a commit leaves things as they were.

    A new collection is made in a hidden folder beside the path and then renamed, so that the path
    never holds half of one.
    """
    stored_manifest(path)
    path = path.resolve()
    folder = path if path.exists() else path.with_name(f".{path.name}.partial")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=0):
            (folder / DATA).mkdir(exist_ok=True)
            _sweep(folder)
            try:
                yield Writer(folder)
            except BaseException:
                if folder != path:
                    shutil.rmtree(folder, ignore_errors=True)
                raise
            finally:
                _sweep(folder)
        if folder != path:
            _move_in(folder, path)
    except Timeout:
        raise TextscapeError(
            f"Another program is writing to {path}. Try again when it has finished."
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write outside a collection, which takes the path's place once it is whole."""
    staged = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        staged.touch()
        try:
            yield staged
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from error


def _move_in(folder: Path, path: Path) -> None:
    try:
        folder.rename(path)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    _sync_folder(path.parent)


def _unwritable(path: Path, error: OSError) -> TextscapeError:
    return TextscapeError(f"Could not write to {path}: {error.strerror or error}.")


def _sweep(folder: Path) -> None:
    """Delete our files that the manifest does not name. Readers keep those that they have open."""
    if not (folder / DATA).exists():
        return
    committed = (folder / MANIFEST).exists()
    needed = {file.name for file in read_manifest(folder).files()} if committed else set()
    for path in (folder / DATA).iterdir():
        if path.name not in needed and _OUR_FILE.fullmatch(path.name):
            with suppress(PermissionError):  # Windows keeps an open file until a later sweep.
                path.unlink()


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
