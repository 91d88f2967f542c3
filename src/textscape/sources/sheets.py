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
            rows = _rows(python_calamine.CalamineWorkbook.from_filelike(file), path, options, notes)
    except (python_calamine.CalamineError, zipfile.BadZipFile, OSError) as error:
        raise TextscapeError(
            f"{path} cannot be read as a workbook: {error}. Save it again, without a password."
        ) from None
    texts = [[_text(cell) for cell in row] for row in rows]
    if (top := next((index for index, row in enumerate(texts) if any(row)), None)) is None:
        return
    header = header_of(texts[top : top + SAMPLE_ROWS], str(path), notes)
    top += header.start + header.present
    frame = pl.DataFrame(texts[top:], dict.fromkeys(header.names, pl.String), orient="row")
    lines = pl.int_range(top + 1, len(rows) + 1, eager=True)
    table = replace(tidied(frame, lines, header, str(path)), unit="row")
    for whole in without_footer([table], header, notes):
        kept = [rows[line - 1] for line in whole.places[: whole.frame.height]]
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


def _rows(book: Any, path: Path, options: ReadOptions, notes: list[str]) -> list[list[Any]]:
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
        return sheet_named(name).to_python(skip_empty_area=False)
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    filled = [sheet for sheet in map(sheet_named, shown) if sheet.height]
    if not filled:
        return []
    # The first sheet may be only a cover, or a few notes.
    most = max(sheet.height * sheet.width for sheet in filled)
    chosen = next(sheet for sheet in filled if 3 * sheet.height * sheet.width > most)
    if others := ", ".join(sheet.name for sheet in filled if sheet is not chosen):
        notes.append(f'Read the sheet "{chosen.name}" of {path}. --sheet gives another: {others}.')
    return chosen.to_python(skip_empty_area=False)


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell).replace("\r\n", "\n").strip()


def _holds_fractions(cells: list[Any]) -> bool:
    numbers = all(type(cell) in (int, float) or cell == "" for cell in cells)
    return numbers and any(cell != "" and cell % 1 for cell in cells)
