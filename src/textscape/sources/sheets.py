"""Reads one sheet of an Excel or OpenDocument workbook."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources import names
from textscape.sources.archives import check_expansion
from textscape.sources.batch import Batch, sliced
from textscape.sources.header import SAMPLE_ROWS, header_of
from textscape.sources.options import ReadOptions
from textscape.sources.tidying import tidied, without_footer


def read_sheet(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The table on the sheet, found and cleaned as in a CSV file. Numbers stay numbers."""
    import python_calamine

    try:
        check_expansion(path)
        # Given a file and no name, it tells the format from the content.
        with path.open("rb") as file:
            book = python_calamine.CalamineWorkbook.from_filelike(file)
            numbers, rows = _filled(_sheet(book, path, options, notes))
    except (python_calamine.CalamineError, zipfile.BadZipFile, OSError) as error:
        advice = "Save it again, without a password."
        if "Cell limit" in str(error):
            advice = "Delete the stray cells far from the table, which Ctrl+End finds."
        raise TextscapeError(f"{path} cannot be read as a workbook: {error}. {advice}") from None
    texts = [[_text(cell) for cell in row] for row in rows]
    if (top := next((index for index, row in enumerate(texts) if any(row)), None)) is None:
        return
    header = header_of(texts[top : top + SAMPLE_ROWS], str(path), notes)
    top += header.end
    frame = pl.DataFrame(texts[top:], dict.fromkeys(header.names, pl.String), orient="row")
    lines = pl.Series(numbers[top:], dtype=pl.Int64)
    table = replace(tidied(frame, lines, header, str(path)), unit="row")
    by_number = dict(zip(numbers, rows, strict=True))
    for whole in without_footer([table], header, notes):
        kept = [by_number[line] for line in whole.places[: whole.frame.height]]
        # Judged as text, the number 1.234 could be taken for a thousand and more.
        frame = whole.frame.with_columns(
            pl.col(name).cast(pl.Float64)
            for index, name in enumerate(header.names)
            if name in whole.frame and _holds_fractions([row[index] for row in kept])
        )
        start = 0
        for part in sliced(frame):
            yield replace(whole, frame=part, places=whole.places[start : start + part.height])
            start += part.height


def _filled(sheet: Any) -> tuple[list[int], list[list[Any]]]:
    """The rows' numbers and cells, less the emptiness that a stray cell far away brings in.

    One empty row stands for a run of them, since a gap sets a title apart from its table.
    """
    numbers: list[int] = []
    rows: list[list[Any]] = []
    for number, row in enumerate(sheet.to_python(skip_empty_area=False) if sheet else (), 1):
        is_empty = row.count("") == len(row)
        if not is_empty or (rows and rows[-1]):
            used = (at for at in reversed(range(len(row))) if row[at] != "" and _text(row[at]))
            numbers.append(number)
            rows.append([] if is_empty else row[: next(used, -1) + 1])
    width = max(map(len, rows), default=0)
    return numbers, [row + [""] * (width - len(row)) for row in rows]


def _sheet(book: Any, path: Path, options: ReadOptions, notes: list[str]) -> Any:
    from python_calamine import SheetVisibleEnum

    sheet_named = partial(book.get_sheet_by_name, load_merged_cells=False)
    sheets: list[str] = book.sheet_names
    if options.sheet is not None:
        numbered = {str(number): name for number, name in enumerate(sheets, 1)}
        known = numbered | {names.key(name): name for name in sheets} | {n: n for n in sheets}
        asked = str(options.sheet)
        if not (name := known.get(asked) or known.get(names.key(asked))):
            raise TextscapeError(
                f'{path} has no sheet "{asked}". Its sheets are {", ".join(sheets)}. '
                "Give one of them to --sheet."
            )
        return sheet_named(name)
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    filled = [sheet for sheet in map(sheet_named, shown) if sheet.height]
    if not filled:
        return None
    # The first sheet may be only a cover, or a few notes.
    most = max(sheet.height * sheet.width for sheet in filled)
    chosen = next(sheet for sheet in filled if 3 * sheet.height * sheet.width > most)
    if others := ", ".join(sheet.name for sheet in filled if sheet is not chosen):
        notes.append(f'Read the sheet "{chosen.name}" of {path}. --sheet gives another: {others}.')
    return chosen


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).replace("\r\n", "\n").strip()


def _holds_fractions(cells: list[Any]) -> bool:
    numbers = all(type(cell) in (int, float) or cell == "" for cell in cells)
    return numbers and any(cell != "" and cell % 1 for cell in cells)
