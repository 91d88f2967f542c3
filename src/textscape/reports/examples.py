"""The documents that a classifier trains on, is tested on or labels: from files or a collection."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.search.filters import condition
from textscape.search.query import Need, parse
from textscape.sources import ReadOptions, Source, read
from textscape.text.language import NONE


@dataclass(frozen=True)
class Examples:
    # The user's columns, `ID` and `DATE`.
    table: pl.DataFrame
    columns: Columns
    # By row: a string, a list of strings, or None.
    labels: list[Any]
    # Whether each row matches a query.
    matches: Callable[[str], Bools]

    @property
    def texts(self) -> pl.Series:
        """Each document's title and text."""
        columns = self.columns
        if not columns.title or columns.title in columns.text:
            return self.table.select(columns.text_of()).to_series()
        return self.table.select(columns.title_of() + "\n\n" + columns.text_of()).to_series()

    def only(self, kept: Bools) -> "Examples":
        labels = [label for label, keep in zip(self.labels, kept, strict=True) if keep]
        return Examples(
            self.table.filter(kept), self.columns, labels, lambda query: self.matches(query)[kept]
        )

    def matching(self, query: str, flag: str) -> Bools:
        if not (found := self.matches(query)).any():
            raise TextscapeError(f"No document matches {flag} '{query}'.")
        return found

    def require_labels(self) -> None:
        if not self.columns.label and not any(self.labels):
            raise TextscapeError(
                f"Found no column of classes among {_listed(self.table)}. Name it with --label."
            )

    def read_as(self, text: Iterable[str], title: str | None) -> "Examples":
        """With the columns that a classifier was trained on, if they are all here."""
        if not {*text, *filter(None, [title])} <= set(self.table.columns):
            return self
        return replace(self, columns=replace(self.columns, text=tuple(text), title=title))

    def spelled_as(self, classes: Iterable[Any]) -> "Examples":
        """With labels such as "Spam" spelled as another file's, or a classifier's, "spam"."""
        exact = {str(label): label for label in classes}
        folded = {name.casefold(): label for name, label in exact.items() if len(name) > 1}

        def spelled(label: Any) -> Any:
            if isinstance(label, list):
                return list(map(spelled, label))
            return label and exact.get(label, folded.get(label.casefold(), label))

        return replace(self, labels=list(map(spelled, self.labels)))


def read_examples(
    source: Source, options: ReadOptions, separator: str | None, notes: list[str]
) -> Examples:
    """From files or data in memory. Their queries are filters on columns."""
    reading = read(source, options)
    table, columns = pl.concat(reading.batches()), reading.columns
    notes += [columns.described(), *reading.notes]
    labels = labels_in(table, columns.label, separator)
    return Examples(table, columns, labels, partial(_filtered, table, columns))


def read_batches(
    source: Source, options: ReadOptions, where: str | None, notes: list[str]
) -> Iterator[Examples]:
    """The documents that pass a filter, a few at a time and without their labels."""
    reading, matched = read(source, options), False
    for table in reading.batches():
        kept = table.filter(_filtered(table, reading.columns, where)) if where else table
        matched |= not kept.is_empty()
        yield unlabelled(kept, reading.columns)
    notes += [reading.columns.described(), *reading.notes]
    if where and not matched:
        raise TextscapeError(f"No document matches --where '{where}'.")


def unlabelled(table: pl.DataFrame, columns: Columns) -> Examples:
    return Examples(table, columns, [None] * table.height, partial(_filtered, table, columns))


def labels_in(table: pl.DataFrame, column: str | None, separator: str | None) -> list[Any]:
    """A column's values as strings or lists of them. A separator makes lists of its cells."""
    if column is None:
        return [None] * table.height
    if column not in table.columns:
        raise TextscapeError(f'There is no column "{column}". The columns are {_listed(table)}.')
    labels = pl.col(column)
    dtype = table.schema[column]
    if isinstance(dtype, pl.List) and not dtype.inner.is_nested():
        labels = labels.list.eval(_named(pl.element(), dtype.inner).drop_nulls())
    elif dtype.is_nested():
        raise TextscapeError(f'The column "{column}" holds records. Give --label one of classes.')
    else:
        labels = _named(labels, dtype)
        if separator:
            labels = labels.str.split(separator).list.eval(_named(pl.element()).drop_nulls())
    return table.select(labels).to_series().to_list()


def _named(labels: pl.Expr, dtype: Any = pl.String) -> pl.Expr:
    if dtype.is_float():  # A column of whole numbers with gaps is often saved as 1.0 and NaN.
        labels = labels.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return labels.cast(pl.String).str.strip_chars().replace("", None)


def _filtered(table: pl.DataFrame, columns: Columns, query: str) -> Bools:
    exact = {name: DATE if name == columns.date else name for name in table.columns}
    ours = {"id": ID, "label": columns.label, "date": columns.date and DATE}
    folded = {name.casefold(): column for name, column in exact.items()}
    known = {name: column for name, column in (ours | folded | exact).items() if column}
    parsed = parse(query, NONE, known)
    if parsed.clauses or not parsed.filters:
        raise TextscapeError(
            f"A file is filtered by column:value, as in year:2018, which '{query}' is not. "
            f"Its columns are {_listed(table)}."
        )
    passing = np.ones(table.height, np.bool_)
    for need, name, value in parsed.filters:
        test = condition(pl.col(known[name]), table.schema[known[name]], value)
        passing &= table.select(test).to_series().to_numpy() != (need is Need.EXCLUDED)
    return passing


def _listed(table: pl.DataFrame) -> str:
    return ", ".join(name for name in table.columns if name not in (ID, DATE))
