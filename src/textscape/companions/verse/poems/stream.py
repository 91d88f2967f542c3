"""Posts as they come on a stream: one to a line, as plain text or as a JSON object."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedIOBase
from typing import Any

import polars as pl

from textscape.companions.verse.posts import posts_of
from textscape.errors import TextscapeError
from textscape.sources import ReadOptions, read

_BLOCK_BYTES = 1 << 20
_TEXTS = ("full_text", "text", "content", "body", "message", "title")


def read_stream(
    stream: BufferedIOBase, options: ReadOptions, author: str | None
) -> Iterator[pl.DataFrame]:
    """A batch of `posts_of` for whatever has arrived, without waiting for more."""
    return batches_of(arriving(stream, options), options, author)


def batches_of(
    arrivals: Iterable[list[dict[str, Any]]], options: ReadOptions, author: str | None
) -> Iterator[pl.DataFrame]:
    """A post may lack any field. Ids are places in the stream, which may well repeat a post."""
    row = 0
    for records in arrivals:
        if not (records := [record for record in records if str(record["text"] or "").strip()]):
            continue
        date = options.date if any(record.get(options.date or "") for record in records) else None
        date = date or (options.date and "none")
        chosen = replace(options, text=("text",), id="none", label="none", title="none", date=date)
        reading = read(records, chosen)
        for batch in reading.batches():
            posts = posts_of(batch, reading.columns, author, row, lenient=True)
            yield posts.with_columns(id=pl.col("row").cast(pl.String))
            row += batch.height


def arriving(stream: BufferedIOBase, options: ReadOptions) -> Iterator[list[dict[str, Any]]]:
    """Records, each with a `text`. A line that is no JSON object is itself the text."""
    rest = b""
    while True:
        block = stream.read1(_BLOCK_BYTES)
        whole, _, rest = (rest + block).rpartition(b"\n") if block else (rest, b"", b"")
        if len(rest) > _BLOCK_BYTES:
            raise TextscapeError("A line of the stream is over 1 MB. Send one post on each line.")
        lines = whole.decode(options.encoding or "utf-8-sig", "replace").replace("\r", "\n")
        if records := [_record(line, options) for line in lines.split("\n") if line.strip()]:
            yield records
        if not block:
            return


def _record(line: str, options: ReadOptions) -> dict[str, Any]:
    if line.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            record = json.loads(line)
            texts = [record[name] for name in options.text or _TEXTS if record.get(name)]
            return record | {"text": "\n\n".join(map(str, texts if options.text else texts[:1]))}
    return {"text": line}
