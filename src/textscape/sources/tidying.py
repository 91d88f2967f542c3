"""Clears a table of what only a person reading it needs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import polars as pl

from textscape.sources.batch import Batch
from textscape.sources.header import Header, is_footer, unnamed


def tidied(frame: pl.DataFrame, lines: pl.Series, header: Header, origin: str) -> Batch:
    """Trims cells, and drops empty rows and the header repeated where files were joined."""
    cells = pl.all()
    untidy = frame.select(cells.str.starts_with(" ") | cells.str.ends_with(" ") | (cells == ""))
    frame = frame.with_columns(
        _trimmed(frame[rows.name], rows.arg_true()) for rows in untidy if rows.any()
    )
    dropped = pl.all_horizontal(cells.is_null())
    if header.present and frame.width > 1:
        dropped |= pl.all_horizontal(
            pl.nth(index).eq_missing(name) for index, name in enumerate(frame.columns)
        )
    kept = frame.select(~dropped).to_series()
    # Spreadsheets save columns that were once used, with no name and nothing in them.
    used = [
        column
        for number, column in enumerate(frame.filter(kept), 1)
        if column.name != unnamed(number) or column.null_count() < len(column)
    ]
    return Batch(pl.DataFrame(used), origin, lines.filter(kept), typed=False)


def without_footer(batches: Iterable[Batch], header: Header, notes: list[str]) -> Iterator[Batch]:
    """The batches that have rows, less a last row that only sums or closes the table."""
    last = None
    for current in batches:
        if current.frame.height:
            if last:
                yield last
            last = current
    if last and len(header.names) > 1 and is_footer(last.frame.row(-1)):
        notes.append(f"Left out {last.place(-1)}, which sums or closes the table.")
        last = replace(last, frame=last.frame.head(-1))
    if last:
        yield last


def _trimmed(column: pl.Series, rows: pl.Series) -> pl.Series:
    """Touches only these rows, since trimming copies each text."""
    cell = pl.first().str.strip_chars(" ")
    values = column.gather(rows).to_frame().select(pl.when(cell != "").then(cell))
    return column.scatter(rows, values.to_series())
