"""Gives every document an id of its own."""

import numpy as np
import polars as pl

from textscape.columns import ID
from textscape.errors import TextscapeError, counted
from textscape.sources.table import Table, as_text


def ids_of(frame: pl.DataFrame, column: str | None, first_row: int) -> pl.Series:
    """The id column as text, or the row numbers. A row with no id in the column gets row-N."""
    given = as_text(frame[column]).str.strip_chars() if column else None
    if given is not None and given.ne("").all(ignore_nulls=False):
        return given.alias(ID)
    rows = pl.int_range(first_row, first_row + frame.height, eager=True).cast(pl.String)
    return (rows if given is None else given.replace("", None).fill_null("row-" + rows)).alias(ID)


def check_ids(table: Table, column: str, notes: list[str]) -> None:
    """Refuses an id that two rows have, holding only a hash of each id in memory."""
    hashes, row, missing = [], 0, 0
    for batch in table.batches([column]):
        hashes.append(ids_of(batch.frame, column, row).hash().to_numpy())
        row += batch.frame.height
        missing += batch.frame[column].null_count()
    if missing:
        notes.append(f'Gave ids such as row-7 to {counted(missing, "row")} with no "{column}".')
    ordered = np.sort(np.concatenate(hashes))
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if len(repeated):
        _blame(table, column, pl.Series(repeated))


def _blame(table: Table, column: str, hashes: pl.Series) -> None:
    """Returns only if the ids differ after all, and just their hashes were the same."""
    seen: dict[str, str] = {}
    row = 0
    for batch in table.batches([column]):
        ids = ids_of(batch.frame, column, row)
        row += batch.frame.height
        for index in ids.hash().is_in(hashes.implode()).arg_true():
            if (id := ids[index]) in seen:
                raise TextscapeError(
                    f'The id "{id}" is at both {seen[id]} and {batch.place(index)}. Each document '
                    "needs its own. Change one, name another column with --id, or number the rows "
                    "with --id none."
                )
            seen[id] = batch.place(index)
