"""Copies a wall into one ZIP file, even while it is being served."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from textscape.companions.wall import posts
from textscape.companions.wall.database import FILE
from textscape.companions.wall.state import Wall
from textscape.errors import TextscapeError
from textscape.store.disk import replacing


class Backup(NamedTuple):
    file: Path
    posts: int
    pictures: int
    # Pictures that posts name but the folder lacks.
    missing: int


def backup(data: str | PathLike[str], output: str | PathLike[str]) -> Backup:
    """Write the database as of one moment, with its pictures. Unzipped, that is a wall's folder."""
    output = Path(output)
    if output.exists():
        raise TextscapeError(f"{output} already exists. Give -o a new name.")
    with Wall.existing(data) as wall, replacing(output) as staged:
        staged.chmod(0o600)
        with (
            tempfile.TemporaryDirectory(dir=output.parent) as scratch,
            zipfile.ZipFile(staged, "w", strict_timestamps=False) as archive,
        ):
            counts = _pack(wall, Path(scratch) / FILE, archive)
    return Backup(output, *counts)


def _pack(wall: Wall, snapshot: Path, archive: zipfile.ZipFile) -> tuple[int, int, int]:
    pictures = missing = 0
    with closing(sqlite3.connect(snapshot, isolation_level=None)) as copy:
        with closing(sqlite3.connect(wall.folder / FILE)) as source:
            source.backup(copy)
        named = copy.execute("SELECT id, group_id, picture FROM posts WHERE picture NOTNULL")
        for post_id, group_id, name in named.fetchall():
            try:
                archive.write(wall.posts.folder / name, f"{posts.FOLDER}/{name}")
                pictures += 1
            except FileNotFoundError:
                if wall.posts.get(group_id, post_id):
                    missing += 1
                else:  # Deleted since the snapshot.
                    copy.execute(f"UPDATE posts SET {posts.EMPTIED} WHERE id = ?", (post_id,))
        (kept,) = copy.execute("SELECT count(*) FROM posts WHERE NOT deleted").fetchone()
    snapshot.chmod(0o600)
    archive.write(snapshot, FILE, zipfile.ZIP_DEFLATED)
    return kept, pictures, missing
