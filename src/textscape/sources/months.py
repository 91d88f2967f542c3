"""Rewrites the month names of other languages in English, from Unicode's locale data."""

import re
from functools import cache

import polars as pl

_ENGLISH = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_LOCALES = "de de_AT fr es it pt nl sv da nb fi pl cs ro hu tr ru uk el id ca"
_FILLER = ("de", "del", "den", "le", "um", "uhr", "à", "a las", "às", "alle", "om", "kl", "r", "г")


def in_english(dates: pl.Series) -> pl.Series:
    """Lower-case dates, translated from the one language that explains most of their words."""
    dated = dates.filter(dates.str.contains(r"\d\d") & (dates.str.len_bytes() < 80))
    words = set(dated.str.extract_all(r"\p{L}{3,}").explode().drop_nulls().unique())
    english = {word for word in words if any(month.startswith(word) for month in _ENGLISH)}
    others = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?|utc|gmt|[ecmp][sd]t|ces?t"
    if all(re.fullmatch(others, word) for word in words - english):
        return dates
    months, days = max(
        map(_names, _LOCALES.split()),
        key=lambda names: (len(words & {*names[0]}), len(words & names[1])),
    )
    if words & {*months} <= english and not words & days - english:
        return dates
    # The Spanish "mar" is Tuesday at the start of a date, and March inside it.
    dates = dates.str.replace(rf"^(?:{'|'.join(days)})\b\.?,? (\D*\d\d?\D+\p{{L}})", "$1")
    dates = dates.str.replace_all(rf"\b(?:{'|'.join(_FILLER)})\b", " ").str.replace("1er", "1")
    for name in words & {*months}:
        dates = dates.str.replace(rf"\b{name}\b", _ENGLISH[months[name] - 1])
    return dates


@cache
def _names(locale: str) -> tuple[dict[str, int], set[str]]:
    """Each spelling of a month with its number, and each spelling of a weekday."""
    from babel import Locale

    data = Locale.parse(locale)
    months, days = (
        {
            name.lower().rstrip(".").removeprefix("de ").removeprefix("d’"): number
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in names[context][width].items()
        }
        for names in (data.months, data.days)
    )
    return months, set(days)
