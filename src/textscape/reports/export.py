"""A collection as a table, and that table as a file."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from textscape.columns import DATE, ID
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.workbook import write_workbook
from textscape.results import NO_TEXT, NO_TEXT_NAME
from textscape.sources.names import unused
from textscape.store.disk import replacing

# What makes a spreadsheet run a cell, by OWASP's list. A plain signed number is harmless.
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_NUMBER = r"^[+-]\d+([.,]\d+)?$"


def table_of(
    contents: Contents, atlas: Atlas, k: int | None, selected: Bools, more: Sequence[pl.Series]
) -> pl.LazyFrame:
    """The user's columns, then `id`, `cluster`, `cluster_name`, `x`, `y` and any `more`.

    Where the user has a column of such a name, theirs keeps it and ours starts with `textscape_`.
    """
    cut = atlas.cut(k)
    names = {each.node.id: each.name.name for each in cut} | {NO_TEXT: NO_TEXT_NAME}
    clusters = pl.Series(atlas.members([each.node for each in cut]))
    x, y = contents.placement.xy.T
    ours = pl.DataFrame(
        {"cluster": clusters, "cluster_name": clusters.replace_strict(names), "x": x, "y": y}
    ).hstack([*more])
    theirs = [name for name in contents.schema if name not in (ID, DATE)]
    # An id column that is called "id" is not repeated.
    taken = [name for name in theirs if not name == "id" == contents.manifest.columns.id]

    def free(name: str) -> str:
        return unused(f"textscape_{name}", taken) if name in taken else name

    parts = [
        scan.with_columns(pl.col(ID).alias(free("id")), *ours.rename(free)[start:stop])
        .filter(pl.Series(selected[start:stop]))
        .drop(ID, DATE)
        for scan, start, stop in zip(
            contents.scans(), contents.starts, contents.starts[1:], strict=False
        )
    ]
    return pl.concat(parts)


def save_table(table: pl.LazyFrame, path: Path) -> None:
    """Write in the format that the extension names. The file appears whole or not at all."""
    check_format(path)
    with replacing(path) as staged:
        _WRITERS[path.suffix.lower()](table, staged)


def check_format(path: Path, *others: str) -> None:
    """Refuse a name that ends neither as a table's does nor in one of the `others`."""
    *endings, last = *_WRITERS, *others
    if path.suffix.lower() not in (*endings, last):
        raise TextscapeError(
            f'Cannot tell a format from "{path.name}". End the name in '
            f"{', '.join(endings)} or {last}."
        )


def for_spreadsheets(table: pl.LazyFrame) -> pl.LazyFrame:
    """Flat cells, with a quote before any text that a spreadsheet would run as a formula."""
    table = _flat_table(table)
    schema = table.collect_schema()
    header = pl.DataFrame({"name": schema.names()}).select(_inert(pl.col("name"))).to_series()
    table = table.with_columns(_inert(pl.col(pl.String)).name.keep())
    return table.rename(dict(zip(schema, header, strict=True)))


def _flat_table(table: pl.LazyFrame) -> pl.LazyFrame:
    table = _without_bytes(table)
    return table.select(_flat(pl.col(name), it) for name, it in table.collect_schema().items())


def _flat(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_nested() or dtype == pl.Duration:
        return column.map_batches(_as_json, pl.String, is_elementwise=True)
    return column.cast(pl.String) if dtype in (pl.Categorical, pl.Enum) else column


def _as_json(cells: pl.Series) -> pl.Series:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    return pl.Series(
        [None if cell is None else encode(cell) for cell in cells.to_list()], dtype=pl.String
    )


def _inert(text: pl.Expr) -> pl.Expr:
    runs = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
    return pl.when(runs).then(text.str.replace("^", "'")).otherwise(text)


def _write_json_lines(table: pl.LazyFrame, path: Path) -> None:
    _without_bytes(table).sink_ndjson(path)


def _without_bytes(table: pl.LazyFrame) -> pl.LazyFrame:
    """Bytes become Base64, in lists too."""
    return table.select(_base64(pl.col(name), it) for name, it in table.collect_schema().items())


def _base64(column: pl.Expr, dtype: object) -> pl.Expr:
    if "Binary" not in repr(dtype):
        return column
    if isinstance(dtype, pl.List | pl.Array):
        items = column.arr.to_list() if isinstance(dtype, pl.Array) else column
        return items.list.eval(_base64(pl.element(), dtype.inner))
    return column.bin.encode("base64")


_WRITERS: dict[str, Callable[[pl.LazyFrame, Path], None]] = {
    ".csv": lambda table, path: for_spreadsheets(table).sink_csv(path),
    ".tsv": lambda table, path: for_spreadsheets(table).sink_csv(path, separator="\t"),
    ".xlsx": lambda table, path: write_workbook(_flat_table(table).collect(), path),
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".parquet": lambda table, path: table.sink_parquet(path),
}
