"""A group's posts, and their picture files."""

import hashlib
import json
import os
import secrets
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from textscape.companions.wall import typed
from textscape.companions.wall.database import Database
from textscape.companions.wall.members import Member
from textscape.companions.wall.pictures import Picture
from textscape.errors import TextscapeError
from textscape.store.disk import sync_folder

PAGE = 30
FOLDER = "pictures"
EMPTIED = "deleted = 1, text = '', picture = NULL, description = NULL, credit = NULL, source = NULL"


class Credit(NamedTuple):
    description: str | None = None
    line: str | None = None
    source: str | None = None


class Post(NamedTuple):
    id: int
    number: int
    version: int
    deleted: bool
    at: float
    member_id: int
    name: str
    animal: str
    text: str
    picture: str | None
    width: int | None
    height: int | None
    description: str | None
    credit: str | None
    source: str | None


class Posts:
    """Every read names a group, so that no id reaches another group's post."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self.folder = folder / FOLDER
        self.folder.mkdir(mode=0o700, exist_ok=True)

    def add(
        self,
        author: Member,
        key: str,
        text: str,
        picture: Picture | None = None,
        credit: Credit | None = None,
    ) -> None:
        """Post, and return once it is on the disk. The same key and content post only once."""
        text = typed.message(text)
        if not text and not picture:
            raise TextscapeError("There is nothing to send yet. Write something or add a photo.")
        sent = json.dumps([author.id, key, text]).encode() + (picture.data if picture else b"")
        fingerprint = hashlib.sha256(sent).hexdigest()
        with self._database.writing() as change:
            repeat = change.execute("SELECT 1 FROM posts WHERE fingerprint = ?", (fingerprint,))
            if repeat.fetchone():
                return
            number = _advance(change, author.group_id)
            file = (self._keep(picture), picture.width, picture.height) if picture else (None,) * 3
            change.execute(
                "INSERT INTO posts (group_id, member_id, number, version, at, fingerprint, text,"
                " picture, width, height, description, credit, source)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(author.group_id, author.id, number, number, time.time(), fingerprint, text),
                    *file,
                    *(credit or Credit()),
                ),
            )

    def delete(self, group_id: int, post: Post) -> None:
        with self._database.writing() as change:
            # The fingerprint goes too, as a guess at the words could be checked against it.
            update = f"UPDATE posts SET {EMPTIED}, fingerprint = id, version = ? WHERE id = ?"
            change.execute(update, (_advance(change, group_id), post.id))
        if post.picture:
            (self.folder / post.picture).unlink(missing_ok=True)

    def version(self, group_id: int) -> int:
        return self._database.rows("SELECT version FROM groups WHERE id = ?", group_id)[0][0]

    def get(self, group_id: int, post_id: int) -> Post | None:
        return next(iter(self._select(group_id, "p.id = ? AND NOT deleted", post_id)), None)

    def before(self, group_id: int, number: int, most: int = PAGE) -> list[Post]:
        """Newest first."""
        rest = "number < ? AND NOT deleted ORDER BY number DESC LIMIT ?"
        return self._select(group_id, rest, number, most)

    def changed(self, group_id: int, version: int) -> list[Post]:
        """The first of the posts made or deleted since a version, in that order."""
        return self._select(group_id, "version > ? ORDER BY version LIMIT ?", version, PAGE)

    def counts(self, member: Member, since: float) -> sqlite3.Row:
        """How many `posts` and `pictures` someone has sent, and how many posts are `recent`."""
        return self._database.rows(
            "SELECT count(*) AS posts, count(picture) AS pictures,"
            " count(*) FILTER (WHERE at > ?) AS recent FROM posts"
            " WHERE member_id = ? AND NOT deleted",
            *(since, member.id),
        )[0]

    def _select(self, group_id: int, rest: str, *values: object) -> list[Post]:
        rows = self._database.rows(
            "SELECT p.id, number, version, deleted, at, member_id, name, animal, text, picture,"
            " width, height, description, credit, source"
            f" FROM posts p JOIN members m ON m.id = member_id WHERE p.group_id = ? AND {rest}",
            *(group_id, *values),
        )
        return [Post(*row) for row in rows]

    def _keep(self, picture: Picture) -> str:
        """Put a picture on the disk before any row names it."""
        path = self.folder / f"{secrets.token_hex(16)}.{picture.extension}"
        try:
            with path.open("xb") as file:
                file.write(picture.data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            path.unlink(missing_ok=True)
            raise
        sync_folder(self.folder)
        return path.name


def _advance(change: sqlite3.Connection, group_id: int) -> int:
    update = "UPDATE groups SET version = version + 1 WHERE id = ? RETURNING version"
    return change.execute(update, (group_id,)).fetchone()[0]
