"""Every document's vector, in a byte a dimension, and its cosine with any other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Floats, Offsets, offsets_of
from textscape.numerics.kernel import kernel


class Vectors(NamedTuple):
    """A segment's vectors: `codes[i] * scales[i]` has length 1, or 0 if nothing is known of i."""

    codes: NDArray[np.int8]
    scales: Floats

    def unpacked(self, places: Offsets | slice = slice(None)) -> Floats:
        return self.codes[places] * self.scales[places, None]


def packed(vectors: Floats) -> Vectors:
    """The vectors' directions. Cosines change by about 0.001."""
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1)).clip(min=1e-30)
    steps = vectors * (127 / largest)[:, None]
    np.rint(steps, out=steps)
    lengths = np.sqrt(np.einsum("ij,ij->i", steps, steps))
    return Vectors(steps.astype(np.int8), ((lengths > 0) / lengths.clip(min=1)).astype(np.float32))


class VectorSpace:
    """The vectors of all segments, by row."""

    def __init__(self, segments: Sequence[Vectors]) -> None:
        self.segments = segments
        self.dimensions = segments[0].codes.shape[1]
        self._starts = offsets_of(np.array([len(segment.scales) for segment in segments]))

    def take(self, rows: Offsets) -> Floats:
        """The rows' unit vectors. A document with no known word has zeros."""
        vectors = np.empty((len(rows), self.dimensions), np.float32)
        homes = np.searchsorted(self._starts, rows, side="right") - 1
        for home in np.unique(homes).tolist():
            own = homes == home
            vectors[own] = self.segments[home].unpacked(rows[own] - self._starts[home])
        return vectors

    def cosines(self, vector: Floats, within: Bools | None = None) -> Floats:
        """By row, the dot product with one vector, or 0 outside `within`."""
        vector, products = vector.astype(np.float32), np.zeros(self._starts[-1], np.float32)
        wanted = np.ones(len(products), np.bool_) if within is None else within
        for segment, start in zip(self.segments, self._starts.tolist(), strict=False):
            _dot(*segment, vector, wanted[start:], products[start:])
        return products


@kernel
def _dot(
    codes: NDArray[np.int8], scales: Floats, vector: Floats, wanted: Bools, products: Floats
) -> None:
    for row in range(len(scales)):
        if not wanted[row]:
            continue
        total, own = np.float32(0), codes[row]
        for axis in range(len(own)):
            total += np.float32(own[axis]) * vector[axis]
        products[row] = total * scales[row]
