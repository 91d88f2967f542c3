"""A linear support-vector machine for each class, all trained in the same passes."""

import numpy as np
from scipy.sparse import csr_matrix

from textscape.classify.bayes import Linear
from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel

_PASSES = 4
# The value of the constant feature that stands for the intercept, beside rows of length 1.
_CONSTANT = 0.3


def fit_margins(
    matrix: csr_matrix, rows: Offsets, targets: Bools, cost: float, passes: int = _PASSES
) -> Linear:
    """Each class against the rest, on some rows of a float32 matrix. `targets[i]` is `rows[i]`'s.

    Squared hinge loss by dual coordinate descent (Hsieh and others, 2008). LIBLINEAR reads the
    matrix once for each class, and this reads it once for all.
    """
    classes = targets.shape[1]
    # Whole vector registers are several times faster than a loop's remainder.
    signs = np.zeros((len(rows), -(-classes // 8) * 8), np.float32)
    signs[:, :classes] = np.where(targets, 1, -1)
    weights = np.zeros((matrix.shape[1] + 1, signs.shape[1]), np.float32)
    duals, rng = np.zeros_like(signs), np.random.default_rng(0)
    offsets, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    for _ in range(passes):
        order = rng.permutation(len(rows))
        _descend(offsets, columns, matrix.data, rows, order, signs, 0.5 / cost, duals, weights)
    return Linear(weights[:-1, :classes], weights[-1, :classes] * np.float32(_CONSTANT))


@kernel
def _descend(
    offsets: Offsets,
    columns: Ids,
    values: Floats,
    rows: Offsets,
    order: Offsets,
    signs: Floats,
    slack: float,
    duals: Floats,
    weights: Floats,
) -> None:
    classes = signs.shape[1]
    scores, intercepts = np.empty(classes, np.float32), weights[-1]
    for at in order:
        entries = range(offsets[rows[at]], offsets[rows[at] + 1])
        curvature = slack + _CONSTANT**2
        for c in range(classes):
            scores[c] = _CONSTANT * intercepts[c]
        for entry in entries:
            value, column = values[entry], np.uint32(columns[entry])
            curvature += value * value
            for c in range(classes):
                scores[c] += value * weights[column, c]
        for c in range(classes):
            slope = signs[at, c] * scores[c] - 1 + slack * duals[at, c]
            step = max(-slope / curvature, -duals[at, c]) * signs[at, c]
            if step != 0:
                duals[at, c] += step * signs[at, c]
                intercepts[c] += _CONSTANT * step
                for entry in entries:
                    weights[np.uint32(columns[entry]), c] += step * values[entry]
