"""A flat table as an Excel workbook, in which every text is a text and none is cut short."""

import math
from datetime import date, datetime
from pathlib import Path

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.names import unused

# Excel's limits. It counts a cell's length in UTF-16 units, and keeps 15 digits of a number.
_MOST_ROWS = 1_048_575
_LONGEST_CELL = 32_767
_LARGEST_INTEGER = 10**15
_FIRST_YEAR = 1901


def write_workbook(table: pl.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook

    if table.height > _MOST_ROWS:
        raise TextscapeError(
            f"A workbook holds {_MOST_ROWS:,} documents, not {table.height:,}. "
            "Export to .csv or .parquet, or select fewer."
        )
    table = pl.DataFrame([part for column in table for part in _parts(column, table.columns)])
    with path.open("wb") as file, Workbook(file, {"use_zip64": True}) as book:
        sheet = book.add_worksheet("Documents")
        day, moment = (
            book.add_format({"num_format": it}) for it in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss")
        )

        def write(row: int, column: int, value: object) -> None:
            if isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif _is_exact(value):
                sheet.write_number(row, column, value)
            elif isinstance(value, datetime) and value.year >= _FIRST_YEAR and not value.tzinfo:
                sheet.write_datetime(row, column, value, moment)
            elif type(value) is date and value.year >= _FIRST_YEAR:
                sheet.write_datetime(row, column, value, day)
            elif isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter would take this for its own markup.
                sheet.write_rich_string(row, column, value[0], value[1], value[2:])
            elif value is not None:
                sheet.write_string(row, column, str(value))

        for column, name in enumerate(table.columns):
            write(0, column, name)
        for row, values in enumerate(table.iter_rows(), start=1):
            for column, value in enumerate(values):
                write(row, column, value)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.set_column(0, table.width - 1, 20)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, table.height, table.width - 1)


def _is_exact(value: object) -> bool:
    if isinstance(value, int):
        return abs(value) < _LARGEST_INTEGER
    return isinstance(value, float) and math.isfinite(value)


def _parts(column: pl.Series, taken: list[str]) -> list[pl.Series]:
    """The column or, if a text is too long for a cell, several that it runs on through."""
    if column.dtype.is_decimal():
        return [column.cast(pl.Float64)] if _is_short(column) else [column]
    if column.dtype != pl.String:
        return [column]
    units = column.str.len_chars() + column.str.count_matches("[\U00010000-\U0010ffff]")
    if not (units > _LONGEST_CELL).any():
        return [column]
    step = _LONGEST_CELL // (1 + (units != column.str.len_chars()).any())
    starts = range(0, max(column.str.len_chars().drop_nulls()), step)
    names = [unused(f"{column.name} ({at + 1})", taken) for at in range(1, len(starts))]
    return [
        column.str.slice(start, step).alias(name)
        for start, name in zip(starts, [column.name, *names], strict=True)
    ]


def _is_short(decimals: pl.Series) -> bool:
    return bool((decimals.cast(pl.String).str.count_matches(r"\d") <= 15).all())
