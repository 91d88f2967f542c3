"""Reads JSON Lines: with Polars, after Python has mended or blamed any line that Polars refuses."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.batch import MAX_NESTING, Batch
from textscape.sources.decoding import Block, blocks, decode
from textscape.sources.memory import frame_of_records
from textscape.sources.options import ReadOptions
from textscape.sources.threads import in_order

_STRING = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"')


def read_json_lines(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """One row for each line that is not blank, with every key that any line has."""
    return in_order(partial(_batch, path), blocks(path, options.encoding, notes))


def _batch(path: Path, block: Block) -> Batch:
    line_ends = _check_nesting(path, block)
    frame = _parse(block[1])
    if frame is not None and frame.height == line_ends:
        return Batch(frame, str(path), range(block[0], block[0] + line_ends))
    lines = enumerate(decode(path, block).split("\n"), block[0])
    filled = {number: line for number, line in lines if line.strip()}
    if frame is None or frame.height != len(filled):
        frame = frame_of_records([_record(path, *line) for line in filled.items()])
    return Batch(frame, str(path), list(filled))


def _parse(data: bytes) -> pl.DataFrame | None:
    try:
        frame = pl.read_ndjson(data, infer_schema_length=None)
    except pl.exceptions.PolarsError:
        return None
    # Polars turns the first half of a surrogate pair, when alone, into a NUL.
    strings = (column for column in frame if column.dtype == pl.String)
    return None if any(s.str.contains("\0", literal=True).any() for s in strings) else frame


def _record(path: Path, number: int, line: str) -> dict[str, Any]:
    try:
        # Joining files leaves their byte-order marks at the starts of lines.
        record = json.loads(line.lstrip("\ufeff"), strict=False)
    except ValueError as error:
        found = f"is not valid JSON ({getattr(error, 'msg', error)})"
    else:
        if isinstance(record, dict):
            return record
        found = "is not a JSON object"
    if line.lstrip().startswith("["):
        found = "starts a JSON array"
    raise TextscapeError(
        f"{path} line {number} {found}: {line[:60].strip()!r}. Give each document one line, "
        'as in {"text": "..."}.'
    )


def _check_nesting(path: Path, block: Block) -> int:
    """Refuses nesting that would overflow a parser's stack. Gives the number of lines."""
    first, data = block
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(codes == ord("\n"))
    opening = np.flatnonzero(codes | 0x20 == ord("{"))  # also "["
    brackets = np.diff(np.searchsorted(opening, ends), prepend=0)
    for index in np.flatnonzero(brackets > MAX_NESTING):
        line = data[ends[index - 1] if index else 0 : ends[index]]
        refuse_deep_nesting(line, f"{path} line {first + index}")
    return len(ends)


def refuse_deep_nesting(data: bytes, place: str) -> None:
    """Refuses JSON whose brackets, outside its strings, go deeper than the limit."""
    bare = np.frombuffer(_STRING.sub(b"", data), np.uint8) | 0x20
    brackets = bare[(bare == ord("{")) | (bare == ord("}"))]
    if np.cumsum(np.where(brackets == ord("{"), 1, -1)).max(initial=0) > MAX_NESTING:
        raise TextscapeError(
            f"{place} is nested over {MAX_NESTING} levels deep, which is the limit. Flatten it or "
            "remove it."
        )
