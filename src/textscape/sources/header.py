"""Finds where a table starts and ends among the rows of a sheet, and names its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from textscape.sources import names

_LONGEST_PREAMBLE = 30
_FIGURE = re.compile(r"[-+(]?\d[\d\s.,:/T+Z-]*\)?")  # a number, date or time
_FOOTER = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|```", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """A table's column names, and which rows lie above its data."""

    names: list[str]
    start: int  # the index of the table's first row
    present: bool  # whether that row holds the names, or is data already


def find_header(rows: list[list[str]]) -> Header:
    """The header of a table that starts somewhere in these rows, not all of which are empty."""
    start = _start(rows)
    if _is_one_column(rows, start):
        rows = [[", ".join(filter(None, row))] for row in rows]
        start = _start(rows)
    first, below = rows[start], [row for row in rows[start + 1 :] if any(row)]
    present = not _is_data(first, below)
    cells = first if present else [""] * max(map(len, rows[start:]))
    chosen: list[str] = []
    for number, cell in enumerate(cells, 1):
        chosen.append(names.unused(" ".join(cell.split()) or unnamed(number), chosen))
    return Header(chosen, start, present)


def unnamed(number: int) -> str:
    """The name of a column that has none."""
    return f"column_{number}"


def is_footer(row: Sequence[str | None]) -> bool:
    """Whether a table's last row only sums or closes the rows above it."""
    first, *others = [cell for cell in row if cell]
    return bool(_FOOTER.fullmatch(first)) and all(map(_FIGURE.fullmatch, others))


def _width(rows: list[list[str]]) -> int:
    """How many cells a row of the table fills, by the upper quartile."""
    counts = sorted(_filled(row) for row in rows if any(row))
    return counts[len(counts) * 3 // 4]


def _filled(row: list[str]) -> int:
    # A data frame's index is saved under an empty name.
    return sum(map(bool, row)) + (len(row) > 1 and not row[0] and bool(row[1]))


def _is_one_column(rows: list[list[str]], start: int) -> bool:
    """Whether what looked like separators is the punctuation of texts saved without quotes."""
    filled = [row for row in rows if any(row)]
    if len(rows[start]) > 1 and _usual(rows[start]):
        return False
    if len(filled[0]) == 1 and _usual(filled[0]):
        return True
    lengths = Counter(len(row) for row in rows[start:] if any(row))
    ragged = max(lengths.values()) < 0.8 * lengths.total()
    return ragged and any(len(row) == 1 for row in filled)


def _start(rows: list[list[str]]) -> int:
    width = _width(rows)
    start = next(index for index, row in enumerate(rows) if 2 * _filled(row) > width)
    # Export details and group headings can be wide too. They give way to a row of usual names.
    widest, most_usual = _filled(rows[start]), _usual(rows[start])
    for index, row in enumerate(rows[start + 1 : start + _LONGEST_PREAMBLE], start + 1):
        fuller, set_apart = _filled(row) > widest, not any(rows[index - 1])
        # Below a header that has usual names, "comment" or "article" is only a value.
        needed = 1 if fuller and set_apart else most_usual + 1
        if (fuller or set_apart) and _usual(row) >= needed and not any(map(_FIGURE.fullmatch, row)):
            return index
        widest = max(widest, _filled(row))
    return start


def _usual(row: list[str]) -> int:
    return sum(len(cell) < 20 and names.is_known(cell) for cell in row)


def _is_data(first: list[str], below: list[list[str]]) -> bool:
    """Whether the first row is like those below it, so that the table has no header."""
    if _usual(first):
        return False
    votes = 0
    for index, cell in enumerate(first):
        column = Counter(row[index] for row in below if index < len(row) and row[index])
        if cell and column and all(map(_FIGURE.fullmatch, column)):
            if not _FIGURE.fullmatch(cell):
                return False
            votes += 1
        # A survey's questions are long too, but they ask.
        is_sentence = cell.endswith((".", "!", "。")) or len(cell.split()) > 4
        votes += cell in column or (is_sentence and "?" not in cell and not cell.endswith(":"))
    return 3 * votes >= len(first) > 0
