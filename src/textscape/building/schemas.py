"""Keeping one set of columns and types across segments, as additions bring others."""

from collections.abc import Iterable
from contextlib import suppress

import polars as pl

from textscape.columns import ID
from textscape.sources.batch import Batch
from textscape.sources.table import Table


def widened(stored: pl.Schema, frames: Iterable[pl.DataFrame]) -> pl.Schema:
    """The stored columns and any new ones, in types that lose no value of either."""
    types = dict(stored)
    for frame in frames:
        for column in frame:
            types[column.name] = _held(column, types.get(column.name, column.dtype)).dtype
    names, at = list(stored), list(stored).index(ID)
    names[at:at] = [name for name in types if name not in stored]
    return pl.Schema({name: types[name] for name in names})


def conformed(frame: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """With the columns of a schema that was `widened` for it."""
    blank = pl.repeat(None, frame.height, eager=True)
    return pl.DataFrame(
        _held(frame.get_column(name, default=blank), dtype).alias(name)
        for name, dtype in schema.items()
    )


def _held(column: pl.Series, dtype: pl.DataType) -> pl.Series:
    """In that type if it has room for the values, or else as a build of both would hold them."""
    if column.dtype == dtype:
        return column
    if column.null_count() == len(column):
        return pl.Series(dtype=dtype).extend_constant(None, len(column))
    with suppress(pl.exceptions.PolarsError):
        if column.dtype == pl.String and dtype == pl.Date:
            return column.str.to_date("%Y-%m-%d")
        if _kind(column.dtype) is not None and _kind(column.dtype) == _kind(dtype):
            cast = column.cast(dtype)
            if cast.cast(column.dtype).equals(column):
                return cast
    both = (pl.Series(dtype=dtype).extend_constant(None, 1), column)
    table = Table(Batch(part.to_frame("values"), "", ()) for part in both)
    return [*table.batches(["values"])][1].frame.to_series()


def _kind(dtype: pl.DataType) -> str | None:
    """Within a kind, a cast that can be undone has kept the meaning."""
    if isinstance(dtype, pl.List | pl.Array):
        return "numbers" if dtype.inner.is_numeric() else None
    if dtype in (pl.Date, pl.Datetime):
        return "time"
    return "number" if dtype.is_numeric() else None
