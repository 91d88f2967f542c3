"""An open collection's parts as typed arrays and tables, numbered by row across segments."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.building.linking import Links
from textscape.building.model import Model, Placement
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Offsets, offsets_of
from textscape.search.copies import Copies
from textscape.search.index import Index
from textscape.search.sketches import word_hashes
from textscape.store.arrays import restored
from textscape.store.snapshot import Snapshot
from textscape.text.strings import strings_of
from textscape.vectors.stored import Vectors, VectorSpace


class Contents:
    """Each part is put together when it is first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.manifest = snapshot.manifest
        # The first row of each segment, and then the number of rows.
        self.starts = offsets_of(np.array([files.rows for files in self.manifest.segments]))
        self._firsts: list[int] = self.starts.tolist()
        self.size = int(self.starts[-1])

    @cached_property
    def indexes(self) -> list[Index]:
        return [restored(Index, segment.index) for segment in self._snapshot.segments]

    @cached_property
    def model(self) -> Model:
        return restored(Model, self._snapshot.model)

    @cached_property
    def placement(self) -> Placement:
        parts = [restored(Placement, segment.placement) for segment in self._snapshot.segments]
        return Placement(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def vectors(self) -> VectorSpace:
        """Every document's unit vector."""
        return VectorSpace([restored(Vectors, it.vectors) for it in self._snapshot.segments])

    @cached_property
    def links(self) -> Links | None:
        """None if no document links to another."""
        return restored(Links, self._snapshot.links) if self._snapshot.links else None

    @cached_property
    def copies(self) -> Copies:
        return Copies(self.indexes)

    @cached_property
    def schema(self) -> pl.Schema:
        return self.scans()[0].collect_schema()

    def scans(self) -> list[pl.LazyFrame]:
        """Each segment's table: the user's columns, then `ID` and `DATE`."""
        return [segment.documents.scan() for segment in self._snapshot.segments]

    def locate(self, rows: Offsets) -> Iterable[tuple[int, int]]:
        """Each row's segment, and its place there."""
        if len(rows) and not 0 <= rows.min() <= rows.max() < self.size:
            raise TextscapeError(f"Rows run from 0 to {self.size - 1}.")
        segments = np.searchsorted(self.starts, rows, side="right") - 1
        return zip(segments.tolist(), (rows - self.starts[segments]).tolist(), strict=True)

    def ids(self, rows: Offsets) -> list[str]:
        return list(map(self.id_of, rows.tolist()))

    def id_of(self, row: int) -> str:
        segment = bisect_right(self._firsts, row) - 1
        (utf8, offsets), place = self._ids[segment], row - self._firsts[segment]
        return str(utf8[offsets[place] : offsets[place + 1] - 1], "utf-8")

    @cached_property
    def _ids(self) -> list[tuple[memoryview, memoryview]]:
        """As plain memory, from which one item is read several times faster than from an array."""
        return [
            (index.ids.utf8.data, index.ids.offsets.data.cast("B").cast("q"))
            for index in self.indexes
        ]

    def row_of(self, id: str) -> int:
        id = id.encode(errors="replace").decode()
        (hashed,) = word_hashes(strings_of(pl.Series([id]))).astype(np.uint32)
        for row in np.flatnonzero(self._id_hashes == hashed).tolist():
            if self.id_of(row) == id:
                return int(row)
        raise TextscapeError(f'There is no document "{id}". Ids here look like "{self.id_of(0)}".')

    @cached_property
    def _id_hashes(self) -> NDArray[np.uint32]:
        return np.concatenate([word_hashes(index.ids).astype(np.uint32) for index in self.indexes])

    def table_of(self, rows: Offsets) -> pl.DataFrame:
        """A few rows, in the order given. Only their row groups are read."""
        scans = self.scans()
        wanted = [scans[segment].slice(place, 1) for segment, place in self.locate(rows)]
        return pl.concat(pl.collect_all(wanted)) if wanted else self.schema.to_frame()
