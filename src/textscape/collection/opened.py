"""What every part of a collection's face stands on."""

from functools import cached_property
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Self

from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.finding import Finder
from textscape.reports.kept import Kept
from textscape.store.manifest import read_manifest
from textscape.store.notes import Notes
from textscape.store.snapshot import open_snapshot

Place = str | PathLike[str]


class Opened:
    def __init__(self, path: Place) -> None:
        self.path = Path(path).expanduser()
        self._contents = Contents(open_snapshot(self.path))
        # The same folder, wherever the program's working folder goes.
        self._folder = self.path.resolve()
        self._notes = Notes(self.path)

    def __len__(self) -> int:
        return self._contents.size

    def __repr__(self) -> str:
        return f"<Collection of {len(self):,} documents at {self.path}>"

    def latest(self) -> Self:
        """The collection as its folder has it now: this one, if nothing was committed since."""
        if read_manifest(self._folder) == self._contents.manifest:
            return self
        return type(self)(self._folder)

    @cached_property
    def commit(self) -> str:
        """A name for this state of the documents and the model."""
        return blake2b(self._contents.manifest.encoded(), digest_size=8).hexdigest()

    def matches(self, query: str | None) -> Bools:
        """By row, whether the document matches. An empty query matches every one."""
        return self._finder.matches(query)

    def members(self, cluster: int) -> Bools:
        """By row, whether the document is in a cluster of any level or cut."""
        return self._finder.in_cluster(cluster)

    def _narrowed(self, where: str | None, selection: str | None, within: Bools | None) -> Bools:
        """As `_selected`, and only where a mask by row, if there is one, is true."""
        selected = self._selected(where, selection)
        return selected if within is None else selected & within

    def _selected(self, where: str | None, selection: str | None) -> Bools:
        """By row, whether the document matches the query and is in the saved selection."""
        matched = self.matches(where)
        return matched if selection is None else matched & self._kept.selection(selection)

    @cached_property
    def _kept(self) -> Kept:
        return Kept(self._contents, self._notes)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._contents)

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._contents, self._kept.names_by_span)
