"""Writing a file so that a crash leaves the old one or the new."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textscape.errors import TextscapeError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write outside a collection, which takes the path's place once it is whole."""
    staged = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        staged.touch()
        try:
            if path.is_file():  # A private file stays private.
                staged.chmod(path.stat().st_mode & 0o777 | 0o600)
            yield staged
            with staged.open("r+b") as file:
                os.fsync(file.fileno())
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def unwritable(path: Path, error: OSError) -> TextscapeError:
    return TextscapeError(f"Could not write to {path}: {error.strerror or error}.")
