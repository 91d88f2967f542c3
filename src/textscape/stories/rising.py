"""Whether something is commoner in a period than before it, by more than chance."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Dunning's G at one degree of freedom and p = 0.001.
_SIGNIFICANT = 10.83
_LEAST_LIFT = 1.5
_FEWEST = 3


def rise(now: ArrayLike, before: ArrayLike, sizes: tuple[int, int]) -> NDArray[np.float64]:
    """For each pair of document counts, Dunning's G (1993), or 0 unless it is a clear rise.

    `sizes` is how many documents there are in the period and before it.
    """
    held, totals = np.array([now, before], np.float64), np.array(sizes, np.float64)[:, None]
    observed = np.array([held, totals - held])
    expected = observed.sum(axis=1, keepdims=True) * totals / totals.sum()
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    g = 2 * (observed * np.log(ratios)).sum(axis=(0, 1))
    lifted = held[0] * totals[1] >= _LEAST_LIFT * held[1] * totals[0]
    return np.where(lifted & (held[0] >= _FEWEST) & (g >= _SIGNIFICANT), g, 0)
