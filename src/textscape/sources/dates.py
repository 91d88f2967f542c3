"""Reads dates in the usual spellings, with one order of day and month for a whole column."""

from collections.abc import Iterable
from datetime import datetime

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.months import in_english
from textscape.sources.options import DateOrder
from textscape.sources.table import as_text

DATETIME = pl.Datetime("us")

_TIME = (
    r"(?:t|\b)(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?"
    r"\s*(?<half>[ap]\.?m\b\.?)?\s*(?<zone>(?:z|utc?|gmt|[ecmp][sd]t|ces?t)\b)?"
    r"\s*(?:(?<sign>[-+])(?<east>\d\d?):?(?<east_minute>\d\d)?\b)?"
)
_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONES |= {"cet": 1, "cest": 2}
_FILLER = r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|at)\b"
_EITHER_ORDER = r"^\s*(\d{1,2})[-./ ]+(\d{1,2})[-./ ]+(?:\d\d|\d{4})(?:$|[^\d])"
_MONTH = "[a-z]{3}"
# The shape of a date once its parts are set apart by single spaces, and its format.
_SHAPES = {
    r"\d{4} \d\d? \d\d?": "%Y %m %d",
    r"\d{4} \d\d?": "%Y %m",
    r"[12]\d{3}": "%Y",
    r"[12]\d{7}": "%Y%m%d",
    r"\d\d? \d\d? \d{4}": "{order} %Y",
    r"\d\d? \d\d? \d\d": "{order} %y",
    rf"\d\d? {_MONTH} \d{{4}}": "%d %b %Y",
    rf"\d\d? {_MONTH} \d\d": "%d %b %y",
    rf"{_MONTH} \d\d? \d{{4}}": "%b %d %Y",
    rf"\d{{4}} {_MONTH} \d\d?": "%Y %b %d",
    rf"{_MONTH} \d{{4}}": "%b %Y",
}
# Counts since a first day, told apart by their digits: a spreadsheet's days, then Unix time.
_COUNTS = {
    5: (datetime(1899, 12, 30), 86_400e6),
    **dict.fromkeys((9, 10), (datetime(1970, 1, 1), 1e6)),
    **dict.fromkeys((12, 13), (datetime(1970, 1, 1), 1e3)),
}


def parse_dates(column: pl.Series, order: DateOrder) -> pl.Series:
    """Null where a value is no date. A time with a zone becomes UTC."""
    if column.dtype in (pl.Date, pl.Datetime):
        return column.cast(DATETIME)
    text = as_text(column)
    # Nearly every large file is in one of these, which are read without a regular expression.
    for iso in ("%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d", "%Y-%m-%dT%H:%M:%S%.fZ"):
        if _iso(text.drop_nulls().head(1), iso).null_count() == 0:
            dates = _iso(text, iso)
            if dates.null_count() == text.null_count() and (dates.dt.year() >= 100).all():
                return dates
    return _spelled(text, order)


def order_of(parts: Iterable[pl.Series], name: str) -> DateOrder:
    """The order of day and month in a column's parts. An error unless they settle it."""
    shown = _orders(parts)
    if "dmy" in shown and "mdy" in shown:
        doubt = f"has both the day first ({shown['dmy']}) and the month first ({shown['mdy']})"
    elif list(shown) == ["either"]:
        doubt = f"does not show whether {shown['either']} has the day or the month first"
    else:
        return "mdy" if "mdy" in shown else "dmy"
    raise TextscapeError(f'The column "{name}" {doubt}. Give --date-order dmy or --date-order mdy.')


def _orders(columns: Iterable[pl.Series]) -> dict[str, str]:
    """An example of each of "dmy", "mdy" and "either" that the values show."""
    found: dict[str, str] = {}
    for column in columns:
        if column.dtype != pl.String:
            continue
        if (column := column.filter(column.str.contains(_EITHER_ORDER))).is_empty():
            continue
        parts = column.str.extract_groups(_EITHER_ORDER).struct.unnest()
        first, second = (part.cast(pl.Int32, strict=False) for part in parts)
        shown = {
            "dmy": first.is_between(13, 31) & (second <= 12),
            "mdy": second.is_between(13, 31) & (first <= 12),
            "either": (first <= 12) & (second <= 12) & (first != second),
        }
        found = {key: column.filter(rows)[0] for key, rows in shown.items() if rows.any()} | found
    return found


def _iso(text: pl.Series, spelling: str) -> pl.Series:
    return text.str.to_datetime(spelling, time_unit="us", strict=False, cache=False)


def _spelled(text: pl.Series, order: DateOrder) -> pl.Series:
    value, words = pl.col("value"), pl.col("words")
    frame = in_english(text.str.normalize("NFKC").str.to_lowercase().str.strip_chars()).to_frame(
        "value"
    )
    frame = frame.with_columns(
        value.str.extract_groups(_TIME).struct.unnest(),
        words=value.str.replace(_TIME, " ")
        .str.replace_all(_FILLER, " ")
        .str.replace(r"(\d)(?:st|nd|rd|th)\b", "$1")
        .str.extract_all(r"[0-9]+|[a-z]+")
        .list.join(" ")
        .str.replace(r"([a-z]{3})[a-z]+", "$1"),
        digits=value.str.extract(r"^([1-9][0-9]*)(?:\.[0-9]+)?$").str.len_bytes(),
    )
    day_and_month = "%d %m" if order == "dmy" else "%m %d"
    days = []
    for shape, spelling in _SHAPES.items():
        # A year or a month alone stands for its first day.
        missing = [part for part in ("%m", "%d") if part not in spelling.replace("%b", "%m")]
        missing = [] if "order" in spelling else missing
        whole = pl.when(words.str.contains(f"^{shape}$")).then(words + " 1" * len(missing))
        spelling = " ".join([spelling.format(order=day_and_month), *missing])
        days.append(whole.str.to_datetime(spelling, time_unit="us", strict=False))
    counts = [
        pl.when(pl.col("digits") == digits).then(
            pl.lit(start, DATETIME) + _duration(value.cast(pl.Float64, strict=False) * unit)
        )
        for digits, (start, unit) in _COUNTS.items()
    ]
    dates = pl.coalesce(*counts, pl.coalesce(days) + _duration(_seconds() * 1e6))
    return frame.select(dates.alias(text.name)).to_series()


def _seconds() -> pl.Expr:
    """The time of day in UTC, from the parts that _TIME matched."""

    def part(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Float64, strict=False).fill_null(0)

    afternoon = pl.col("half").str.starts_with("p")
    hour = (part("hour") % 12 + 12 * afternoon.cast(pl.Int8)).fill_null(part("hour"))
    sign = pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    named = pl.col("zone").replace_strict(_ZONES, default=0, return_dtype=pl.Int64)
    east = 60 * named + sign * (60 * part("east") + part("east_minute"))
    return 60 * (60 * hour + part("minute") - east) + part("second")


def _duration(microseconds: pl.Expr) -> pl.Expr:
    return microseconds.round().cast(pl.Int64, strict=False).cast(pl.Duration("us"))
