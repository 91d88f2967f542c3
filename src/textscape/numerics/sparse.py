"""A compressed-row matrix with the few operations that a build needs, on all cores.

SciPy's products run on one core, and importing them costs a build a tenth of a second.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Bools, Floats, Ids, Offsets, offsets_of, ranges
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks


class Sparse(NamedTuple):
    """Row i holds `values[offsets[i]:offsets[i + 1]]`, in the columns at the same places."""

    offsets: Offsets
    columns: Ids
    values: Floats
    width: int

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    def rows(self) -> Ids:
        """The row of each entry."""
        return np.repeat(np.arange(self.height, dtype=np.int32), np.diff(self.offsets))

    def take(self, rows: Offsets) -> "Sparse":
        """The given rows, in the given order."""
        lengths = np.diff(self.offsets)[rows]
        entries = ranges(self.offsets[rows], lengths)
        return Sparse(offsets_of(lengths), self.columns[entries], self.values[entries], self.width)

    def column_sizes(self) -> Offsets:
        """How many entries each column has."""
        return np.bincount(self.columns, minlength=self.width)

    def with_columns(self, wanted: Bools) -> "Sparse":
        """Only the wanted columns, numbered anew in their order."""
        kept = wanted.take(self.columns)
        columns = (np.cumsum(wanted, dtype=np.int32) - 1).take(self.columns[kept])
        return Sparse(offsets_of(kept)[self.offsets], columns, self.values[kept], int(wanted.sum()))

    def unit_rows(self) -> "Sparse":
        """Each row scaled to length 1."""
        values = self.values.astype(np.float32)
        _scale_rows(self.offsets, values)
        return self._replace(values=values)

    def sums_by(self, groups: Ids, count: int) -> Floats:
        """The sum of each group's rows, as a dense matrix."""
        sums = np.zeros((count, self.width), np.float32)
        _add_rows(self.offsets, self.columns, self.values, groups, sums)
        return sums

    def transposed(self) -> "Sparse":
        """Rows and columns swapped, with each new row's entries in rising order."""
        offsets = offsets_of(self.column_sizes())
        columns, values = np.empty_like(self.columns), np.empty_like(self.values)
        _transpose(self.offsets, self.columns, self.values, offsets.copy(), columns, values)
        return Sparse(offsets, columns, values, self.height)

    def times(self, dense: Floats) -> Floats:
        """The matrix product with a dense matrix."""
        dense = np.ascontiguousarray(dense, np.float32)
        product = np.zeros((self.height, dense.shape[1]), np.float32)

        def multiply(start: int, stop: int) -> None:
            offsets = self.offsets[start : stop + 1]
            _multiply(offsets, self.columns, self.values, dense, product[start:stop])

        in_chunks(multiply, self.height, 2048)
        return product


def stacked(parts: Sequence[Sparse]) -> Sparse:
    """Matrices of one width, one below the other."""
    return Sparse(
        offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
        np.concatenate([part.columns for part in parts]),
        np.concatenate([part.values for part in parts]),
        parts[0].width,
    )


def uniform_rows(columns: Ids, values: Floats, width: int) -> Sparse:
    """The matrix whose row i holds `values[i]` in `columns[i]`."""
    offsets = np.arange(len(columns) + 1, dtype=np.int64) * columns.shape[1]
    return Sparse(offsets, columns.ravel(), values.ravel(), width)


@kernel
def _add_rows(offsets: Offsets, columns: Ids, values: Floats, groups: Ids, sums: Floats) -> None:
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            sums[groups[row], columns[entry]] += values[entry]


@kernel
def _scale_rows(offsets: Offsets, values: Floats) -> None:
    for row in range(len(offsets) - 1):
        squares = 0.0
        for entry in range(offsets[row], offsets[row + 1]):
            squares += values[entry] * values[entry]
        length = np.float32(np.sqrt(squares))
        for entry in range(offsets[row], offsets[row + 1]):
            values[entry] /= length


@kernel
def _transpose(
    offsets: Offsets, columns: Ids, values: Floats, free: Offsets, rows: Ids, moved: Floats
) -> None:
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            place = free[columns[entry]]
            free[columns[entry]] = place + 1
            rows[place] = row
            moved[place] = values[entry]


@kernel
def _multiply(offsets: Offsets, columns: Ids, values: Floats, dense: Floats, out: Floats) -> None:
    for row in range(len(offsets) - 1):
        total, stop = out[row], offsets[row + 1]
        rest = stop - (stop - offsets[row]) % 4
        # Four rows at a time are fetched together, and the total is written a quarter as often.
        for at in range(offsets[row], rest, 4):
            a, b, c, d = values[at], values[at + 1], values[at + 2], values[at + 3]
            w, x, y, z = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
            for axis in range(len(total)):
                first = a * dense[w, axis] + b * dense[x, axis]
                total[axis] += first + c * dense[y, axis] + d * dense[z, axis]
        for entry in range(rest, stop):
            value, part = values[entry], dense[columns[entry]]
            for axis in range(len(total)):
                total[axis] += value * part[axis]
