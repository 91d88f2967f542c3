"""Whether something is commoner in a period than before it, by more than chance."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Dunning's G at one degree of freedom and p = 0.001.
_SIGNIFICANT = 10.83
_LEAST_LIFT = 1.5
_FEWEST = 3


def rise(now: ArrayLike, before: ArrayLike, sizes: tuple[int, int]) -> NDArray[np.float64]:
    """For each pair of document counts, how strong a rise it is, or 0 unless it is a clear one.

    `sizes` is how many documents there are in the period and before it.
    """
    held = np.array([now, before], np.float64)
    g = surprise(held, np.array(sizes, np.float64))
    # The part of today's share that was there already. G alone favours what was always common.
    old = held[1] / sizes[1] / (held[0].clip(min=1) / sizes[0])
    clear = (old <= 1 / _LEAST_LIFT) & (held[0] >= _FEWEST) & (g >= _SIGNIFICANT)
    return np.where(clear, g * (1 - old) ** 3, 0)


def surprise(held: NDArray[np.float64], sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Dunning's G (1993) for each column of two counts, out of groups of the two sizes."""
    observed = np.array([held, sizes[:, None] - held])
    expected = observed.sum(axis=1, keepdims=True) * sizes[:, None] / sizes.sum()
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return 2 * (observed * np.log(ratios)).sum(axis=(0, 1))
