"""The columns that can be counted and selected by: categories, lists, numbers and dates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Ids, Offsets
from textscape.reports.bins import Reals, date_edges, number_edges

# The code of a document that has none of the values that get a colour.
UNCOLOURED = 255

_MOST_VALUES = 2000
_FEW_VALUES = 20
# With so many different values for each filled cell, more than a few are names or addresses.
_UNIQUE, _FEW_UNIQUE = 0.8, 5
_LONGEST_VALUE = 100


@dataclass(frozen=True)
class Categories:
    """A column of categories, or of lists of them. "" stands for no value."""

    column: str
    # Commonest first.
    values: list[str]
    # Each entry's place in `values`, or their number if it is too rare to be listed.
    codes: Ids
    # Each entry's row, or None if there is one entry a row.
    owners: Ids | None
    size: int

    def count(self, selected: Bools) -> Offsets:
        held = selected if self.owners is None else selected.take(self.owners)
        return _tally(self.codes, held, len(self.values))

    def select(self, chosen: Sequence[str | float]) -> Bools:
        """By row, whether the document has any of the values."""
        wanted = set(chosen)
        found = np.array([value in wanted for value in self.values] + [False]).take(self.codes)
        if self.owners is None:
            return found
        selected = np.zeros(self.size, np.bool_)
        selected[self.owners[found]] = True
        return selected

    def shades(self) -> NDArray[np.uint8]:
        """By row, the place in `values` of the document's commonest value."""
        codes = np.where(self.codes < min(len(self.values), UNCOLOURED), self.codes, UNCOLOURED)
        shades = np.full(self.size, UNCOLOURED, np.uint8)
        rows = np.arange(self.size) if self.owners is None else self.owners
        np.minimum.at(shades, rows, codes.astype(np.uint8))
        return shades


@dataclass(frozen=True)
class Histogram:
    """A column of numbers, or of dates as milliseconds since 1970."""

    column: str
    kind: Literal["number", "date"]
    # "whole" or "real" for numbers, and the calendar unit of a bin for dates.
    unit: str
    edges: Reals
    # By row: the value or NaN, and its bin or the number of bins.
    numbers: Reals
    codes: Ids

    def count(self, selected: Bools) -> Offsets:
        return _tally(self.codes, selected, len(self.edges) - 1)

    def select(self, chosen: Sequence[str | float]) -> Bools:
        """By row, whether the value is from the first number up to, but not, the second."""
        if len(chosen) != 2 or any(isinstance(bound, str) for bound in chosen):
            raise TextscapeError(f'"{self.column}" is selected by two numbers, not {list(chosen)}.')
        return (float(chosen[0]) <= self.numbers) & (self.numbers < float(chosen[1]))

    def shades(self) -> NDArray[np.uint8]:
        """By row, the document's bin."""
        binned = self.codes < min(len(self.edges) - 1, UNCOLOURED)
        return np.where(binned, self.codes, UNCOLOURED).astype(np.uint8)


Facet = Categories | Histogram


def facets_of(table: pl.LazyFrame, roles: Columns) -> dict[str, Facet]:
    """By column. The documents' own date comes first, and their label next."""
    names = [it for it in table.collect_schema() if it not in (ID, DATE, roles.id, roles.title)]
    names = [name for name in names if name not in roles.text]
    facets = {}
    for name in sorted(names, key=lambda name: (name != roles.date, name != roles.label)):
        column = table.select(pl.col(DATE).alias(name) if name == roles.date else _exactly(name))
        if facet := _facet(column.collect().to_series()):
            facets[name] = facet
    return facets


def _exactly(name: str) -> pl.Expr:
    return pl.selectors.by_name(name).as_expr()


def _facet(column: pl.Series) -> Facet | None:
    dtype = column.dtype
    if column.null_count() == len(column):
        return None
    if dtype in (pl.Date, pl.Datetime):
        dates = column.cast(pl.Datetime("us")) if dtype == pl.Date else column
        dates = dates.dt.replace_time_zone(None)
        unit, edges = date_edges(dates)
        return _histogram(dates.dt.epoch("ms"), "date", unit, edges)
    if dtype.is_numeric():
        numbers = column.cast(pl.Float64).to_numpy()
        finite = numbers[np.isfinite(numbers)]
        # Integers that a float cannot tell apart are ids, not amounts.
        if not len(finite) or np.abs(finite).max() >= (2**53 if dtype.is_integer() else 1e300):
            return None
        whole = bool((finite == finite.round()).all())
        return _histogram(
            column, "number", "whole" if whole else "real", number_edges(finite, whole)
        )
    if isinstance(dtype, pl.List) and _is_plain(dtype.inner):
        lists = column.cast(pl.List(pl.String)).list.unique().fill_null([])
        lengths = lists.list.len().to_numpy()
        owners = np.repeat(np.arange(len(lists), dtype=np.int32), np.maximum(lengths, 1))
        items = lists.explode(empty_as_null=True, keep_nulls=True)
        return _categories(items, owners, len(column))
    return _categories(column.cast(pl.String), None, len(column)) if _is_plain(dtype) else None


def _is_plain(dtype: object) -> bool:
    whole = isinstance(dtype, pl.DataType) and dtype.is_integer()
    return whole or dtype in (pl.String, pl.Categorical, pl.Enum, pl.Boolean)


def _histogram(
    column: pl.Series, kind: Literal["number", "date"], unit: str, edges: Reals
) -> Facet:
    numbers = column.cast(pl.Float64).to_numpy()
    codes = np.searchsorted(edges, numbers, side="right").astype(np.int32) - 1
    codes[codes < 0] = len(edges) - 1
    return Histogram(column.name, kind, unit, edges, numbers, codes)


def _categories(items: pl.Series, owners: Ids | None, size: int) -> Categories | None:
    """None for free text, in which values seldom repeat."""
    name, items = items.name, items.fill_null("").alias("value")
    counts = items.value_counts().sort("count", "value", descending=[True, False])
    values = counts["value"].head(_MOST_VALUES)
    filled, kinds = int((items != "").sum()), (counts["value"] != "").sum()
    most = max(_FEW_VALUES, filled / 2) if kinds < _UNIQUE * filled else _FEW_UNIQUE
    distinct = owners is None and kinds > most
    if distinct or np.median(values.str.len_chars().to_numpy()) > _LONGEST_VALUE:
        return None
    codes = items.replace_strict(values, range(len(values)), default=len(values))
    return Categories(name, values.to_list(), codes.cast(pl.Int32).to_numpy(), owners, size)


def _tally(codes: Ids, held: Bools, count: int) -> Offsets:
    return np.bincount(codes.compress(held), minlength=count + 1)[:count]
