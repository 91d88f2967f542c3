"""The leading singular vectors of a sparse matrix."""

import numpy as np

from textscape.numerics.arrays import Floats
from textscape.numerics.sparse import Sparse


def truncated_svd(
    matrix: Sparse, transposed: Sparse, rank: int, rng: np.random.Generator, passes: int = 4
) -> tuple[Floats, Floats]:
    """The left singular vectors, as columns, and their singular values, largest first.

    Randomised subspace iteration (Halko, Martinsson and Tropp, 2011). A matrix of lower rank gives
    fewer columns.
    """
    basis = rng.standard_normal((matrix.height, min(rank + 16, matrix.height)), np.float32)
    for _ in range(passes):
        basis = matrix.times(transposed.times(basis))
        axes, lengths = principal_axes(basis)
        basis = basis @ (axes / lengths)
    axes, lengths = principal_axes(transposed.times(basis))
    return basis @ axes[:, :rank], lengths[:rank]


def principal_axes(rows: Floats) -> tuple[Floats, Floats]:
    """The right singular vectors and values of a tall matrix, less those lost in rounding."""
    squares, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    kept = np.flatnonzero(squares > squares.max(initial=0) * 1e-6)[::-1]
    return axes[:, kept].astype(np.float32), np.sqrt(squares[kept]).astype(np.float32)
