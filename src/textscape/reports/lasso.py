"""The points inside a shape drawn on the map."""

import numpy as np
from numpy.typing import ArrayLike

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Floats


class Lasso:
    """Keeps the points in order of y, so that each side meets only those level with it."""

    def __init__(self, xy: Floats) -> None:
        self._order = np.argsort(xy[:, 1])
        self._x, self._y = (xy[self._order, axis].astype(np.float64) for axis in (0, 1))

    def inside(self, corners: ArrayLike) -> Bools:
        """By row, whether a ray from the point crosses the outline an odd number of times."""
        flat = np.asarray(corners, np.float64).ravel()
        if len(flat) < 6 or len(flat) % 2 or not np.isfinite(flat).all():
            raise TextscapeError("A lasso needs an x and a y for each of three or more corners.")
        ring, odd = flat.reshape(-1, 2), np.zeros(len(self._order), np.bool_)
        for (x0, y0), (x1, y1) in zip(ring, np.roll(ring, 1, axis=0), strict=True):
            if y0 != y1:
                level = slice(*np.searchsorted(self._y, sorted((y0, y1))))
                odd[level] ^= self._x[level] < x0 + (self._y[level] - y0) * ((x1 - x0) / (y1 - y0))
        inside = np.zeros_like(odd)
        inside[self._order[odd]] = True
        return inside
