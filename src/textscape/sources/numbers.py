"""Finds the columns of a text file that hold numbers or truth values, and converts them."""

from collections.abc import Callable
from functools import partial

import polars as pl

from textscape.sources.table import Table

Converter = Callable[[pl.Series], pl.Series]

# These are gaps only in a column whose other values are all numbers.
_GAP = r"(?i:n/?a|nan|null|none|-|#[a-z/0]+[!?]?)"


def _pattern(thousands: str, point: str) -> str:
    # A leading zero or plus marks a code or a telephone number. Floats hold 15 digits exactly.
    whole = rf"(?:0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}}){{1,4}})"
    size = rf"(?:{whole}(?:[{point}]\d+)?|[{point}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    return rf"[-−]?{size}|{size}-|\({size}\)|-?(?i:inf|infinity)"


_STYLES = {
    "integer": r"[-−]?(?:0|[1-9][0-9]{0,17})",
    "truth": r"(?i:true|false)",
    "point": _pattern(",", "."),
    "comma": _pattern(".", ","),
}


def converters(table: Table, candidates: list[str], notes: list[str]) -> dict[str, Converter]:
    """How to convert each candidate whose every value fits one style."""
    sample = table.sample()
    fitting = {name: _fitting(sample[name].head(20), list(_STYLES)) for name in candidates}
    fitting = {name: styles for name, styles in fitting.items() if styles}
    marks: dict[str, set[str]] = {name: set() for name in fitting}
    for batch in table.batches(fitting):
        for column in batch.frame:
            fitting[column.name] = styles = _fitting(column, fitting[column.name])
            marks[column.name] |= {mark for mark in "0.," if styles and _holds(column, mark)}

    # 1,200 is a thousand or one and a fifth. The columns that can be read one way only say which.
    settled = {styles[0] for styles in fitting.values() if styles in (["point"], ["comma"])}
    found: dict[str, Converter] = {}
    for name, styles in fitting.items():
        if not styles or not marks[name]:
            continue
        style = styles[0]
        if styles == ["point", "comma"] and len(settled) == 1:
            (style,) = settled
        elif styles == ["point", "comma"] and "," in marks[name]:
            notes.append(f'Kept "{name}" as text: its commas may mark decimals or thousands.')
            continue
        found[name] = partial(_convert, style=style)
    return found


def _holds(column: pl.Series, mark: str) -> bool:
    """Whether the mark occurs. "0" stands for any value that is not a gap."""
    if mark == "0":
        return not column.str.contains(f"^{_GAP}$").all()
    return column.str.contains(mark, literal=True).any()


def _fitting(column: pl.Series, styles: list[str]) -> list[str]:
    def fits(style: str) -> bool:
        return column.str.contains(f"^(?:{_STYLES[style]}|{_GAP})$").all()

    return list(filter(fits, styles))


def _convert(column: pl.Series, style: str) -> pl.Series:
    if style == "truth":
        return column.str.to_lowercase().replace_strict(
            {"true": True, "false": False}, default=None, return_dtype=pl.Boolean
        )
    dtype = pl.Int64 if style == "integer" else pl.Float64
    plain = column.cast(dtype, strict=False)
    if style == "comma" or plain.null_count() > column.null_count():
        thousands = "." if style == "comma" else ","
        digits = column.str.normalize("NFKC").str.replace_all(rf"[{thousands}\s'’]", "")
        signed = digits.str.replace(r"^\((.+)\)$|^(.+)-$|^−(.+)$", "-$1$2$3")
        plain = signed.str.replace(",", ".", literal=True).cast(dtype, strict=False)
    return plain if style == "integer" else plain.fill_nan(None)
