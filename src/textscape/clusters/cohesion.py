"""What holds documents together, term by term."""

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Floats, Offsets
from textscape.numerics.sparse import Sparse

Reals = NDArray[np.float64]

# "Nearly all" of what the group shares beyond chance. A group that is hardly closer than chance
# has little of that, so the words must also be a good part of everything that it shares.
_BEYOND_CHANCE, _OF_ALL = 0.75, 0.4
# And what is left without them is at most so many times chance.
_LEFT = 3
_NEAR = 0.5


def cohesion(matrix: Sparse) -> Reals:
    """By term, its part in the mean cosine of two different rows, which must have length 1."""
    values = matrix.values.astype(np.float64)
    sums = np.bincount(matrix.columns, values, matrix.width)
    squares = np.bincount(matrix.columns, values**2, matrix.width)
    pairs = max(matrix.height * (matrix.height - 1), 1)
    return np.where(matrix.column_sizes() > 1, sums**2 - squares, 0) / pairs


def fragile(rare: Reals, total: float, chance: float) -> int:
    """How few of the rare terms make nearly all of a group's cohesion: 1, 2, or 0 if neither.

    `rare` has their parts, largest first. `chance` is the cohesion of any documents.
    """
    enough = max(_BEYOND_CHANCE * (total - chance), _OF_ALL * total, total - _LEFT * chance)
    return next((count for count in (1, 2) if 0 < enough <= rare[:count].sum()), 0)


def kindred(pair: Sparse, words: Floats, most: int) -> list[tuple[int, int]]:
    """Terms of the first row and of the second that differ but are near in meaning, best first."""
    first, second = (_own_terms(pair, row) for row in (0, 1))
    ours, theirs = pair.columns[first], pair.columns[second]
    cosines = words[ours] @ words[theirs].T
    ties = np.where(cosines > _NEAR, cosines, 0) * np.outer(pair.values[first], pair.values[second])
    found: list[tuple[int, int]] = []
    while len(found) < most and ties.any():
        left, right = np.unravel_index(ties.argmax(), ties.shape)
        found.append((int(ours[left]), int(theirs[right])))
        ties[left], ties[:, right] = 0, 0
    return found


def _own_terms(pair: Sparse, row: int) -> Offsets:
    """The row's heaviest entries whose term the other row lacks."""
    entries = np.arange(pair.offsets[row], pair.offsets[row + 1])
    entries = entries[pair.column_sizes()[pair.columns[entries]] == 1]
    return entries[np.argsort(-pair.values[entries], kind="stable")[:200]]
