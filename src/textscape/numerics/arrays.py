"""Names for the array types that kernels take: one dtype each keeps compiling short."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Hashes = NDArray[np.uint64]
Ids = NDArray[np.int32]
# Positions in arrays that may pass 2**31 entries, and row numbers.
Offsets = NDArray[np.int64]


def offsets_of(lengths: NDArray[np.integer] | Bools) -> Offsets:
    """Where each of a row of runs starts, and then where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> Offsets:
    """`arange(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1, in place. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= np.maximum(lengths, np.float32(1e-12))[:, None]
    return vectors
