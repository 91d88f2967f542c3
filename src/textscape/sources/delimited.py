"""Reads CSV and TSV: with Polars while the quoting is regular, and row by row after that."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources import batch
from textscape.sources.batch import Batch, counted
from textscape.sources.decoding import Block, blocks
from textscape.sources.header import Header, find_header, is_footer, unnamed
from textscape.sources.options import ReadOptions
from textscape.sources.records import records, regular_records

_SAMPLE_ROWS = 200
_SAMPLE_BYTES = 20_000
_Rows = tuple[pl.DataFrame, pl.Series]  # cells, and the line on which each row starts


def read_delimited(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """Every cell as a string, without the rows above the header, empty rows or a totals row."""
    stream = blocks(path, options.encoding, notes)
    first = next(stream, (1, b""))
    separator = _separator(first[1])
    sample = list(islice(records(path, [first], separator, partial=True), _SAMPLE_ROWS))
    if not any(any(cells) for _, cells in sample):
        return
    header = find_header([cells for _, cells in sample])
    if above := sum(any(cells) for _, cells in sample[: header.start]):
        notes.append(f"Left out {counted(above, 'row')} above the table in {path}.")
    if not header.present:
        notes.append(f"{path} has no header, so its columns are {unnamed(1)} and so on.")

    data = sample[header.start + header.present :]
    skipped = data[0][0] - 1 if data else first[1].count(b"\n")
    rest = chain([(skipped + 1, first[1].split(b"\n", skipped)[-1])], stream)
    last = None
    for frame, lines in _rows(path, rest, separator, header.names):
        frame, lines = _tidy(frame, lines, header)
        if frame.height:
            if last:
                yield last
            last = Batch(frame, str(path), lines, typed=False)
    if last and is_footer(last.frame.row(-1)):
        notes.append(f"Left out {last.place(-1)}, which sums or closes the table.")
        last = replace(last, frame=last.frame.head(-1))
    if last:
        yield last


def _separator(data: bytes) -> str:
    import clevercsv

    sample = data[: data.find(b"\n", _SAMPLE_BYTES) + 1 or None][: 4 * _SAMPLE_BYTES]
    text = sample.decode(errors="replace").replace("\0", " ")
    dialect = clevercsv.Sniffer().sniff(text, delimiters=",;\t|")
    return (dialect and dialect.delimiter) or ","


def _rows(path: Path, stream: Iterator[Block], separator: str, names: list[str]) -> Iterator[_Rows]:
    schema = dict.fromkeys(names, pl.String)
    line, rest = 0, b""
    for first_line, block in stream:
        line, data = (line, rest + block) if rest else (first_line, block)
        starts, end = regular_records(data, separator)
        frame = _parse(data[:end], separator, schema) if end else None
        if frame is None or frame.height != len(starts) - 1:
            yield from _row_by_row(path, chain([(line, data)], stream), separator, names)
            return
        yield frame, pl.Series(line + starts[:-1])
        line, rest = line + int(starts[-1]), data[end:]
    yield from _row_by_row(path, [(line, rest)], separator, names)


def _parse(data: bytes, separator: str, schema: dict[str, type[pl.String]]) -> pl.DataFrame | None:
    try:
        return pl.read_csv(data, has_header=False, separator=separator, schema=schema)
    except pl.exceptions.PolarsError:
        return None


def _row_by_row(
    path: Path, stream: Iterable[Block], separator: str, names: list[str]
) -> Iterator[_Rows]:
    width = len(names)

    def fitted() -> Iterator[tuple[int, list[str]]]:
        for line, cells in records(path, stream, separator, whole_lines=width == 1):
            if any(cells[width:]):
                raise TextscapeError(
                    f"{path} line {line} has {len(cells)} cells, but the header has {width}. "
                    f"Put double quotes around any cell that holds {separator!r}."
                )
            yield line, cells[:width] + [""] * (width - len(cells))

    for group in batch.grouped(fitted(), lambda record: sum(map(len, record[1]))):
        lines, rows = zip(*group, strict=True)
        yield pl.DataFrame(rows, dict.fromkeys(names, pl.String), orient="row"), pl.Series(lines)


def _tidy(frame: pl.DataFrame, lines: pl.Series, header: Header) -> _Rows:
    """Trims the cells, and drops empty rows and the header repeated where files were joined."""
    cells = pl.all()
    edges = [cells.str.starts_with(" "), cells.str.ends_with(" "), cells == ""]
    untidy = frame.select((edges[0] | edges[1] | edges[2]).any()).row(0, named=True)
    frame = frame.with_columns(
        pl.col(name).str.strip_chars(" ").replace("", None) for name in untidy if untidy[name]
    )
    dropped = pl.all_horizontal(cells.is_null())
    if header.present and frame.width > 1:
        dropped |= pl.all_horizontal(pl.col(name).eq_missing(name) for name in frame.columns)
    kept = frame.select(~dropped).to_series()
    # Spreadsheets save columns that were once used, with no name and nothing in them.
    unused = [
        column.name
        for number, column in enumerate(frame, 1)
        if column.name == unnamed(number) and column.null_count() == len(column)
    ]
    return frame.drop(unused).filter(kept), lines.filter(kept)
