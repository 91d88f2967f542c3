"""Finds where a table starts and ends among the rows of a sheet, and names its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from textscape.errors import counted
from textscape.sources import names

SAMPLE_ROWS = 200
_LONGEST_PREAMBLE = 30
_LONGEST_UNIT = 12
_FIGURE = re.compile(r"[-+(]?\d[\d\s.,:/T+Z-]*\)?")  # a number, date or time
_YEAR = re.compile(r"(19|20)\d\d")
_FOOTER = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|```", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """A table's column names, and which rows lie above its data."""

    names: list[str]
    start: int  # the index of the table's first row
    present: bool  # whether that row holds the names, or is data already
    extra: int = 0  # how many rows below it only say more of the columns, such as their units

    @property
    def end(self) -> int:
        """The index of the first row of data."""
        return self.start + self.present + self.extra


def header_of(rows: list[list[str]], origin: str, notes: list[str], spaced: bool = False) -> Header:
    """`find_header`, with notes on what it found."""
    header = find_header(rows, spaced=spaced)
    if above := sum(map(any, rows[: header.start])):
        notes.append(f"Left out {counted(above, 'row')} above the table in {origin}.")
    if not header.present:
        notes.append(f"{origin} has no header, so its columns are {unnamed(1)} and so on.")
    if header.extra:
        extra = counted(header.extra, "row")
        notes.append(f"Left out {extra} of units or descriptions below the header of {origin}.")
    return header


def find_header(rows: list[list[str]], *, spaced: bool = False) -> Header:
    """The header of a table that starts somewhere in these rows, the first of which is not empty.

    `spaced` says that a space followed most separators, as it follows a comma in a sentence.
    """
    start = _start(rows)
    if _is_one_column(rows, start, spaced=spaced):
        rows = [[", ".join(filter(None, row))] for row in rows]
        start = _start(rows)
    first, below = rows[start], [row for row in rows[start + 1 :] if any(row)]
    present = not is_data(first, below)
    cells = first if present else [""] * max(map(len, rows[start:]))
    chosen: list[str] = []
    for number, cell in enumerate(cells, 1):
        chosen.append(names.unused(" ".join(cell.split()) or unnamed(number), chosen))
    return Header(chosen, start, present, _extra_rows(rows[start + 1 :]) if present else 0)


def unnamed(number: int) -> str:
    """The name of a column that has none."""
    return f"column_{number}"


def is_footer(row: Sequence[str | None]) -> bool:
    """Whether a table's last row only sums or closes the rows above it."""
    first, *others = [cell for cell in row if cell]
    return bool(_FOOTER.fullmatch(first)) and all(map(_FIGURE.fullmatch, others))


def _is_one_column(rows: list[list[str]], start: int, *, spaced: bool) -> bool:
    """Whether what looked like separators is the punctuation of texts saved without quotes."""
    if len(rows[start]) > 1 and _usual(rows[start]):
        return False
    lengths = Counter(len(row) for row in rows[start:] if any(row))
    ragged = max(lengths.values()) < 0.8 * lengths.total()
    single = [row for row in rows if any(row) and len(row) == 1]
    return bool(single) and (ragged or (spaced and single[0] is rows[0] and _usual(rows[0]) > 0))


def _start(rows: list[list[str]]) -> int:
    """The first row that is not a title, an export's details or headings over the names."""
    typical = median_high(_filled(row) for row in rows if any(row))
    start = next(
        index
        for index, row in enumerate(rows)
        if 2 * _filled(row) > typical or (len(row) >= typical and _names_in(row))
    )
    # What lies above a table can be wide too. It gives way only to a row of usual names.
    widest, usual = _filled(rows[start]), _names_in(rows[start])
    for index, row in enumerate(
        rows[start + 1 : min(start + _LONGEST_PREAMBLE, len(rows) - 1)], start + 1
    ):
        set_apart = not any(rows[index - 1]) and widest <= 2
        if _filled(row) > widest and _names_in(row) > (0 if set_apart else usual):
            return index
        if set_apart and _names_in(row) > max(usual, _filled(row) / 2):
            return index
        widest = max(widest, _filled(row))
    return start


def _extra_rows(rows: list[list[str]]) -> int:
    """Survey tools put each question, and a code or a kind of answer, below its column's name."""
    for count in (2, 1):
        if len(rows) > count + 2 and all(_describes(row, rows[count:]) for row in rows[:count]):
            return count
    return int(_are_units(rows))


def _describes(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row has words, each time others, above all of several columns of figures."""
    cells = [cell for index, cell in enumerate(row) if _holds_figures(below, index)]
    worded = {cell for cell in cells if re.search(r"[^\W\d]{4}", cell)}
    return len(worded) == len(cells) > 2 or "Open-Ended Response" in row


def _holds_figures(rows: list[list[str]], index: int) -> bool:
    column = [row[index] for row in rows if index < len(row) and row[index]]
    return bool(column) and all(map(_FIGURE.fullmatch, column))


def _are_units(rows: list[list[str]]) -> bool:
    """Whether the first row has only short words, each above a column of figures."""
    first, *below = rows or [[]]
    # With no cell left empty for a text, the row may be a document.
    return (
        any(first)
        and not all(first)
        and all(
            len(cell) <= _LONGEST_UNIT
            and not re.search(r"\d", cell)
            and _holds_figures(below, index)
            for index, cell in enumerate(first)
            if cell
        )
    )


def _filled(row: list[str]) -> int:
    # A data frame's index is saved under an empty name.
    return sum(map(bool, row)) + (len(row) > 1 and not row[0] and bool(row[1]))


def _names_in(row: list[str]) -> int:
    """The usual names in a row that could be a header. Beside a figure, "comment" is a value."""
    return 0 if any(map(_FIGURE.fullmatch, row)) else _usual(row)


def _usual(row: list[str]) -> int:
    return sum(len(cell) < 20 and names.is_known(cell) for cell in row)


def is_data(first: list[str], below: list[list[str]]) -> bool:
    """Whether the first row is like those below it, so that the table has no header."""
    # "question" is a usual name, but a value if other rows have it in that column too.
    cells = {pair for row in below if row != first for pair in enumerate(row)}
    if _usual([cell for index, cell in enumerate(first) if (index, cell) not in cells]):
        return False
    votes = 0
    for index, cell in enumerate(first):
        column = Counter(row[index] for row in below if index < len(row) and row[index])
        if cell and column and all(map(_FIGURE.fullmatch, column)):
            only_year = _YEAR.fullmatch(cell) and not any(map(_YEAR.fullmatch, column))
            if only_year or not _FIGURE.fullmatch(cell):
                return False
            votes += 1
        # A survey's questions are long too, but they ask.
        is_sentence = cell.endswith((".", "!", "。")) or len(cell.split()) > 4
        votes += cell in column or (is_sentence and "?" not in cell and not cell.endswith(":"))
    return 3 * votes >= len(first) > 0
