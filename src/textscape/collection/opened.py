"""What every part of a collection's face stands on."""

from functools import cached_property
from os import PathLike
from pathlib import Path

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.finding import Finder
from textscape.store.snapshot import open_snapshot

Place = str | PathLike[str]


class Opened:
    def __init__(self, path: Place) -> None:
        self.path = Path(path).expanduser()
        self._contents = Contents(open_snapshot(self.path))

    def __len__(self) -> int:
        return self._contents.size

    def __repr__(self) -> str:
        return f"<Collection of {len(self):,} documents at {self.path}>"

    def matches(self, query: str | None) -> Bools:
        """By row, whether the document matches. An empty query matches every one."""
        return self._finder.matches(query)

    def members(self, cluster: int) -> Bools:
        """By row, whether the document is in a cluster of any level or cut."""
        return self._finder.in_cluster(cluster)

    def _selected(self, where: str | None, selection: str | None) -> Bools:
        """By row, whether the document matches the query and is in the saved selection."""
        if selection is not None:
            raise TextscapeError(f'There is no saved selection "{selection}".')
        return self.matches(where)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._contents)

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._contents)
