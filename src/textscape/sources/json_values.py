"""Reads a file that is one JSON value: an array, a saved data frame or an API's reply."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from textscape.errors import TextscapeError
from textscape.sources import names
from textscape.sources.batch import Batch
from textscape.sources.decoding import start_of, whole_text
from textscape.sources.header import SAMPLE_ROWS, is_data, unnamed
from textscape.sources.json_lines import plain_json, read_json_lines, refuse_deep_nesting
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions

_USUAL = ("results", "data", "items", "articles", "hits", "docs", "records", "children", "value")
_MOST_FIELDS = 30  # of one document. Past that, an object of texts holds a document a key.
_DIGIT = re.compile(r"\d")


def read_json(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """The records of a JSON or JSON Lines file, whichever its first lines show it to be."""
    start = start_of(path, options.encoding).lstrip()
    if not start.startswith((b"{", b"[")):
        start = plain_json(start.decode(errors="replace")).lstrip().encode()
    one_a_line = re.match(rb"\{.*\},?[ \t\r]*[\r\n]\s*[^\s,\]}]", start)
    named_lines = {".jsonl", ".ndjson"} & set(map(str.lower, path.suffixes))
    by_line = one_a_line or (named_lines and not re.match(rb"\[|\{\s*\n", start))
    if not start or (by_line and not records_path(options)):
        yield from read_json_lines(path, options, notes)
        return
    values = parse(whole_text(path, options.encoding, notes), str(path))
    where = records_path(options) or find_records(values[0])
    if where and not records_path(options) and (note := f"Read the list {where}.") not in notes:
        notes.append(note)
    if len(values) > 1 and all(map(_is_row, values)):
        values = [values]
    records = [record for value in values for record in records_of(value, where, str(path))]
    yield from batches_of_records(records, str(path), unit="item")


def parse(text: str, origin: str) -> list[Any]:
    """The values in a text: one, or several where replies were appended to one file."""
    refuse_deep_nesting(text.encode(), origin)
    try:
        with suppress(ValueError):
            return _values(text)
        return _values(plain_json(text))
    except ValueError as error:
        raise TextscapeError(
            f"{origin} line {getattr(error, 'lineno', 1)} is not valid JSON "
            f"({getattr(error, 'msg', error)}). If the file was cut short, copy it again."
        ) from None


def _values(text: str) -> list[Any]:
    decoder, space = json.JSONDecoder(strict=False), re.compile(r"\s*")
    values, at = list[Any](), 0
    while (at := space.match(text, at).end()) < len(text) or not values:  # type: ignore[union-attr]
        value, at = decoder.raw_decode(text, at)
        values.append(value)
    return values


def records_path(options: ReadOptions) -> str:
    """Where the user says that the records are, by --records or in a column's full name."""
    spelled = (name.rpartition("[].")[0] for name in options.text)
    return (options.records or next(filter(None, spelled), "")).replace("[]", "")


def find_records(value: Any) -> str:
    """The dotted path of the list that a reply wraps, or "" if it wraps none."""
    if isinstance(value, list):  # of replies, if each has its records under a usual name
        inner = find_records(value[0]) if value and isinstance(value[0], dict) else ""
        wraps = inner.rpartition(".")[2] == "results" and inner != "results"
        return inner if wraps else ""
    if not isinstance(value, dict) or isinstance(value.get("text"), str):
        return ""
    lists = dict(_lists(value, ""))
    sizes = {path: len(str(items)) for path, items in lists.items()}
    usual = [path for path in lists if path.rpartition(".")[2].lower() in _USUAL]
    # A document's own list of tags or authors is neither most of it nor under a usual name.
    whole = len(str(value))
    large = [path for path in lists if 2 * sizes[path] > whole]
    return max(large or usual, key=sizes.__getitem__, default="")


def records_of(value: Any, path: str, origin: str) -> list[dict[str, Any]]:
    """The records at a path, which may lead through lists."""
    found = [value]
    for key in filter(None, path.split(".")):
        holders = [item for each in found for item in (each if isinstance(each, list) else [each])]
        found = [each[key] for each in holders if isinstance(each, dict) and key in each]
        if holders and not found:
            likely = find_records(value)
            raise TextscapeError(
                f"{origin} has nothing under {path}. "
                + (f"Try --records {likely}." if likely else "Name the list with --records.")
            )
    items = [item for each in found if each is not None for item in _items(each)]
    return [item if isinstance(item, dict) else {"text": item} for item in items]


def _lists(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if "." not in key:
                yield from _lists(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and _all(value, dict):
        yield path, value
    elif path == "values" and isinstance(value, list) and all(map(_is_row, value)):
        yield path, value  # as Google Sheets replies


def _items(value: Any) -> list[Any]:
    """A list's items, or the rows of a table in one of the shapes that pandas saves."""
    if isinstance(value, list) and value and all(map(_is_row, value)):
        return _rows(value)
    if not isinstance(value, dict) or not value:
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if {"columns", "data"} <= value.keys() <= {"columns", "data", "index"}:
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    even = all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts)
    if len(parts) > 1 and not any(map(names.is_known, value)):  # so the keys may be no columns
        if _all(parts, str) and (len(parts) > _MOST_FIELDS or all(map(_DIGIT.search, value))):
            return [{"id": key, "text": text} for key, text in value.items()]
        strings = _all(parts, list) and all(_all(part, str) for part in parts)
        if strings and (not even or all(map(_are_sentences, parts))):
            return [{"label": key, "text": text} for key, part in value.items() for text in part]
    if even:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if _all(parts, dict):
        if all(part.keys() == parts[0].keys() for part in parts) and all(
            map(str.isdigit, parts[0])
        ):
            return [{name: column[row] for name, column in value.items()} for row in parts[0]]
        if len(parts) > 1 and parts[0].keys() & parts[1].keys():
            return [{"key" if "id" in part else "id": key, **part} for key, part in value.items()]
    return [value]


def _rows(rows: list[list[Any]]) -> list[dict[str, Any]]:
    """Rows of cells, of which the first is the header if it has a usual name."""
    first, *below = ([str(cell) for cell in row] for row in rows[:SAMPLE_ROWS])
    named = _all(rows[0], str) and any(map(names.is_known, first)) and not is_data(first, below)
    columns: list[str] = []
    for cell in rows[0] if named else []:
        columns.append(names.unused(cell, columns))
    columns += map(unnamed, range(len(columns) + 1, max(map(len, rows)) + 1))
    return [dict(zip(columns, row, strict=False)) for row in rows[named:]]


def _are_sentences(texts: list[str]) -> bool:
    return sum(text.count(" ") for text in texts) >= 2 * len(texts)


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(cell, dict | list) for cell in value)


def _all(values: list[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)
