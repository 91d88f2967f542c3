"""Reads sources as batches of documents."""

import hashlib
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from textscape.columns import DATE, ID, Columns
from textscape.sources.options import ReadOptions

Source = Any


class Reading:
    def __init__(self, frame: pl.DataFrame, options: ReadOptions) -> None:
        names = {name.lower().strip("_"): name for name in frame.columns}
        self.columns = Columns(
            options.text or (names.get("text") or names["title"],),
            options.title or (names.get("title") if "text" in names else None),
            options.id or names.get("id"),
            options.date or names.get("date"),
            options.label or names.get("label"),
        )
        self.notes: list[str] = []
        self.rows: int | None = frame.height
        self._frame = frame

    def batches(self) -> Iterator[pl.DataFrame]:
        ids = pl.col(self.columns.id) if self.columns.id else pl.int_range(pl.len())
        date = pl.col(self.columns.date) if self.columns.date else pl.lit(None)
        frame = self._frame.with_columns(
            ids.cast(pl.String).alias(ID),
            date.cast(pl.String).str.to_datetime(time_unit="us", strict=False).alias(DATE)
            if self.columns.date
            else date.cast(pl.Datetime("us")).alias(DATE),
        )
        if self.columns.id:
            frame = frame.with_columns(pl.col(self.columns.id).cast(pl.String))
        yield from frame.iter_slices(10_000)


def read(source: Source, options: ReadOptions) -> Reading:
    if isinstance(source, pl.DataFrame):
        return Reading(source, options)
    if paths := _paths(source):
        return Reading(pl.concat(map(_file, paths), how="diagonal_relaxed"), options)
    return Reading(pl.DataFrame({"text": list(source)}, {"text": pl.String}), options)


def signature(source: Source) -> str | None:
    facts = [(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in _paths(source)]
    return hashlib.sha256(repr(facts).encode()).hexdigest() if facts else None


def name_of(source: Source) -> str:
    return paths[0].name.split(".")[0] if (paths := _paths(source)) else "documents"


def _paths(source: Source) -> list[Path]:
    if isinstance(source, str | PathLike):
        return [Path(source)]
    return [p for p in source if isinstance(p, Path)] if isinstance(source, list | tuple) else []


def _file(path: Path) -> pl.DataFrame:
    if ".csv" in path.suffixes:
        return pl.read_csv(path, encoding="utf8-lossy")
    if ".parquet" in path.suffixes:
        return pl.read_parquet(path)
    return pl.read_ndjson(path, infer_schema_length=None)
