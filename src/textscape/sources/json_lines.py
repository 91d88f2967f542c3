"""Reads JSON Lines: with Polars, after Python has mended or blamed any line that Polars refuses."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.errors import TextscapeError
from textscape.sources.batch import MAX_NESTING, Batch
from textscape.sources.decoding import Block, blocks
from textscape.sources.memory import frame_of_records
from textscape.sources.options import ReadOptions
from textscape.sources.threads import in_order

_LINES_FOR_KEYS = 200
_COMMENT = r"(?://|```|#).*|/\*(?s:.*?)\*/"
# Joining files leaves their byte-order marks at the starts of lines.
_LOOSE = re.compile(
    rf'("(?:[^"\\]++|\\.)*+"?)|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}])|\ufeff'
    r"|\A(?:(?:var|let|const) )?[\w.]+ *=|;\s*\Z"
)
_STRING = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"')


def read_json_lines(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """One row for each line that is not blank, with every key that any line has."""
    return in_order(_batch, blocks(path, options.encoding, notes))


def _batch(block: Block) -> Batch:
    codes, origin = block.codes, str(block.path)
    # One search finds ":", "[" and "{", among a few other bytes.
    marks = np.flatnonzero(codes & 0x9E == 0x1A)
    _check_nesting(block, marks[codes[marks] | 0x20 == ord("{")])
    frame = _parse(block.data, _most_values(codes, marks[codes[marks] == ord(":")]))
    if frame is not None and frame.height == len(block.ends):
        return Batch(frame, origin, range(block.line, block.line + frame.height))
    lines = enumerate(block.text().split("\n"), block.line)
    filled = {number: line for number, line in lines if line.strip()}
    if frame is None or frame.height != len(filled):
        records = {number: _record(block.path, number, line) for number, line in filled.items()}
        kept = {number: record for number, record in records.items() if record is not None}
        return Batch(frame_of_records(list(kept.values())), origin, list(kept))
    return Batch(frame, origin, list(filled))


def _parse(data: bytes, most_values: int) -> pl.DataFrame | None:
    """Taking keys from every line doubles the time, so it waits until a value is missed."""
    for lines in (_LINES_FOR_KEYS, None):
        with suppress(pl.exceptions.PolarsError):
            frame = pl.read_ndjson(data, infer_schema_length=lines)
            if not lines or sum(map(_values, frame)) == most_values:
                # Polars turns the first half of a surrogate pair, when alone, into a NUL.
                nuls = frame.select(pl.col(pl.String).str.contains("\0", literal=True).any())
                return None if any(column.item() for column in nuls) else frame
    return None


def _most_values(codes: NDArray[np.uint8], colons: NDArray[np.intp]) -> int:
    """How many colons may stand between a key and a value other than null. It is never too few."""
    third, second, before, after, next_after = (
        codes.take(colons + step, mode="clip") for step in (-3, -2, -1, 1, 2)
    )
    closed = (before == ord('"')) & ((second != ord("\\")) | (third == ord("\\")))
    spaced = (before <= ord(" ")) & ((second <= ord(" ")) | (second == ord('"')))
    null = np.where(after == ord(" "), next_after, after) == ord("n")
    return int(np.count_nonzero((closed | spaced) & ~null))


def _values(column: pl.Series) -> float:
    """How many keys, at any depth, gave the column a value other than null. NaN if in doubt."""
    count: float = len(column) - column.null_count()
    while column.dtype == pl.List:
        if column.dtype == pl.List(pl.Null) and column.list.len().sum():
            return math.nan  # After lists that were all empty, Polars reads any item as null.
        column = column.explode()
    if isinstance(column.dtype, pl.Struct) and column.dtype.fields:
        count += sum(map(_values, column.drop_nulls().struct.unnest()))
    return count


def _record(path: Path, number: int, line: str) -> dict[str, Any] | None:
    """None for a line that holds only a comment or a code fence."""
    try:
        try:
            record = json.loads(line, strict=False)
        except ValueError:
            if not (plain := plain_json(line).strip().removesuffix(",")):
                return None
            record = json.loads(plain, strict=False)
    except ValueError as error:
        found = f"is not valid JSON ({getattr(error, 'msg', error)})"
    else:
        if isinstance(record, dict | str):
            return record if isinstance(record, dict) else {"text": record}
        found = "is not a JSON object"
    if line.lstrip().startswith("["):
        found = "starts a JSON array"
    raise TextscapeError(
        f"{path} line {number} {found}: {line[:60].strip()!r}. Give each document one line, "
        'as in {"text": "..."}.'
    )


def plain_json(text: str) -> str:
    """Without comments, code fences, trailing commas or a script's `name =`. Lines stay put."""
    return _LOOSE.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def _check_nesting(block: Block, brackets: NDArray[np.intp]) -> None:
    """Refuses nesting that would overflow a parser's stack, given where brackets open."""
    ends = block.ends
    for index in np.flatnonzero(np.diff(np.searchsorted(brackets, ends), prepend=0) > MAX_NESTING):
        line = block.data[ends[index - 1] if index else 0 : ends[index]]
        refuse_deep_nesting(line, f"{block.path} line {block.line + index}")


def refuse_deep_nesting(data: bytes, place: str) -> None:
    """Refuses JSON whose brackets, outside its strings, go deeper than the limit."""
    bare = np.frombuffer(_STRING.sub(b"", data), np.uint8) | 0x20
    brackets = bare[(bare == ord("{")) | (bare == ord("}"))]
    if np.cumsum(np.where(brackets == ord("{"), 1, -1)).max(initial=0) > MAX_NESTING:
        raise TextscapeError(
            f"{place} is nested over {MAX_NESTING} levels deep, which is the limit. Flatten it or "
            "remove it."
        )
