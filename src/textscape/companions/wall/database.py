"""The wall's SQLite file, and the migrations that keep its schema current."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from textscape.errors import TextscapeError

FILE = "wall.sqlite"
MIGRATIONS = Path(__file__).with_name("migrations")


class Database:
    """One connection that writes and one that reads, so that a read never waits for the disk."""

    def __init__(self, path: Path) -> None:
        try:
            self._writer = _connect(path)
            _migrate(self._writer, path)
            self._reader = _connect(path)
        except sqlite3.Error as error:
            raise TextscapeError(
                f"Could not open {path}: {error}. If it is damaged, restore a backup."
            ) from error
        self._writing, self._reading = threading.Lock(), threading.Lock()

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._reading:
            return self._reader.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction. It is on the disk once the block ends, or undone if the block raises."""
        with self._writing, self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def write(self, statement: str, *values: object) -> int:
        """Run one statement as a transaction, and count the rows that it changed."""
        with self.writing() as change:
            return change.execute(statement, values).rowcount

    def close(self) -> None:
        with self._writing, self._reading:
            self._reader.close()
            self._writer.close()


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Apply each script that the file has not had, whole or not at all."""
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        connection.close()
        raise TextscapeError(
            f"{path} has schema {version}, and this Textscape knows up to {len(scripts)}. "
            "Upgrade Textscape."
        )
    for number, script in enumerate(scripts[version:], version + 1):
        steps = script.read_text(encoding="utf-8")
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {number};")
