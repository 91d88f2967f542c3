"""From an expected margin and total to the chance of each score (Dixon and Coles, 1997)."""

import numpy as np

from textscape.companions.scorerank.matches import Floats

# Goals run from 0 to one short of this.
_GOALS = np.arange(16)
_FACTORIALS = np.cumprod(np.maximum(_GOALS, 1), dtype=np.float64)
# Dixon and Coles's -rho: how much likelier 0-0 and 1-1 are than chance alone makes them.
LOW_DRAWS = 0.06


def expected_goals(margin: Floats, total: Floats) -> Floats:
    """Home and away rates that differ by `margin`. `total` is that of two equal teams."""
    middle = np.hypot(np.maximum(total, 0.5), margin) / 2
    return np.stack([middle + margin / 2, middle - margin / 2], axis=1)


def grids(rates: Floats, low_draws: float = LOW_DRAWS) -> Floats:
    """By match, home goals and away goals. Each match's grid sums to 1."""
    each = rates[:, :, None] ** _GOALS / _FACTORIALS
    grid = each[:, 0, :, None] * each[:, 1, None, :]
    moved = np.minimum(low_draws * grid[:, 1, 1], np.minimum(grid[:, 0, 1], grid[:, 1, 0]))
    grid[:, :2, :2] += moved[:, None, None] * [[1, -1], [-1, 1]]
    return grid / grid.sum(axis=(1, 2), keepdims=True)


def chances(rates: Floats, low_draws: float = LOW_DRAWS) -> Floats:
    """Home win, draw and away win, by match."""
    margins = np.sign(_GOALS[:, None] - _GOALS)
    grid = grids(rates, low_draws)
    return np.stack([grid[:, margins == sign].sum(axis=1) for sign in (1, 0, -1)], axis=1)
