"""Fingerprints of 64 bytes from unit vectors, and each document's most used term."""

import numpy as np

from textscape.clusters.prototypes import BYTES
from textscape.numerics.arrays import Bytes, Floats, Hashes, Ids, unit_rows
from textscape.numerics.sparse import Sparse
from textscape.numerics.svd import principal_axes

# A coordinate of a unit vector has a deviation of 1/8, so a byte spans four of those each way.
_STEPS = 255


def projection_of(vectors: Floats, rng: np.random.Generator) -> Floats:
    """The strongest 64 axes, turned at random so that every byte carries as much as any other.

    L1 distances then follow the cosine closely.
    """
    axes = principal_axes(vectors)[0][:, :BYTES]
    turn = np.linalg.qr(rng.standard_normal((BYTES, BYTES)))[0].astype(np.float32)
    return axes @ turn[: axes.shape[1]]


def quantised(vectors: Floats, projection: Floats) -> Bytes:
    # Whole numbers in doubles sum exactly, so no byte depends on how BLAS cuts up the rows.
    exact = [np.rint(4096 * it).astype(np.float64) for it in (vectors, projection)]
    turned = unit_rows((exact[0] @ exact[1]).astype(np.float32))
    return np.rint(128 + _STEPS * turned).clip(0, 255).astype(np.uint8)


def digests_of(fingerprints: Bytes) -> Hashes:
    """64 bits for each fingerprint, by which it is known again whatever its row."""
    digests = np.zeros(len(fingerprints), np.uint64)
    for part in fingerprints.view("<u8").T:
        digests = (digests ^ part) * np.uint64(0xBF58476D1CE4E5B9)
        digests ^= digests >> np.uint64(29)
    return digests


def most_used(counts: Sparse, rarity: Floats) -> Ids:
    """Each row's most used term (the rarest, in a tie), or -1."""
    scores = counts.values + rarity[counts.columns] / (rarity.max(initial=0) + 1)
    rows, filled = counts.rows(), np.diff(counts.offsets) > 0
    peaks, terms = np.zeros(counts.height, np.float32), np.full(counts.height, -1, np.int32)
    peaks[filled] = np.maximum.reduceat(scores, counts.offsets[:-1][filled])
    best = scores == peaks[rows]
    np.maximum.at(terms, rows[best], counts.columns[best])
    return terms
