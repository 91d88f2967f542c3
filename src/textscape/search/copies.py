"""Folding copies and near-copies together in results, by their sketches."""

from collections.abc import Sequence

import numpy as np

from textscape.numerics.arrays import Bools, Bytes, Floats, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.search.addresses import array_at, table_of
from textscape.search.index import Index
from textscape.search.sketches import SKETCH_BYTES

# Results fold when so many bytes of their sketches agree, which is a similarity of about 0.9.
_FOLDED = 58
CROWDED = -2


class Copies:
    def __init__(self, indexes: Sequence[Index]) -> None:
        starts = offsets_of(np.array([index.size for index in indexes])).tolist()
        self._segments = list(zip([index.sketches for index in indexes], starts, strict=False))
        self._table = table_of(self._segments)

    def fold(self, rows: Offsets, scores: Floats, count: int) -> None:
        """In each line of rows, bring forward the first `count` that copy no earlier one.

        The lines are changed in place. Places left over hold -1, before and after. A line that was
        full and now has too few ends in CROWDED, since a deeper search may find more.
        """
        _fold(self._table, rows, scores, count)

    def of(self, rows: Offsets, among: Bools) -> list[Offsets]:
        """For each row, those of `among` that fold into it. One pass serves all the rows."""
        likely = among.copy()
        _keep_likely(self._table, rows, np.zeros(1 << 16, np.uint8), likely)
        others, found = np.flatnonzero(likely), []
        for row in rows.tolist():
            pairs = np.stack([np.full_like(others, row), others], axis=1)
            self.fold(pairs, np.zeros(pairs.shape, np.float32), 2)
            found.append(others[pairs[:, 1] < 0])
        return found


@kernel
def _sketch_of(table: Offsets, row: int) -> int:
    """The address of a row's sketch."""
    segment, size = 0, len(table)
    while size > 1:
        half = size >> 1
        segment, size = segment + half * (table[segment + half, 1] <= row), size - half
    return table[segment, 0] + (row - table[segment, 1]) * SKETCH_BYTES


@kernel
def _are_copies(one: int, other: int) -> bool:
    """Of the sketches at two addresses. A document with no words copies none."""
    same = filled = np.uint8(0)
    for lane in range(SKETCH_BYTES):
        same = np.uint8(same + (array_at(one, np.uint8)[lane] == array_at(other, np.uint8)[lane]))
    if same < _FOLDED:
        return False
    for lane in range(SKETCH_BYTES):
        filled = np.uint8(filled | array_at(one, np.uint8)[lane])
    return bool(filled)


@kernel
def _keep_likely(table: Offsets, rows: Offsets, seen: Bytes, likely: Bools) -> None:
    """Copies differ in at most six bytes, so they share two of any eight pairs of bytes."""
    for row in rows:
        for pair in range(8):
            seen[array_at(_sketch_of(table, row), np.uint16)[pair]] |= 1 << pair
    for row in range(len(likely)):
        if likely[row]:
            pairs, shared = array_at(_sketch_of(table, row), np.uint16), 0
            for pair in range(8):
                shared |= seen[pairs[pair]] & 1 << pair
            likely[row] = shared & shared - 1 != 0


@kernel
def _fold(table: Offsets, rows: Offsets, scores: Floats, count: int) -> None:
    sketches = np.empty(rows.shape[1], np.int64)
    for line in range(len(rows)):
        kept = 0
        for place in range(rows.shape[1]):
            if kept == count or rows[line, place] < 0:
                break
            sketches[kept], earlier = _sketch_of(table, rows[line, place]), 0
            while earlier < kept and not _are_copies(sketches[kept], sketches[earlier]):
                earlier += 1
            if earlier == kept:
                rows[line, kept], scores[line, kept] = rows[line, place], scores[line, place]
                kept += 1
        crowded = kept < count and rows[line, -1] >= 0
        for place in range(kept, rows.shape[1]):
            rows[line, place] = CROWDED if crowded and place == rows.shape[1] - 1 else -1
