"""Every write to a collection. Nothing that a reader can see changes until the commit."""

import io
import json
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import polars as pl
from filelock import FileLock, Timeout

from textscape.errors import TextscapeError
from textscape.store.arrays import Arrays, encode
from textscape.store.checking import fault_of
from textscape.store.disk import sync_folder, unwritable
from textscape.store.manifest import (
    DATA,
    LOCK,
    MANIFEST,
    File,
    Manifest,
    parsed_json,
    read_manifest,
)

Result = TypeVar("Result")

_OUR_FILE = re.compile(r"[a-z]+-[0-9a-f]{16}\.(parquet|safetensors|json)")
_STEPS = "step-*.json"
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
        sync_folder(self.folder / DATA)
        (self.folder / DATA / staged.name).replace(self.folder / MANIFEST)
        sync_folder(self.folder)
        _sweep(self.folder, resumable=False)

    def once(self, key: str, kind: type[Result], work: Callable[[], Any]) -> Result:
        """What `work` gives, a dataclass of files, unless an interrupted run left that already.

        The key must hold all that the result depends on. Nothing is taken on trust, so the record
        of a step needs no sync.
        """
        name = f"step-{blake2b(key.encode(), digest_size=8).hexdigest()}.json"
        record = self.folder / DATA / name
        done, files = _recorded(record)
        if files and not any(fault_of(self.folder, file) for file in files):
            return done if kind is File else kind(**done)
        result = work()
        record.write_text(json.dumps(asdict(result)))
        return result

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
    never holds half of one. Steps that were done `once` outlast an interruption, but not a
    mistake or a full disk.
    """
    stored_manifest(path)
    path = path.resolve()
    folder = path if path.exists() else path.with_name(f".{path.name}.partial")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=0):
            (folder / DATA).mkdir(exist_ok=True)
            try:
                _sweep(folder, resumable=True)
                yield Writer(folder)
            except BaseException as error:
                resumable = not isinstance(error, TextscapeError | OSError)
                if folder != path and not (resumable and any((folder / DATA).glob(_STEPS))):
                    shutil.rmtree(folder, ignore_errors=True)
                _sweep(folder, resumable)
                raise
            _sweep(folder, resumable=True)
        if folder != path:
            _move_in(folder, path)
    except Timeout:
        raise TextscapeError(
            f"Another program is writing to {path}. Try again when it has finished."
        ) from None
    except OSError as error:
        raise unwritable(path, error) from error


def _move_in(folder: Path, path: Path) -> None:
    try:
        folder.rename(path)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    sync_folder(path.parent)


def _sweep(folder: Path, resumable: bool) -> None:
    """Delete our files that nothing needs. Readers keep those that they have open."""
    if not (folder / DATA).exists():
        return
    committed = (folder / MANIFEST).exists()
    needed = {file.name for file in read_manifest(folder).files()} if committed else set()
    for step in (folder / DATA).glob(_STEPS) if resumable else ():
        needed |= {step.name, *(file.name for file in _recorded(step)[1])}
    ours = (path for path in (folder / DATA).iterdir() if _OUR_FILE.fullmatch(path.name))
    if unneeded := [path for path in ours if path.name not in needed]:
        # If a writer stopped just after swapping the manifest, the disk may still hold the old one.
        sync_folder(folder)
        for path in unneeded:
            with suppress(PermissionError):  # Windows keeps an open file until a later sweep.
                path.unlink()


def _recorded(step: Path) -> tuple[Any, list[File]]:
    """A step's result and its files. There are none if the record is missing or cut short."""
    try:
        done = parsed_json(step.read_bytes())
    except (FileNotFoundError, ValueError):
        return None, []
    parts = done.values() if isinstance(done, dict) else [done]
    return done, [part for part in parts if isinstance(part, File)]
