"""Many strings as two arrays, which can be stored, mapped from disk and given to kernels."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.numerics.arrays import Bytes, Offsets, offsets_of
from textscape.numerics.kernel import kernel


class Strings(NamedTuple):
    """String i is `utf8[offsets[i]:offsets[i + 1] - 1]`; a line end follows each."""

    utf8: Bytes
    offsets: Offsets

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def at(self, place: int) -> str:
        return str(self.utf8.data[self.offsets[place] : self.offsets[place + 1] - 1], "utf-8")

    def find(self, string: str) -> int:
        """The string's place, or -1. The strings must be sorted."""
        place = bisect_left(range(self.size), string, key=self.at)
        return place if place < self.size and self.at(place) == string else -1

    def series(self) -> pl.Series:
        """All the strings. None of them may hold a line end."""
        lines = pl.Series([self.utf8.tobytes()]).cast(pl.String).str.split("\n")
        return lines.item().head(self.size)


def strings_of(series: pl.Series) -> Strings:
    lines = series.cast(pl.String) + "\n"
    utf8 = np.frombuffer(lines.str.join("").cast(pl.Binary).item(), np.uint8)
    return Strings(utf8, offsets_of(lines.str.len_bytes().to_numpy()))


def cut_out(utf8: Bytes, starts: Offsets, ends: Offsets) -> Strings:
    """The given stretches of a buffer."""
    offsets = offsets_of(ends - starts + 1)
    lines = np.full(offsets[-1], ord("\n"), np.uint8)
    _copy(utf8, starts, offsets, lines)
    return Strings(lines, offsets)


@kernel
def _copy(utf8: Bytes, starts: Offsets, offsets: Offsets, lines: Bytes) -> None:
    for string in range(len(starts)):
        for step in range(offsets[string + 1] - offsets[string] - 1):
            lines[np.uint64(offsets[string] + step)] = utf8[np.uint64(starts[string] + step)]
