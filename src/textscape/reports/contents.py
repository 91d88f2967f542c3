"""An open collection's parts as typed arrays and tables, numbered by row across segments."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl

from textscape.building.model import Model, Placement
from textscape.columns import ID
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Offsets, offsets_of
from textscape.search.index import Index
from textscape.store.arrays import restored
from textscape.store.snapshot import Snapshot
from textscape.vectors.stored import Vectors, VectorSpace


class Contents:
    """Each part is put together when it is first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.manifest = snapshot.manifest
        # The first row of each segment, and then the number of rows.
        self.starts = offsets_of(np.array([files.rows for files in self.manifest.segments]))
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
        """Every document's unit vector, and the nearest documents to any vector."""
        return VectorSpace([restored(Vectors, it.vectors) for it in self._snapshot.segments])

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
        return [self.indexes[segment].ids.at(place) for segment, place in self.locate(rows)]

    def row_of(self, id: str) -> int:
        ids = pl.concat(self.scans()).select(ID).collect().to_series()
        row = ids.index_of(id.encode(errors="replace").decode())
        if row is None:
            raise TextscapeError(f'There is no document "{id}". Ids here look like "{ids[0]}".')
        return row

    def table_of(self, rows: Offsets) -> pl.DataFrame:
        """A few rows, in the order given. Only their row groups are read."""
        scans = self.scans()
        wanted = [scans[segment].slice(place, 1) for segment, place in self.locate(rows)]
        return pl.concat(pl.collect_all(wanted)) if wanted else self.schema.to_frame()
