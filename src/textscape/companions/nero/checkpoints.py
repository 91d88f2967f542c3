"""A team's checkpoints: a folder of numbered team files."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from textscape.companions.nero.saves import Save, read_save, write_save
from textscape.errors import TextscapeError


class Checkpoint(NamedTuple):
    number: int
    saved: datetime
    label: str


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, save: Save) -> None:
        write_save(self.folder / f"{max(self._numbered(), default=0) + 1}.json", save)

    def read(self, number: int) -> Save:
        if number not in (paths := self._numbered()):
            raise TextscapeError(f"{self.folder} has no checkpoint {number}.")
        return read_save(paths[number])

    def newest_first(self) -> list[Checkpoint]:
        found = []
        for number, path in sorted(self._numbered().items(), reverse=True):
            saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
            found.append(Checkpoint(number, saved, _label(path, saved)))
        return found

    def _numbered(self) -> dict[int, Path]:
        paths = self.folder.glob("*.json")
        return {int(path.stem): path for path in paths if path.stem.isdecimal()}


@lru_cache(maxsize=1024)
def _label(path: Path, saved: datetime) -> str:
    try:
        return read_save(path).label
    except TextscapeError:
        return "Damaged"
