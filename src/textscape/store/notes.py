"""What people type into a collection. It is kept in one SQLite file, which no build touches."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from textscape.errors import TextscapeError

NOTES = "notes.sqlite"

_TABLES = (
    """CREATE TABLE IF NOT EXISTS names (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, cluster TEXT NOT NULL)""",
    "CREATE TABLE IF NOT EXISTS selections (name TEXT PRIMARY KEY, documents BLOB NOT NULL)",
)
_WAIT_SECONDS = 30


class Likeness(NamedTuple):
    """Enough of a cluster to find it again."""

    # Under the model with this checksum, the cluster is exactly these leaves.
    model: int
    first: int
    stop: int
    # Under any other, it is known by its size, its words and a sample of its documents' keys.
    size: int
    words: list[str]
    sample: list[str]


class GivenName(NamedTuple):
    id: int
    name: str
    cluster: Likeness


class Notes:
    """Every change is durable when its method returns. Threads and processes may share the file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder.resolve() / NOTES

    def names(self) -> list[GivenName]:
        """Oldest first."""
        rows = self.read("names", "SELECT id, name, cluster FROM names ORDER BY id")
        return [GivenName(id, name, Likeness(**json.loads(it))) for id, name, it in rows]

    def replace_names(self, old: Iterable[int], name: str, cluster: Likeness) -> None:
        """Drop some names, and give a new one unless it is empty."""
        with self.writing() as database:
            database.executemany("DELETE FROM names WHERE id = ?", [(id,) for id in old])
            if name:
                row = name, json.dumps(cluster._asdict())
                database.execute("INSERT INTO names (name, cluster) VALUES (?, ?)", row)

    def selections(self) -> dict[str, bytes]:
        """Each selection's documents, as `unpacked` reads them, oldest first."""
        return dict(self.read("selections", "SELECT * FROM selections ORDER BY rowid"))

    def save_selection(self, name: str, keys: list[str]) -> None:
        packed = zlib.compress(json.dumps(keys).encode(), 1)
        with self.writing() as database:
            added = database.execute(
                "INSERT OR IGNORE INTO selections VALUES (?, ?)", (name, packed)
            )
            if not added.rowcount:
                raise TextscapeError(
                    f'There is already a selection "{name}". Choose another name, or forget that.'
                )

    def forget_selection(self, name: str) -> None:
        with self.writing() as database:
            database.execute("DELETE FROM selections WHERE name = ?", (name,))

    def read(self, table: str, query: str, *values: object) -> list[Any]:
        """A query's rows, or none if nothing was ever written to its table. Creates no file."""
        if not self._path.exists():
            return []
        with self._connected() as database:
            known = database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,))
            return database.execute(query, values).fetchall() if known.fetchone() else []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Other kinds of note, such as labels, create their own tables in it."""
        with self._connected() as database, database:
            database.execute("BEGIN IMMEDIATE")
            for table in _TABLES:
                database.execute(table)
            yield database

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database:
                # The default leaves a commit's last step, deleting the journal, unsynced.
                database.execute("PRAGMA synchronous = EXTRA")
                yield database
        except sqlite3.Error as error:
            raise TextscapeError(
                f"Could not use {self._path}: {error}. "
                "Check that its folder can be written to, or restore it from a copy."
            ) from error


def unpacked(documents: bytes) -> list[str]:
    """The keys of a saved selection's documents."""
    return json.loads(zlib.decompress(documents))
