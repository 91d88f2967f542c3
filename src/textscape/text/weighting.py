"""TF-IDF, as scikit-learn defines it with `sublinear_tf`."""

import numpy as np

from textscape.numerics.arrays import Floats
from textscape.numerics.sparse import Sparse


def rarity_of(counts: Sparse) -> Floats:
    """Each term's smoothed inverse document frequency."""
    return (1 + np.log((1 + counts.height) / (1 + counts.column_sizes()))).astype(np.float32)


def weighted(counts: Sparse, rarity: Floats) -> Sparse:
    """Rows of length 1 in which repeats count by their logarithm."""
    values = (1 + np.log(counts.values)) * rarity.take(counts.columns)
    return counts._replace(values=values).unit_rows()
