"""Finds the columns of a text file that hold numbers or truth values, and converts them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

from textscape.sources.table import Table

Converter = Callable[[pl.Series], pl.Series]

# These are gaps only in a column whose other values are all numbers.
_GAP = r"^(?i:n/?a|nan|null|none|-|#[a-z/0]+[!?]?)$"
_LARGEST_EXACT = 2**53


def _pattern(thousands: str, point: str) -> str:
    # A leading zero or plus marks a code or a telephone number. Floats hold 15 digits exactly.
    whole = rf"(?:0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    size = rf"(?:{whole}(?:[{point}][0-9]+)?|[{point}][0-9]+)(?:[eE][-+]?[0-9]+)?"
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
    columns = {name: _Evidence() for name in candidates}
    for name, evidence in columns.items():
        evidence.add(sample[name].head(20))
    for batch in table.batches([name for name in columns if columns[name].fractions]):
        for column in batch.frame:
            columns[column.name].add(column)

    # 1,200 is a thousand or one and a fifth. The columns that can be read one way only say which.
    styles = {name: list(evidence.fractions) for name, evidence in columns.items()}
    settled = {fits[0] for fits in styles.values() if fits in (["point"], ["comma"])}
    found: dict[str, Converter] = {}
    for name, fits in styles.items():
        if fits == ["point", "comma"] and len(settled) == 1:
            fits = list(settled)
        if fits == ["point", "comma"] and columns[name].has_commas:
            notes.append(f'Kept "{name}" as text: its commas may mark decimals or thousands.')
        elif fits and columns[name].has_values:
            found[name] = _converter(fits[0], fractions=columns[name].fractions[fits[0]])
    return found


@dataclass
class _Evidence:
    """What a column's values have shown so far."""

    # The styles that still fit, and whether each one reads any value as a fraction.
    fractions: dict[str, bool] = field(default_factory=lambda: dict.fromkeys(_STYLES, False))
    has_values: bool = False
    has_commas: bool = False

    def add(self, column: pl.Series) -> None:
        if not self.fractions:
            return
        values = column.drop_nulls().unique().str.normalize("NFKC")
        values = values.filter(~values.str.contains(_GAP))
        self.has_values |= len(values) > 0
        self.has_commas |= values.str.contains(",", literal=True).any()
        for style in list(self.fractions):
            if not values.str.contains(f"^(?:{_STYLES[style]})$").all():
                del self.fractions[style]
            elif style in ("point", "comma") and not self.fractions[style]:
                numbers = _numbers(values, style, pl.Float64)
                self.fractions[style] = (
                    (numbers % 1 != 0) | (numbers.abs() > _LARGEST_EXACT)
                ).any()


def _converter(style: str, *, fractions: bool) -> Converter:
    def convert(column: pl.Series) -> pl.Series:
        if style == "truth":
            truths = {"true": True, "false": False}
            words = column.str.normalize("NFKC").str.to_lowercase()
            return words.replace_strict(truths, default=None, return_dtype=pl.Boolean)
        if style == "integer":
            return _numbers(column, style, pl.Int64)
        numbers = _numbers(column, style, pl.Float64).fill_nan(None)
        return numbers if fractions else numbers.cast(pl.Int64)

    return convert


def _numbers(column: pl.Series, style: str, dtype: type[pl.DataType]) -> pl.Series:
    plain = column.cast(dtype, strict=False)
    if style != "comma" and plain.null_count() == column.null_count():
        return plain
    thousands = "." if style == "comma" else ","
    digits = column.str.normalize("NFKC").str.replace_all(f"[{thousands} '’]", "")
    signed = digits.str.replace(r"^\((.+)\)$|^(.+)-$|^−(.+)$", "-$1$2$3")
    return signed.str.replace(",", ".", literal=True).cast(dtype, strict=False)
