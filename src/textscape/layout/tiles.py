"""Giving each document a cell of a grid. Cells are numbered in reading order, with no gaps."""

import numpy as np

from textscape.numerics.arrays import Floats, Offsets
from textscape.numerics.kernel import kernel

_PASSES = 3
# A tile may change places with one that is at most so many cells away.
_REACH = 2


def banded(points: Floats, columns: int) -> Offsets:
    """By cell, its point: equal bands along the first axis, each sorted along the second."""
    bands = _ranks(points[:, 0]) // columns
    return np.lexsort((points[:, 1], bands))


def bisected(points: Floats, columns: int) -> Offsets:
    """By cell, its point, such that the grid is the plane with its empty parts squeezed out.

    Each block of cells is cut across its longer side, and its points are divided in the same
    numbers along the same axis, until every block is one cell. All blocks of a level go at once.
    """
    count = len(points)
    order, cells = np.arange(count), np.arange(count)
    ranks = np.stack([_ranks(points[:, 0]), _ranks(points[:, 1])])
    spots = np.stack([cells % columns, cells // columns])
    starts = np.zeros(min(count, 1), np.int64)
    while len(starts) < count:
        blocks = np.repeat(np.arange(len(starts)), np.diff(starts, append=count))
        own = spots[:, cells]
        low, high = (it.reduceat(own, starts, axis=1) for it in (np.minimum, np.maximum))
        axes = (high - low).argmax(axis=0)[blocks]
        halves = 2 * blocks + (spots[axes, cells] > ((low + high) // 2)[axes, blocks])
        by_half = np.argsort(halves, kind="stable")
        cells, starts = cells[by_half], np.flatnonzero(np.diff(halves[by_half], prepend=-1))
        order = order[np.argsort(blocks * count + ranks[axes, order])]
    return order[np.argsort(cells)]


def polished(order: Offsets, vectors: Floats, columns: int) -> Offsets:
    """The order after swapping nearby tiles wherever that makes touching tiles more alike."""
    order = order.copy()
    _swap(order, vectors, columns, np.zeros_like(vectors))
    return order


def _ranks(values: Floats) -> Offsets:
    ranks = np.empty(len(values), np.int64)
    ranks[np.argsort(values, kind="stable")] = np.arange(len(values))
    return ranks


@kernel
def _swap(order: Offsets, vectors: Floats, columns: int, around: Floats) -> None:
    """`around` holds, by cell, the sum of the vectors in the eight cells that touch it."""
    for cell in range(len(order)):
        _spread(around, cell, columns, vectors[order[cell]], 1.0)
    for _ in range(_PASSES):
        for cell in range(len(order)):
            for down in range(_REACH + 1):
                for across in range(-_REACH if down else 1, _REACH + 1):
                    other = cell + down * columns + across
                    if other >= len(order) or not 0 <= cell % columns + across < columns:
                        continue
                    one, two = vectors[order[cell]], vectors[order[other]]
                    here, there = around[cell], around[other]
                    gain = apart = np.float32(0)
                    for axis in range(len(one)):
                        change = two[axis] - one[axis]
                        gain += change * (here[axis] - there[axis])
                        apart += change * change
                    if down <= 1 and abs(across) <= 1:  # Each is part of the other's sum.
                        gain -= apart
                    if gain > 1e-3:
                        for place, sign in ((cell, 1.0), (other, -1.0)):
                            _spread(around, place, columns, two, sign)
                            _spread(around, place, columns, one, -sign)
                        order[cell], order[other] = order[other], order[cell]


@kernel
def _spread(around: Floats, cell: int, columns: int, vector: Floats, sign: float) -> None:
    for down in range(-1, 2):
        for across in range(-1, 2):
            other = cell + down * columns + across
            inside = 0 <= other < len(around) and 0 <= cell % columns + across < columns
            if inside and other != cell:
                sums = around[other]
                for axis in range(len(vector)):
                    sums[axis] += np.float32(sign) * vector[axis]
