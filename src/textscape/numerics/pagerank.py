"""Weighted PageRank (Brin and Page, 1998)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_MOST_PASSES = 10_000


class PageRank(NamedTuple):
    # By node. They sum to 1.
    ranks: NDArray[np.float64]
    # For each pass, how far the ranks moved in all.
    changes: list[float]


def pagerank(
    nodes: int,
    sources: ArrayLike,
    targets: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    damping: float = 0.85,
    tolerance: float = 1e-12,
) -> PageRank:
    """Each node passes its rank along its links, in proportion to their weights.

    Repeated links add up. A node with no weight going out shares its rank among all nodes.
    """
    sources, targets = np.asarray(sources, np.intp), np.asarray(targets, np.intp)
    weights = np.ones(len(sources)) if weights is None else np.asarray(weights, np.float64)
    outgoing = np.bincount(sources, weights, nodes)
    shares = damping * weights / np.where(outgoing > 0, outgoing, 1)[sources]
    ranks, changes = np.full(nodes, 1 / nodes), []
    for _ in range(_MOST_PASSES):
        passed = np.bincount(targets, ranks[sources] * shares, nodes)
        before, ranks = ranks, passed + (1 - passed.sum()) / nodes
        changes.append(float(np.abs(ranks - before).sum()))
        if changes[-1] < tolerance:
            break
    return PageRank(ranks, changes)
