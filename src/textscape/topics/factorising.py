"""Non-negative matrix factorisation of a sparse matrix, which is never made dense."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import Sparse
from textscape.numerics.svd import truncated_svd

Solver = Literal["hals", "mu"]

# Sweeps over a row's few weights cost far less than the sparse product that they share.
_SWEEPS = 3
# Starting with spare topics and dropping the weakest ends in a better minimum.
_SPARE_SHARE = 0.6
_ROUGH, _ROUGH_PASSES, _ROUNDS = 1e-3, 12, 4
_SWEEPS_TO_SETTLE = 200


class Factors(NamedTuple):
    """The matrix is near `documents @ terms.T`. Topics are columns, the strongest first."""

    documents: Floats
    # Each column has length 1, so that a document's weights can be compared with each other.
    terms: Floats
    # The Frobenius norm of what is left over.
    error: float
    passes: int


def factorise(
    matrix: Sparse,
    count: int,
    rng: np.random.Generator,
    *,
    solver: Solver = "hals",
    most_passes: int = 200,
    tolerance: float = 1e-5,
) -> Factors:
    """`count` topics that minimise the squared error, from an NNDSVD start.

    `hals` is hierarchical alternating least squares (Cichocki and Phan, 2009) with extrapolation
    (Ang and Gillis, 2019). `mu` is Lee and Seung's multiplicative updates. Both stop when a pass
    adds less than `tolerance` to the share of the matrix that is explained.
    """
    if solver not in _UPDATES:
        raise TextscapeError(f'Unknown solver "{solver}". Choose {" or ".join(_UPDATES)}.')
    transposed = matrix.transposed()
    spare = math.ceil(count * _SPARE_SHARE) if solver == "hals" else 0
    documents, terms = _nndsvd(matrix, transposed, count + spare, rng)
    if solver == "mu":  # It can never move a weight off zero.
        for factor in (documents, terms):
            factor[factor == 0] = factor.mean() / 100

    def improved(most: int, enough: float) -> tuple[Floats, Floats, int]:
        return _alternate(matrix, transposed, documents, terms, solver, most, enough)

    if spare:
        documents, terms, _ = improved(_ROUGH_PASSES, _ROUGH)
        for dropped in np.diff(np.linspace(0, spare, min(spare, _ROUNDS) + 1).astype(int)):
            for _ in range(dropped):
                documents, terms = _without_weakest(documents, terms)
            documents, terms, _ = improved(2, _ROUGH)
    documents, terms, passes = improved(most_passes, tolerance)

    terms /= np.linalg.norm(terms, axis=0) + np.float32(1e-30)
    documents = mix_of(matrix, terms)
    explained = _explained(documents, matrix.times(terms), terms.T @ terms)
    error = max(np.square(matrix.values, dtype=np.float64).sum() - explained, 0) ** 0.5
    order = np.argsort(-documents.sum(axis=0), kind="stable")
    return Factors(documents.take(order, axis=1), terms.take(order, axis=1), error, passes)


def mix_of(matrix: Sparse, terms: Floats) -> Floats:
    """Each row's best non-negative weights on fixed topics. No row depends on another."""
    start = np.zeros((matrix.height, terms.shape[1]), np.float32)
    return _hals(start, matrix.times(terms), terms.T @ terms, _SWEEPS_TO_SETTLE)


def _alternate(
    matrix: Sparse,
    transposed: Sparse,
    documents: Floats,
    terms: Floats,
    solver: Solver,
    most_passes: int,
    tolerance: float,
) -> tuple[Floats, Floats, int]:
    """Improve each factor in turn. Gives both, and the number of passes."""
    update, ahead, explained, passes = _UPDATES[solver], documents, 0.0, 0
    stride = 0.5 if solver == "hals" else 0.0
    while passes < most_passes:
        passes += 1
        terms = update(terms, transposed.times(ahead), ahead.T @ ahead)
        products, gram = matrix.times(terms), terms.T @ terms
        before, documents = documents, update(ahead, products, gram)
        gain = _explained(documents, products, gram) - explained
        explained += gain
        if abs(gain) <= tolerance * explained:
            break
        # Go on past the new weights in the direction that they moved, for as long as that helps.
        stride = min(stride * 1.05, 0.95) if gain > 0 else stride / 2
        ahead = np.maximum(documents + np.float32(stride * (gain > 0)) * (documents - before), 0)
    return documents, terms, passes


def _without_weakest(documents: Floats, terms: Floats) -> tuple[Floats, Floats]:
    """Drop the topic that would be missed least: a small one, or one that others can replace."""
    costs = np.ones(terms.shape[1])
    for factor in (documents, terms):
        # The squared length of what the other columns cannot express.
        gram = (factor.T @ factor).astype(np.float64)
        costs /= np.linalg.inv(gram + np.eye(len(gram)) * (1e-6 * gram.max() + 1e-30)).diagonal()
    kept = np.flatnonzero(np.arange(len(costs)) != costs.argmin())
    return documents.take(kept, axis=1), terms.take(kept, axis=1)


def _nndsvd(
    matrix: Sparse, transposed: Sparse, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The larger of the positive and negative parts of each singular pair (Boutsidis, 2008)."""
    lefts, strengths = truncated_svd(matrix, transposed, count, rng, passes=5)
    rights = transposed.times(lefts) / strengths
    documents = np.zeros((matrix.height, count), np.float32)
    terms = np.zeros((matrix.width, count), np.float32)
    for topic, strength in enumerate(strengths):
        parts = [
            (np.maximum(s * lefts[:, topic], 0), np.maximum(s * rights[:, topic], 0))
            for s in (1, -1)
        ]
        left, right = max(parts, key=lambda part: (part[0] @ part[0]) * (part[1] @ part[1]))
        documents[:, topic], terms[:, topic] = left * np.sqrt(strength), right * np.sqrt(strength)
    return documents, terms


def _explained(documents: Floats, products: Floats, gram: Floats) -> float:
    """The matrix's squared norm less the squared error."""
    matched = np.multiply(documents, products).sum(dtype=np.float64)
    return float(2 * matched - ((documents.T @ documents) * gram).sum(dtype=np.float64))


def _hals(weights: Floats, products: Floats, gram: Floats, sweeps: int = _SWEEPS) -> Floats:
    improved, slopes = weights.copy(), np.empty_like(weights)

    def improve(start: int, stop: int) -> None:
        rows = slice(start, stop)
        np.subtract(products[rows], weights[rows] @ gram, out=slopes[rows])
        _descend(improved[rows], slopes[rows], gram, sweeps)

    in_chunks(improve, len(weights), 4096)
    return improved


def _multiplicative(weights: Floats, products: Floats, gram: Floats) -> Floats:
    improved = weights * products / (weights @ gram + np.float32(1e-12))
    improved[improved < 1e-20] = 0  # Subnormal numbers would slow every later product.
    return improved


_UPDATES: dict[str, Callable[[Floats, Floats, Floats], Floats]] = {
    "hals": _hals,
    "mu": _multiplicative,
}


@kernel
def _descend(weights: Floats, slopes: Floats, gram: Floats, sweeps: int) -> None:
    """Coordinate descent on each row, keeping its negative gradient in `slopes` up to date."""
    for row in range(len(weights)):
        weight, slope = weights[row], slopes[row]
        for _ in range(sweeps):
            moved = size = np.float32(0)
            for topic in range(len(weight)):
                if (weight[topic] > 0 or slope[topic] > 0) and gram[topic, topic] > 0:
                    step = max(slope[topic] / gram[topic, topic], -weight[topic])
                    weight[topic] += step
                    moved, size = moved + abs(step), size + weight[topic]
                    for other in range(len(slope)):
                        slope[other] -= step * gram[topic, other]
            if moved <= np.float32(1e-6) * size:
                break
