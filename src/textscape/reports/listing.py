"""A page of the selected documents, as a list shows them: how each ranks, and its copies."""

from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents

# Copies' sketches differ in fewer than eight bytes, so they share one of any eight pairs of bytes.
_PAIRS = 8


class Listed(NamedTuple):
    row: int
    # How many other selected documents it stands for.
    copies: int
    # What each signal added to its score.
    signals: dict[str, float]


def count_copies(contents: Contents, rows: Offsets, among: Bools) -> list[int]:
    """How many of `among` fold into each row, in one pass however many rows there are."""
    if not len(rows):
        return []
    own, others = _starts(contents, rows), np.flatnonzero(among)
    theirs = _starts(contents, others)
    seen = np.zeros((_PAIRS, 1 << 16), np.bool_)
    seen[np.arange(_PAIRS), own] = True
    likely = np.logical_or.reduce([seen[pair][theirs[:, pair]] for pair in range(_PAIRS)])
    others, theirs = others[likely], theirs[likely]
    counts = []
    for row, start in zip(rows, own, strict=True):
        near = others[(theirs == start).any(axis=1)]
        lines = np.stack([np.full_like(near, row), near], axis=1)
        contents.copies.fold(lines, np.zeros(lines.shape, np.float32), 2)
        counts.append(int(np.count_nonzero(lines[:, 1] < 0)))
    return counts


def _starts(contents: Contents, rows: Offsets) -> np.ndarray:
    """The first pairs of bytes of each row's sketch."""
    found, first = np.empty((len(rows), _PAIRS), np.uint16), 0
    for index in contents.indexes:
        inside = np.flatnonzero((first <= rows) & (rows < first + index.size))
        found[inside] = index.sketches[rows[inside] - first, : 2 * _PAIRS].view(np.uint16)
        first += index.size
    return found
