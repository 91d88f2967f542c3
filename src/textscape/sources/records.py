"""Finds the records of a CSV file, where a quote may open a cell or be a part of its text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textscape.errors import TextscapeError
from textscape.sources.batch import MAX_DOCUMENT_BYTES, too_large
from textscape.sources.decoding import Block

Record = tuple[int, list[str]]  # the line on which it starts, and its cells


def record_ends(block: Block, separator: str, *, in_quotes: bool) -> NDArray[np.intp]:
    """Which of the block's lines end a record. `in_quotes` says that it starts inside a cell.

    None do unless every quote is where RFC 4180 allows one. Polars is right only then.
    """
    codes = block.codes
    quotes = np.flatnonzero(codes == ord('"'))
    opening, closing = quotes[int(in_quotes) :: 2], quotes[int(not in_quotes) :: 2]
    # A block ends in a line feed, which therefore also stands before its first byte.
    outside = np.concatenate([codes[opening - 1], codes[closing + 1]])
    if not np.isin(outside, list(f'{separator}"\n'.encode())).all():
        return np.zeros(0, np.intp)
    # The quotes cut the lines into runs, which end outside a cell and inside one by turns.
    runs = np.diff(np.searchsorted(block.ends, quotes), prepend=0, append=len(block.ends))
    return np.flatnonzero(np.repeat(np.arange(len(runs)) & 1 == in_quotes, runs))


def records(
    path: Path, stream: Iterable[Block], separator: str, width: int | None = None
) -> Iterator[Record]:
    """Each record, with exactly `width` cells. Without a width, no row counts as malformed."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    lines = _Lines(stream)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error as error:
            place = f"{path} line {lines.taken[0][0]}"
            if "limit" in str(error):
                raise too_large(place) from None
            cells = _with_stray_quote(lines.keep_first(), separator)
            # Programs that write tabs seldom quote, so there an open quote is only text.
            unclosed = "end of data" in str(error) and separator != "\t"
            if width and (len(cells) < width or (unclosed and width > 1)):
                raise TextscapeError(
                    f"{place} opens a quote that does not close with its cell. Close it, and "
                    "double any quote inside the cell. If the file was cut short, copy it again."
                ) from None
        if cells is None:
            return
        line, text = lines.taken[0]
        cells = [cell.strip(" ") for cell in cells] if text.strip() else []
        if width and any(cells[width:]):
            if width > 1 or len(lines.taken) > 1:
                raise TextscapeError(
                    f"{path} line {line} has {len(cells)} cells, but the header has {width}. "
                    f"Put double quotes around any cell that holds {separator!r}."
                )
            cells = [text]  # a table of one column has no use for separators
        yield line, cells[:width] + [""] * ((width or 0) - len(cells))


def _with_stray_quote(text: str, separator: str) -> list[str]:
    """Splits a line where a quote starts a cell without enclosing it, or follows a backslash."""
    mark = re.escape(separator)
    cell = rf' *"((?:\\"|[^"]|"")*+)" *{mark}|([^{mark}]*){mark}'
    found = re.findall(cell, text + separator)
    return [re.sub(r'["\\]"', '"', quoted) or bare for quoted, bare in found]


class _Lines(Iterator[str]):
    """Lines for the CSV parser, which can be handed back when a quote proves not to open a cell."""

    def __init__(self, stream: Iterable[Block]) -> None:
        self.taken: list[tuple[int, str]] = []
        self._returned: deque[tuple[int, str]] = deque()
        self._unread = (
            numbered
            for block in stream
            for numbered in enumerate(block.text().split("\n")[:-1], block.line)
        )

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._unread))
        return self.taken[-1][1] + "\n"

    def keep_first(self) -> str:
        """Hands back all lines taken but the first, and gives that one."""
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0][1]
