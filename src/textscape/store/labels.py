"""The labels that people make, kept in the notes as the steps that made them.

A step is one row, so it is stored whole or not at all, and undoing it is deleting it.
"""

import json
import zlib
from typing import NamedTuple

from textscape.store.notes import Notes

_TABLE = """CREATE TABLE IF NOT EXISTS label_steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, step BLOB NOT NULL)"""


class Step(NamedTuple):
    # What it did, for whoever is about to undo it.
    caption: str
    # The keys of the documents that get each class. The class "" takes a label away.
    labels: dict[str, list[str]]
    # Each class's new name. A name that is in use merges the two, and "" removes the class.
    renamed: dict[str, str]


class LabelSteps:
    """An id is never used again, so a step that has been read can be remembered."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    def ids(self) -> tuple[int, ...]:
        """Oldest first."""
        rows = self._notes.read("label_steps", "SELECT id FROM label_steps ORDER BY id")
        return tuple(id for (id,) in rows)

    def since(self, first: int) -> dict[int, Step]:
        query = "SELECT id, step FROM label_steps WHERE id >= ?"
        rows = self._notes.read("label_steps", query, first)
        return {id: Step(*json.loads(zlib.decompress(step))) for id, step in rows}

    def add(self, step: Step) -> None:
        packed = zlib.compress(json.dumps(step).encode(), 1)
        with self._notes.writing() as database:
            database.execute(_TABLE)
            database.execute("INSERT INTO label_steps (step) VALUES (?)", (packed,))

    def delete(self, id: int) -> None:
        with self._notes.writing() as database:
            database.execute("DELETE FROM label_steps WHERE id = ?", (id,))
