"""Each document's date, popularity and PageRank, by row."""

from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.columns import DATE
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats
from textscape.reports.contents import Contents

Dates = NDArray[np.datetime64]


class Measures:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._popularity: dict[str, Floats] = {}

    @cached_property
    def dates(self) -> Dates:
        """NaT, which is neither earlier nor later than anything, where there is no date."""
        dates = self._column(DATE)
        if dates.null_count() == len(dates):
            raise TextscapeError(
                "This collection has no dates. Build it again with --date COL, "
                "naming the column that holds them."
            )
        return dates.to_numpy()

    def popularity(self, column: str) -> Floats:
        """From 0 to 1, by logarithm, since a few hits dwarf all else. An empty cell is 0."""
        if column not in self._popularity:
            numeric = [name for name, it in self._contents.schema.items() if it.is_numeric()]
            if column not in numeric:
                raise TextscapeError(
                    f'--popularity needs a column of numbers, and "{column}" is not one. '
                    f"This collection has: {', '.join(numeric) or 'none'}."
                )
            values = self._column(column).cast(pl.Float64).to_numpy()
            self._popularity[column] = spread(np.sign(values) * np.log1p(np.abs(values)))
        return self._popularity[column]

    def recency(self, rows: NDArray[np.int64]) -> Floats:
        """From 0 for the earliest of the rows to 1 for the latest."""
        return spread((self.dates[rows] - np.datetime64(0, "us")) / np.timedelta64(1, "D"))

    def pagerank(self) -> Floats:
        """From 0 to 1, by logarithm."""
        if not self._contents.links:
            raise TextscapeError(NO_LINKS)
        return spread(np.log(self._contents.links.graph.ranks))

    def _column(self, name: str) -> pl.Series:
        table = pl.concat(self._contents.scans())
        return table.select(pl.selectors.by_name(name)).collect().to_series()


NO_LINKS = "No document here links to another. Name a column of links with build --links."


def spread(values: NDArray[np.float64]) -> Floats:
    """The least becomes 0 and the greatest 1, as do all if they are equal. NaN becomes 0."""
    known = np.isfinite(values)
    shares = np.zeros(len(values), np.float32)
    if known.any():
        low, span = values[known].min(), np.ptp(values[known])
        shares[known] = (values[known] - low) / span if span else 1
    return shares
