"""Holds what was read, so that whole columns are judged before the first batch is handed on."""

import tempfile
import weakref
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import IO

import polars as pl

from textscape.errors import TextscapeError
from textscape.sources.batch import Batch, frame_of

MEMORY_BYTES = 128_000_000


class Spool:
    """Keeps batches in memory at first, and then in a temporary file that has no name."""

    def __init__(self) -> None:
        self.rows = 0
        self._bytes = 0.0
        self._file: IO[bytes] | None = None
        # Each batch, with the offset and size in the file of each column that it has put there.
        self._batches: list[tuple[Batch, dict[str, tuple[int, int]]]] = []

    def add(self, batch: Batch) -> None:
        """Keeps the batch. Every batch is added before any is read."""
        self.rows += batch.frame.height
        self._bytes += batch.frame.estimated_size()
        spans = {}
        if self._bytes > MEMORY_BYTES:
            spans = {column.name: self._write(column) for column in batch.frame}
            batch = replace(batch, frame=pl.DataFrame(height=batch.frame.height))
        self._batches.append((batch, spans))

    def batches(self, wanted: Collection[str]) -> Iterator[Batch]:
        """Every batch, with just these columns. One that a batch lacks is all null."""
        for batch, spans in self._batches:
            held, height = batch.frame, batch.frame.height
            columns = [
                self._read(*spans[name])
                if name in spans
                else held[name]
                if name in held
                else pl.Series(name).extend_constant(None, height)
                for name in wanted
            ]
            yield replace(batch, frame=frame_of(columns, height))

    def _write(self, column: pl.Series) -> tuple[int, int]:
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            start = self._file.seek(0, 2)
            column.to_frame().write_ipc_stream(self._file)
            return start, self._file.seek(0, 2) - start
        except (OSError, pl.exceptions.PolarsError) as error:
            raise TextscapeError(
                f"Cannot keep the documents in {tempfile.gettempdir()} while reading: {error}. "
                "Free some space, or set TMPDIR to a folder on a larger disk."
            ) from None

    def _read(self, start: int, size: int) -> pl.Series:
        assert self._file
        self._file.seek(start)
        return pl.read_ipc_stream(self._file.read(size)).to_series()
