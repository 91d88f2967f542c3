"""Turns a source into batches of documents that share one schema."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from textscape.columns import DATE, Columns
from textscape.errors import TextscapeError, counted
from textscape.sources.batch import Batch
from textscape.sources.dates import DATETIME, order_of, parse_dates
from textscape.sources.guessing import choose_columns
from textscape.sources.ids import check_ids, ids_of
from textscape.sources.inputs import Source, batches_of, paths_of
from textscape.sources.labels import respellings
from textscape.sources.numbers import Converter, converters
from textscape.sources.options import DateOrder, ReadOptions
from textscape.sources.paragraphs import Splitter
from textscape.sources.table import Table, as_text
from textscape.sources.threads import in_order


def read(source: Source, options: ReadOptions) -> "Reading":
    """Reads the whole source once, so every mistake in it is raised here and not by `batches`."""
    options = checked(options)
    notes: list[str] = []
    return Reading(table_of(source, options, notes), options, notes)


def table_of(source: Source, options: ReadOptions, notes: list[str]) -> Table:
    """The source's rows, of which there is at least one."""
    table = Table(batches_of(source, options, notes))
    if not table.rows:
        where = ", ".join(map(str, paths_of(source))) or "the input"
        reasons = " ".join(note for note in notes[:3] if note.startswith("Skipped"))
        raise TextscapeError(
            f"There are no documents in {where}. {reasons or 'Give at least one.'}"
        )
    return table


class Reading:
    """A source's documents, which columns play which part, and what the user should know."""

    columns: Columns
    notes: list[str]  # complete once `batches` is exhausted
    rows: int | None  # None where documents are yet to be split

    def __init__(self, table: Table, options: ReadOptions, notes: list[str]) -> None:
        self._table, self.notes = table, notes
        columns = choose_columns(table, options, notes)
        if columns.id:
            check_ids(table, columns.id, notes)
        self._order = self._date_order(columns.date, options) if columns.date else None
        self._whole = columns if self._order else replace(columns, date=None)
        self._converters = self._choose_converters(columns)
        self._splitter = Splitter(self._whole, list(table.schema)) if options.split else None
        self.columns = self._splitter.columns if self._splitter else self._whole
        self.rows = None if self._splitter else table.rows

    def batches(self) -> Iterator[pl.DataFrame]:
        """The documents in input order: the user's columns, then `ID` and `DATE`."""
        undated: list[tuple[int, str]] = []
        for frame, found in in_order(self._documents, self._numbered()):
            undated += found
            yield self._splitter.split(frame) if self._splitter else frame
        if undated:
            rows = counted(sum(count for count, _ in undated), "row")
            note = f'Found no date in "{self._whole.date}" of {rows}, such as {undated[0][1]}.'
            self.notes += [note] * (note not in self.notes)

    def _numbered(self) -> Iterator[tuple[int, Batch]]:
        row = 0
        for batch in self._table.batches(self._table.schema):
            yield row, batch
            row += batch.frame.height

    def _documents(self, numbered: tuple[int, Batch]) -> tuple[pl.DataFrame, list[tuple[int, str]]]:
        row, batch = numbered
        undated: list[tuple[int, str]] = []
        frame = batch.frame.with_columns(
            *(convert(batch.frame[name]) for name, convert in self._converters.items()),
            ids_of(batch.frame, self._whole.id, row),
            self._dates(batch, undated).alias(DATE),
        )
        return frame, undated

    def _choose_converters(self, columns: Columns) -> dict[str, Converter]:
        table = self._table
        words = {*columns.text, columns.title, columns.id}
        strings = [name for name, dtype in table.schema.items() if dtype == pl.String]
        untyped = [name for name in strings if name in table.untyped and name not in words]
        found = converters(table, untyped, self.notes)
        for name, dtype in table.schema.items():
            if name in words or dtype == pl.Null:
                found[name] = as_text
        if columns.label in strings and columns.label not in found:
            changes = respellings(table, columns.label, self.notes) | {"": None}
            found[columns.label] = lambda labels: labels.replace(changes)
        return found

    def _date_order(self, column: str, options: ReadOptions) -> DateOrder | None:
        """None if the column cannot settle it and was only a guess."""
        if options.date_order:
            return options.date_order
        try:
            return order_of((b.frame[column] for b in self._table.batches([column])), column)
        except TextscapeError as doubt:
            if options.date:
                raise
            self.notes.append(f"Used no dates. {doubt}")
            return None

    def _dates(self, batch: Batch, undated: list[tuple[int, str]]) -> pl.Series:
        if not self._whole.date or not self._order:
            return pl.repeat(None, batch.frame.height, dtype=DATETIME, eager=True)
        values = batch.frame[self._whole.date]
        dates = parse_dates(values, self._order)
        if dates.null_count() > values.null_count():
            values = as_text(values)
            rows = (dates.is_null() & (values.str.strip_chars() != "")).arg_true()
            if len(rows):
                undated.append((len(rows), f'"{values[rows[0]]}" at {batch.place(rows[0])}'))
        return dates


def checked(options: ReadOptions) -> ReadOptions:
    """The options, once each is known to be allowed."""
    for flag, value, allowed in (
        ("--split", options.split, ["paragraphs"]),
        ("--date-order", options.date_order, ["dmy", "mdy"]),
    ):
        if value is not None and value not in allowed:
            raise TextscapeError(f'{flag} cannot be "{value}". Give {" or ".join(allowed)}.')
    for flag, number, least in (
        ("--crawl", options.crawl, 0),
        ("--max-pages", options.max_pages, 1),
        ("--delay", options.delay, 0),
    ):
        if number is not None and not number >= least:
            raise TextscapeError(f"{flag} must be {least} or more, not {number}.")
    try:
        "".encode(options.encoding or "utf-8")
    except LookupError:
        raise TextscapeError(
            f'There is no encoding "{options.encoding}". Try utf-8, cp1252 or utf-16.'
        ) from None
    text: str | tuple[str, ...] = options.text
    return replace(options, text=(text,) if isinstance(text, str) else tuple(text))
