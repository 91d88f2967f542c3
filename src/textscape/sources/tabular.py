"""Reads a source as a plain table, for callers that want its columns and not documents."""

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.dates import order_of, parse_dates
from textscape.sources.guessing import find_column
from textscape.sources.inputs import Source
from textscape.sources.numbers import converters
from textscape.sources.options import DateOrder, ReadOptions
from textscape.sources.reading import checked, table_of
from textscape.sources.table import as_text


def read_table(
    source: Source, options: ReadOptions | None = None, notes: list[str] | None = None
) -> pl.DataFrame:
    """Every row and column, cleaned and typed. No column's part is guessed.

    Columns named as `text`, `title` or `id` stay text, and the one named as `date` is parsed by
    `read_dates`. What the user should know is appended to `notes`.
    """
    options, notes = checked(options or ReadOptions()), [] if notes is None else notes
    table = table_of(source, options, notes)
    asked = [("text", name) for name in options.text]
    asked += [(role, getattr(options, role)) for role in ("title", "id", "date")]
    roles = {find_column(table, n, role): role for role, n in asked if n and n.lower() != "none"}
    strings = [name for name, dtype in table.schema.items() if dtype == pl.String]
    found = converters(table, [n for n in strings if n in table.untyped and n not in roles], notes)
    for name, role in roles.items():
        found[name] = (lambda c: read_dates(c, options.date_order)) if role == "date" else as_text
    frame = pl.concat(batch.frame for batch in table.batches(table.schema))
    return frame.with_columns(convert(frame[name]) for name, convert in found.items())


def read_dates(column: pl.Series, order: DateOrder | None = None) -> pl.Series:
    """The column as Datetime, with one order of day and month. Only an empty cell gives null.

    A value that is no date is an error, and so is an order that the column does not settle.
    """
    dates = parse_dates(column, order or order_of([column], column.name))
    values = as_text(column)
    if len(rows := (dates.is_null() & (values.str.strip_chars() != "")).arg_true()):
        raise TextscapeError(
            f'The column "{column.name}" has "{values[rows[0]][:60]}" in row {rows[0] + 1}, which '
            "is not a date. Write it as in 2021-04-13, or leave the cell empty."
        )
    return dates
