"""The selected documents as the tiles of a grid."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal, get_args

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.layout.tiles import banded, bisected, polished
from textscape.numerics.arrays import Floats, Ids, Offsets
from textscape.reports.contents import Contents
from textscape.reports.measures import Measures

Layout = Literal["map", "banded"]
Emphasis = Literal["pagerank", "recency"]

# Polishing holds two copies of the vectors. Beyond this, a tile is too small to show the gain.
_MOST_POLISHED = 200_000
_BATCH = 20_000


@dataclass(frozen=True)
class Mosaic:
    """Tiles in reading order, `columns` to a line."""

    columns: int
    # By tile: its document's row and finest cluster, and its emphasis from 0 to 1.
    rows: Offsets
    clusters: Ids
    weights: Floats
    _contents: Contents

    def __repr__(self) -> str:
        return f"<Mosaic of {len(self.rows):,} tiles in {self.columns:,} columns>"

    def table(self) -> pl.DataFrame:
        """Each tile's `id`, `row` and `column` in the grid, `cluster` and `weight`."""
        down, across = np.divmod(np.arange(len(self.rows)), self.columns)
        ids = pl.Series(self._contents.ids(self.rows), dtype=pl.String)
        tiles = {"id": ids, "row": down, "column": across}
        return pl.DataFrame(tiles | {"cluster": self.clusters, "weight": self.weights})


def columns_for(count: int, aspect: float) -> int:
    if not 0.1 <= aspect <= 10:
        raise TextscapeError(f"--aspect must be from 0.1 to 10, not {aspect}.")
    return max(1, min(count, ceil(sqrt(count * aspect))))


def arranged(contents: Contents, rows: Offsets, layout: Layout, columns: int) -> Offsets:
    """The rows in the order of their tiles."""
    if layout not in get_args(Layout):
        raise TextscapeError(f'There is no layout "{layout}". Choose map or banded.')
    if len(rows) < 2:
        return rows
    if layout == "banded":
        return rows[banded(_principal(contents, rows), columns)]
    order = bisected(contents.placement.xy[rows], columns)
    if len(rows) <= _MOST_POLISHED:
        order = polished(order, contents.vectors.take(rows), columns)
    return rows[order]


def weights_of(
    measures: Measures, rows: Offsets, emphasis: Emphasis | None, popularity: str | None
) -> Floats:
    if emphasis and popularity is not None:
        raise TextscapeError("Tiles show one thing at a time. Give --emphasis or --popularity.")
    if popularity is not None:
        return measures.popularity(popularity)[rows]
    if emphasis is None:
        return np.ones(len(rows), np.float32)
    if emphasis not in get_args(Emphasis):
        raise TextscapeError(f'There is no emphasis "{emphasis}". Choose pagerank or recency.')
    return measures.recency(rows) if emphasis == "recency" else measures.pagerank()[rows]


def _principal(contents: Contents, rows: Offsets) -> Floats:
    """The rows along the first two principal axes of an even sample of their vectors."""
    sample = contents.vectors.take(rows[:: ceil(len(rows) / _BATCH)])
    sample -= sample.mean(axis=0)
    _, axes = np.linalg.eigh(sample.T @ sample)
    first_two = axes[:, [-1, -min(2, len(axes))]]
    batches = np.array_split(rows, ceil(len(rows) / _BATCH))
    return np.concatenate([contents.vectors.take(batch) @ first_two for batch in batches])
