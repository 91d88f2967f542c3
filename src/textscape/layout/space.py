"""Places in three dimensions, within -1..1, for the fingerprints of one cluster's members."""

from functools import cache
from typing import Literal

import numpy as np

from textscape.numerics.arrays import Bytes, Floats
from textscape.numerics.svd import principal_axes

Placing = Literal["neighbours", "classes"]

_CLASSES = 32
_PASSES = 60
# Each pass takes the square of the count, so more than this stay on their principal axes.
_MOST_RELAXED = 400


def by_classes(fingerprints: Bytes) -> Floats:
    """x, y and z are the classes that fixed random prototypes give to every third byte."""
    rows = fingerprints.astype(np.int16)[:, None]
    classes = [
        np.abs(rows[:, :, axis::3] - _fixed()[:, axis::3]).sum(axis=2).argmin(axis=1)
        for axis in range(3)
    ]
    return (np.stack(classes, axis=1) / (_CLASSES - 1) * 2 - 1).astype(np.float32)


def by_neighbours(fingerprints: Bytes) -> Floats:
    """Stress majorisation (de Leeuw, 1977) from the principal axes, in which near pairs count most.

    In 64 dimensions all distances are much alike, so their ranks stand in for them.
    """
    rows, count = fingerprints.astype(np.float32), len(fingerprints)
    if count < 2:
        return np.zeros((count, 3), np.float32)
    rows -= rows.mean(axis=0)
    along = rows @ principal_axes(rows)[0][:, :3]
    places = np.random.default_rng(0).normal(0, 0.02, (count, 3))
    places[:, : along.shape[1]] += along / np.abs(along).max(initial=1)
    if count <= _MOST_RELAXED:
        ranks = _gaps(rows).argsort(axis=1, kind="stable").argsort(axis=1)
        wanted = ((ranks + ranks.T) / 2 + 1) / count
        weights = (1 - np.eye(count)) / wanted**2
        pulls = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count)
        for _ in range(_PASSES):
            pushes = weights * wanted / _gaps(places).clip(min=1e-6)
            places = pulls @ (pushes.sum(axis=1)[:, None] * places - pushes @ places)
    places -= (places.max(axis=0) + places.min(axis=0)) / 2
    return (places / np.abs(places).max()).astype(np.float32)


PLACINGS = {"neighbours": by_neighbours, "classes": by_classes}


def _gaps(points: np.ndarray) -> np.ndarray:
    squares = np.einsum("ij,ij->i", points, points)
    return np.sqrt((squares[:, None] + squares - 2 * points @ points.T).clip(min=0))


@cache
def _fixed() -> np.ndarray:
    """As far from the middle of a byte as fingerprints are. This generator never changes."""
    return (128 + 32 * np.random.RandomState(0).standard_normal((_CLASSES, 64))).astype(np.int16)
