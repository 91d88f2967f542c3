"""Reads what Python already holds: strings, dictionaries, and Polars or pandas data."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.sources import names
from textscape.sources.batch import Batch, frame_of, grouped, sliced

LINKS = pl.List(pl.Struct({"url": pl.String, "text": pl.String}))
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_memory(source: Any) -> Iterator[Batch]:
    """The source's rows. An iterator is consumed as it goes."""
    return numbered(_frames(source), "the input")


def numbered(frames: Iterable[pl.DataFrame], origin: str) -> Iterator[Batch]:
    """Batches of a source that has rows and no lines."""
    row = 1
    for frame in chain.from_iterable(map(sliced, frames)):
        yield Batch(frame, origin, range(row, row + frame.height), unit="row")
        row += frame.height


def batches_of_records(
    records: Iterable[Mapping[str, Any]],
    origin: str,
    unit: str,
    roles: Mapping[str, str] | None = None,
) -> Iterator[Batch]:
    """Batches of a source that gives one dictionary at a time."""
    row = 1
    for group in grouped(records, _size):
        frame = frame_of_records(group)
        if roles and frame.schema.get("links") == pl.List(pl.Null):
            frame = frame.cast({"links": LINKS})
        yield Batch(frame, origin, range(row, row := row + len(group)), unit, roles=roles or {})


def frame_of_records(records: Sequence[Mapping[Any, Any]]) -> pl.DataFrame:
    """A column for each key, with dotted names for nested keys. Mixed values become text."""
    rows = [dict(_flattened(record)) for record in records]
    keys = dict.fromkeys(chain.from_iterable(rows))
    columns = [_series(key, [row.get(key) for row in rows]) for key in keys]
    return frame_of(columns, len(rows))


def scrubbed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _frames(source: Any) -> Iterator[pl.DataFrame]:
    if isinstance(source, pl.LazyFrame):
        yield from source.collect_batches()
    elif isinstance(source, pl.DataFrame):
        yield source
    elif isinstance(source, pl.Series):
        yield source.to_frame(source.name or "text")
    elif hasattr(source, "iloc"):
        yield _from_pandas(source)
    elif isinstance(source, Mapping):
        yield _from_columns(source)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for group in grouped(map(_as_record, source), _size):
            yield frame_of_records(group)
    else:
        raise _unexpected(source)


def _from_pandas(data: Any) -> pl.DataFrame:
    """Converts by column, because Polars's own conversion needs PyArrow and unmixed columns."""
    frame = data if data.ndim == 2 else data.to_frame(data.name or "text")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns: list[pl.Series] = []
    for name, column in frame.items():
        name = names.unused(str(name), [other.name for other in columns])
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
            columns.append(pl.Series(name, column.to_numpy(), nan_to_null=True))
        else:
            values = column.astype(object).where(column.notna(), None).tolist()
            columns.append(_series(name, values))
    return pl.DataFrame(columns)


def _from_columns(columns: Mapping[Any, Any]) -> pl.DataFrame:
    lists = [v for v in columns.values() if hasattr(v, "__len__") and not isinstance(v, str)]
    if len(lists) < len(columns) or len(set(map(len, lists))) > 1:
        raise _unexpected(columns)
    return pl.DataFrame([_series(str(name), list(values)) for name, values in columns.items()])


def _as_record(item: Any) -> Mapping[Any, Any]:
    if isinstance(item, Mapping):
        return item
    if isinstance(item, str) or _plain(item) is None:
        return {"text": item}
    raise _unexpected(item)


def _size(record: Mapping[Any, Any]) -> int:
    return sum(len(value) for _, value in _flattened(record) if isinstance(value, str))


def _flattened(record: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield scrubbed(f"{prefix}{key}"), value


def _series(name: str, values: list[Any]) -> pl.Series:
    values = [_plain(value) for value in values]
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {int, float}:
        return pl.Series(name, values, pl.Float64, strict=False)
    if kinds == {str, list} and all(map(_is_runs, values)):
        return pl.Series(name, [_joined(value) for value in values], pl.String)
    if kinds == {list}:
        inner = list(chain.from_iterable(filter(None, values)))
        if not any(isinstance(item, dict | list | tuple | np.ndarray) for item in inner):
            return _regrouped(_series(name, inner), values)
        if all(isinstance(item, dict) and item and _is_flat(item) for item in inner):
            return _regrouped(frame_of_records(inner).to_struct(name), values)
    elif len(kinds) <= 1 and dict not in kinds:
        try:
            if (series := pl.Series(name, values)).dtype != pl.Object:
                return series
        except (TypeError, OverflowError, pl.exceptions.PolarsError):
            pass  # such as an integer of over 128 bits, or times in several zones
    return pl.Series(name, [_as_text(value) for value in values], pl.String)


def _is_runs(value: Any) -> bool:
    """Whether it is text, which may come in runs with their styles, as Telegram saves it."""
    runs = value if isinstance(value, list) else []
    return not runs or (
        any(isinstance(run, dict) for run in runs)
        and all(isinstance(run.get("text") if isinstance(run, dict) else run, str) for run in runs)
    )


def _joined(value: Any) -> str | None:
    if not isinstance(value, list):
        return value
    return scrubbed("".join(run if isinstance(run, str) else run["text"] for run in value))


def _is_flat(record: dict[Any, Any]) -> bool:
    return all(value is None or isinstance(value, str | int | float) for value in record.values())


def _regrouped(items: pl.Series, lists: list[list[Any] | None]) -> pl.Series:
    """The items in lists as long as these."""
    rest = iter(items.to_list())
    groups = [each and [next(rest) for _ in each] for each in lists]
    return pl.Series(items.name, groups, pl.List(items.dtype))


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return scrubbed(str(value))
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, float) and math.isnan(value):
        return None
    return list(value) if isinstance(value, tuple) else value


def _as_text(value: Any) -> str | None:
    if isinstance(value, list | dict | bool):
        return scrubbed(json.dumps(value, ensure_ascii=False, default=str))
    return None if value is None else str(value)


def _unexpected(found: Any) -> TextscapeError:
    return TextscapeError(
        f"Cannot read documents from the {type(found).__name__} {repr(found)[:60]}. Give a path, "
        "a list of Paths, a list of strings or of dictionaries, or a data frame."
    )
