"""Reads CSV and TSV: with Polars while the quoting is regular, and row by row after that."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.sources.batch import Batch, grouped
from textscape.sources.decoding import Block, blocks, start_of
from textscape.sources.header import SAMPLE_ROWS, Header, header_of
from textscape.sources.options import ReadOptions
from textscape.sources.records import Record, record_ends, records
from textscape.sources.threads import ahead, in_order
from textscape.sources.tidying import tidied, without_footer

_SEPARATORS = ",;\t|"
_SAMPLE_BYTES = 20_000
_QUOTED = re.compile(r'(?<![^,;\t|\n ])"(?:[^"]++|"")*+(?:"(?=[,;\t|\n])|\Z)')


def read_delimited(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """Every cell as a string, without the rows above the header, empty rows or a totals row."""
    stream = blocks(path, options.encoding, notes)
    if not (first := next(stream, None)):
        return
    outline = _outline(first.data)
    separator = _separator(path, outline)
    rows = dropwhile(lambda record: not any(record[1]), records(path, [first], separator))
    if not (sample := list(islice(rows, SAMPLE_ROWS))):
        return
    spaced = 2 * outline.count(f"{separator} ") > outline.count(separator)
    header = header_of([cells for _, cells in sample], str(path), notes, spaced)

    data = sample[header.end :]
    skipped = data[0][0] - 1 if data else len(first.ends)
    rest = chain([first.after(skipped)], stream)
    table = _Delimited(path, separator, header)
    batches = in_order(lambda job: job(), ahead(table.jobs(rest)))
    yield from without_footer(batches, header, notes)


def is_table(path: Path, options: ReadOptions) -> bool:
    """Whether a text file is a table's export, with the same separators on most lines."""
    lines = _first_lines(_outline(start_of(path, options.encoding) + b"\n"))
    if _agree_on_tabs(lines):
        return True
    if lines and lines[0].endswith(("。", "！", "？")):  # Such scripts put no space after a comma.
        return False
    # The other marks are punctuation too, but then a space follows them or digits surround them.
    return len(lines) > 2 and any(
        len({line.count(mark) for line in lines}) == 1
        and all(re.search(rf"\D[{mark}]\S|[{mark}][^\s\d]", line) for line in lines)
        for mark in ",;|"
    )


def _outline(data: bytes) -> str:
    """The first lines without their quoted texts, whose commas would outvote the table's."""
    sample = data[: data.find(b"\n", _SAMPLE_BYTES) + 1 or None].decode(errors="replace")
    return _QUOTED.sub("x", sample.replace("\0", " "))[: 4 * _SAMPLE_BYTES]


def _first_lines(outline: str) -> list[str]:
    return [line for line in outline.split("\n", 100)[:-1] if line.strip()]


def _agree_on_tabs(lines: list[str]) -> bool:
    tabs = [line.count("\t") for line in lines if "\t" in line.strip()]
    return len(tabs) > 1 and 2 * max(map(tabs.count, tabs)) > len(lines)


def _separator(path: Path, outline: str) -> str:
    kinds = set(path.name.lower().split(".")[1:])
    agreed = "csv" not in kinds and _agree_on_tabs(_first_lines(outline))
    if agreed or (kinds & {"tsv", "tab"} and "\t" in outline):
        return "\t"
    import clevercsv

    dialect = clevercsv.Sniffer().sniff(outline, delimiters=_SEPARATORS)
    return (dialect and dialect.delimiter) or ","


@dataclass(frozen=True)
class _Delimited:
    path: Path
    separator: str
    header: Header

    def jobs(self, stream: Iterator[Block]) -> Iterator[Callable[[], Batch]]:
        """Cuts the data between records, into jobs that can run at the same time."""
        rest: list[Block] = []  # the start of a record that goes on in the next block
        for block in filter(lambda block: block.data, stream):
            ends = record_ends(block, self.separator, in_quotes=bool(rest))
            if not len(ends):
                rest.append(block)
                break
            lines = np.append([*rest, block][0].line, block.line + ends[:-1] + 1)
            whole = memoryview(block.data)[: block.ends[ends[-1]] + 1]
            data = b"".join([*(start.data for start in rest), whole])
            yield partial(self._parse, replace(block, line=int(lines[0]), data=data), lines)
            rest = [last] if (last := block.after(int(ends[-1]) + 1)).data else []
        rows = self._records(chain(rest, stream))
        for group in grouped(rows, lambda record: sum(map(len, record[1]))):
            yield partial(self._gather, group)

    def _parse(self, block: Block, lines: NDArray[np.int64]) -> Batch:
        schema = dict.fromkeys(self.header.names, pl.String)
        with suppress(pl.exceptions.PolarsError):
            frame = pl.read_csv(
                block.data, has_header=False, separator=self.separator, schema=schema
            )
            if frame.height == len(lines):
                return tidied(frame, pl.Series(lines), self.header, str(self.path))
        return self._gather(list(self._records([block])))

    def _records(self, stream: Iterable[Block]) -> Iterator[Record]:
        return records(self.path, stream, self.separator, width=len(self.header.names))

    def _gather(self, group: list[Record]) -> Batch:
        schema = dict.fromkeys(self.header.names, pl.String)
        frame = pl.DataFrame([cells for _, cells in group], schema, orient="row")
        lines = pl.Series([line for line, _ in group], dtype=pl.Int64)
        return tidied(frame, lines, self.header, str(self.path))
