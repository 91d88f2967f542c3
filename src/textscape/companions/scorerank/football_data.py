"""football-data.co.uk's own files, which have a hundred columns and rows that outrun the header."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from textscape.sources.decoding import blocks
from textscape.sources.names import key
from textscape.sources.records import records


def read_as_published(path: Path, wanted: Collection[str]) -> pl.DataFrame | None:
    """The wanted columns as text, or None if the file is not laid out as the site has it.

    Typing every column, as `read_table` does, would take most of a backtest's time.
    """
    if path.suffix.lower() != ".csv" or not path.is_file():
        return None
    rows = (cells for _, cells in records(path, blocks(path, None, []), ",") if any(cells))
    header = next(rows, [])
    if header[:2] != ["Div", "Date"]:
        return None
    places = {name: header.index(name) for name in header if key(name) in wanted}
    referee = header.index("Referee") if "Referee" in header else len(header)
    table = []
    for cells in rows:
        if len(cells) > len(header) and "".join(cells[referee + 1 : referee + 2])[:1].isalpha():
            del cells[referee + 1]  # the rest of a name such as Dean, M
        if cells[:2] != header[:2]:
            cells += [""] * (len(header) - len(cells))
            table.append([cells[place] or None for place in places.values()])
    return pl.DataFrame(table, dict.fromkeys(places, pl.String), orient="row")
