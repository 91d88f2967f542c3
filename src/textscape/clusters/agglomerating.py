"""Agglomerative clustering of vectors, on SciPy."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats, Offsets

Linkage = Literal["ward", "average", "complete", "single"]
Distance = Literal["cosine", "pearson"]


def check(linkage: str, distance: str) -> None:
    for name, given, kind in (("linkage", linkage, Linkage), ("distance", distance, Distance)):
        if given not in (known := get_args(kind)):
            raise TextscapeError(f'Unknown {name} "{given}". Choose one of {", ".join(known)}.')


def agglomerate(vectors: Floats, linkage: Linkage, distance: Distance) -> NDArray[np.float64]:
    """SciPy's linkage matrix. A distance is 1 less the cosine, or 1 less the correlation.

    Ward's method is defined for Euclidean distances only, so it is given the straight line between
    the unit vectors, which orders pairs in the same way.
    """
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    if len(vectors) < 2:
        return np.empty((0, 4))
    units = vectors.astype(np.float64)
    if distance == "pearson":
        units -= units.mean(axis=1, keepdims=True)
    units /= np.linalg.norm(units, axis=1, keepdims=True).clip(min=1e-30)
    gaps = squareform(1 - units @ units.T, checks=False).clip(min=0)
    return hierarchy.linkage(np.sqrt(2 * gaps) if linkage == "ward" else gaps, linkage)


def spans_of(merges: NDArray[np.float64], leaves: int) -> tuple[Offsets, Offsets]:
    """For each node, where its leaves start and stop when all are read from left to right."""
    widths = np.concatenate([np.ones(leaves), merges[:, 3]]).astype(np.int64)
    firsts = np.zeros_like(widths)
    for merge, (left, right) in reversed(list(enumerate(merges[:, :2].astype(int).tolist()))):
        firsts[left] = firsts[leaves + merge]
        firsts[right] = firsts[left] + widths[left]
    return firsts, firsts + widths
