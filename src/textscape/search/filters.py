"""What `column:value` means for each type of column."""

import re
from datetime import datetime, timedelta

import polars as pl

_RANGE = re.compile(r"(?P<low>.*?)\.\.(?P<high>.*)|(?P<sign>[<>]=?)(?P<bound>.+)", re.DOTALL)
_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")


def condition(column: pl.Expr, dtype: pl.DataType, value: str) -> pl.Expr:
    """True where the column has the value. A value that the column cannot hold matches nothing.

    Text is compared whole, in any case. A list needs one such item. Numbers and dates also take
    `low..high`, `>low` and `<=high`, and a date may be a whole year or month.
    """
    if isinstance(dtype, pl.List):
        assert isinstance(dtype.inner, pl.DataType)
        matched = column.list.eval(condition(pl.element(), dtype.inner, value)).list.any()
    elif dtype.is_numeric() or dtype in (pl.Date, pl.Datetime):
        try:
            matched = _within(column, dtype, value)
        except (ValueError, OverflowError):
            matched = column.is_null() & False
    elif dtype.is_nested() or dtype in (pl.Binary, pl.Duration):
        matched = column.is_null() & False
    else:
        wanted = _plain(pl.lit(value.encode(errors="replace").decode()))
        # Normalising takes ten times as long as the rest, and makes no letter ASCII.
        sides = _plain(column), wanted
        left, right = sides if value.isascii() else (side.str.normalize("NFC") for side in sides)
        matched = left == right
    return matched.fill_null(False)


def _plain(text: pl.Expr) -> pl.Expr:
    return text.cast(pl.String).str.strip_chars().str.to_lowercase()


def _within(column: pl.Expr, dtype: pl.DataType, value: str) -> pl.Expr:
    extent = _number if dtype.is_numeric() else _period
    if dtype.is_float():  # Polars holds NaN to be greater than any number.
        column = column.fill_nan(None)
    elif dtype.is_temporal():
        column = column.cast(pl.Datetime("us")) if dtype == pl.Date else column
        column = column.dt.replace_time_zone(None)
    parts = _RANGE.fullmatch(value)
    if parts and parts["sign"]:
        first, last = extent(parts["bound"])
        tests = {">": column > last, ">=": column >= first, "<": column < first}
        return tests.get(parts["sign"], column <= last)
    low, high = (parts["low"], parts["high"]) if parts else (value, value)
    matched = column.is_not_null()
    if low:
        matched &= column >= extent(low)[0]
    if high:
        matched &= column <= extent(high)[1]
    return matched


def _number(text: str) -> tuple[pl.Expr, pl.Expr]:
    # A float cannot tell long integers, such as the ids of posts, apart.
    number = pl.lit(int(text) if re.fullmatch(r"-?\d{1,19}", text) else float(text))
    if "nan" in text.lower():
        raise ValueError(text)
    return number, number


def _period(text: str) -> tuple[pl.Expr, pl.Expr]:
    """The first and last moment of a year, a month, a day or an ISO time."""
    parts = _DATE.fullmatch(text)
    if not parts:
        moment = pl.lit(datetime.fromisoformat(text).replace(tzinfo=None))
        return moment, moment
    year, month, day = parts.groups()
    first = pl.lit(datetime(int(year), int(month or 1), int(day or 1)))
    following = first.dt.offset_by("1d" if day else "1mo" if month else "1y")
    return first, following - timedelta(microseconds=1)
