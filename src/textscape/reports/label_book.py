"""The labels that have been made in a collection, by row."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Ids, Offsets
from textscape.reports.keys import Keys
from textscape.store.labels import LabelSteps, Step
from textscape.store.notes import Notes

_LONGEST_NAME = 200
# The model is trained again at every label, at a cost that grows with the classes.
MOST_CLASSES = 250


class Labels(NamedTuple):
    # In the order in which they were made.
    classes: tuple[str, ...]
    # By row, a place among the classes, or -1.
    codes: Ids
    steps: tuple[int, ...]
    # What the last step did.
    caption: str | None

    def by_row(self) -> list[str | None]:
        names = [*self.classes, None]
        return [names[code] for code in self.codes.tolist()]


class LabelBook:
    """Reads the notes afresh for each answer, so a change by another program shows at once."""

    def __init__(self, size: int, keys: Keys, notes: Notes) -> None:
        self._size, self._keys, self._stored = size, keys, LabelSteps(notes)
        self._steps: dict[int, tuple[Step, dict[str, list[int]]]] = {}
        self._latest = Labels((), np.full(size, -1, np.int32), (), None)
        self._lock = threading.Lock()

    def read(self) -> Labels:
        with self._lock:
            ids = self._stored.ids()
            if unread := [id for id in ids if id not in self._steps]:
                for id, step in self._stored.since(unread[0]).items():
                    self._steps[id] = (
                        step,
                        {
                            name: [self._rows[key] for key in keys if key in self._rows]
                            for name, keys in step.labels.items()
                        },
                    )
            if ids != self._latest.steps:
                self._latest = self._replayed(tuple(id for id in ids if id in self._steps))
            return self._latest

    def label(self, rows: Mapping[str | None, Offsets], caption: str | None = None) -> None:
        """Give each class, which is made if it is new, to its rows. None takes labels away."""
        known = self.read().classes
        keys: dict[str, list[str]] = {}
        for name, own in rows.items():
            spelled = "" if name is None else _spelled(name, known)
            keys.setdefault(spelled, []).extend(self._keys.of(own))
        if len({*known, *keys} - {""}) > MOST_CLASSES:
            raise TextscapeError(f"Labelling takes at most {MOST_CLASSES} classes. Merge some.")
        self._stored.add(Step(caption or "; ".join(map(_caption, keys, keys.values())), keys, {}))

    def rename(self, old: str, new: str | None) -> None:
        known = self.read().classes
        if old not in known:
            raise TextscapeError(f'There is no class "{old}". The classes are {", ".join(known)}.')
        name = "" if new is None else _spelled(new, tuple(it for it in known if it != old))
        caption = f'Renamed "{old}" to "{name}"' if name else f'Removed "{old}" and its labels'
        self._stored.add(Step(caption, {}, {old: name}))

    def undo(self, step: int | None) -> str:
        labels = self.read()
        if labels.caption is None:
            raise TextscapeError("There is nothing to undo.")
        if step not in (None, labels.steps[-1]):
            raise TextscapeError("The labels were changed elsewhere, so nothing was undone.")
        self._stored.delete(labels.steps[-1])
        return labels.caption

    def _replayed(self, ids: tuple[int, ...]) -> Labels:
        places: dict[str, int] = {}
        codes, caption = np.full(self._size, -1, np.int32), None
        for step, labelled in map(self._steps.__getitem__, ids):
            caption = step.caption
            for name, rows in labelled.items():
                codes[rows] = places.setdefault(name, len(places)) if name else -1
            for old, new in step.renamed.items():
                names = (new if name == old else name for name in places)
                moved = {name: at for at, name in enumerate(dict.fromkeys(filter(None, names)))}
                table = [moved.get(new if name == old else name, -1) for name in places]
                places, codes = moved, np.array([*table, -1], np.int32)[codes]
        return Labels(tuple(places), codes, ids, caption)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._keys.of(np.arange(self._size)))}


def _spelled(name: str, known: tuple[str, ...]) -> str:
    """One line of text. "Spam" is the class "spam", if there is one."""
    tidy = " ".join(str(name).encode(errors="replace").decode().split())
    if not 0 < len(tidy) <= _LONGEST_NAME:
        raise TextscapeError(f"A class needs a name of 1 to {_LONGEST_NAME} characters.")
    alike = (it for it in known if len(it) > 1 and it.casefold() == tidy.casefold())
    return next(alike, tidy)


def _caption(name: str, keys: list[str]) -> str:
    documents = f"{len(keys):,} document{'s' * (len(keys) != 1)}"
    if not name:
        return f"Took the label off {documents}"
    return f'Labelled {documents} "{name}"' if keys else f'Made the class "{name}"'
