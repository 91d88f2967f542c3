"""Two ways for similar words to share their evidence: merging and smoothing.

Both are a sparse matrix M that turns a term matrix W into W·M. A word without a vector has a row
of zeros for one, and stays by itself.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, identity

from textscape.numerics.arrays import Bools, Floats, Ids
from textscape.numerics.kernel import kernel
from textscape.numerics.neighbours import index_of, neighbours_within

# Cosines from the first up to the second, which is included only if it is 1.
Band = tuple[float, float]

_BLOCK = 1024


def groups_in(vectors: Floats, bands: Sequence[Band]) -> Ids:
    """By band and word, the first word of its group: words joined by cosines in the band.

    Exact. Every pair of unit vectors is compared, one small block at a time.
    """
    known = np.flatnonzero(vectors.any(axis=1)).astype(np.int32)
    limits = np.array([(low, high if high < 1 else 2) for low, high in bands], np.float32)
    parents = np.tile(np.arange(len(vectors), dtype=np.int32), (len(bands), 1))
    blocks = [(ids, vectors[ids]) for ids in np.split(known, range(_BLOCK, len(known), _BLOCK))]
    for place, (rows, these) in enumerate(blocks):
        for columns, those in blocks[place:]:
            _join(these @ those.T, rows, columns, limits, parents)
    while ((roots := np.take_along_axis(parents, parents, axis=1)) != parents).any():
        parents = roots
    return parents


def without_groups(groups: Ids, struck: Bools) -> Ids:
    """The groups, with each one that holds a struck word taken apart."""
    return np.where(np.isin(groups, groups[struck]), np.arange(len(groups), dtype=np.int32), groups)


def listed_groups(groups: Ids) -> list[Ids]:
    """The words of each group that has several, largest group first."""
    joined = np.flatnonzero(np.bincount(groups)[groups] > 1).astype(np.int32)
    joined = joined[np.argsort(groups[joined], kind="stable")]
    parts = np.split(joined, np.flatnonzero(np.diff(groups[joined])) + 1) if len(joined) else []
    return sorted(parts, key=len, reverse=True)


def merging(groups: Ids) -> csr_matrix:
    """Sums each group's weights into one feature."""
    firsts, columns = np.unique(groups, return_inverse=True)
    entries = (np.ones(len(groups), np.float32), columns, np.arange(len(groups) + 1))
    return csr_matrix(entries, (len(groups), len(firsts)))


def similarities(vectors: Floats, count: int = 10) -> csr_matrix:
    """S: each word's positive cosines with its `count` nearest other words, divided by that."""
    known = np.flatnonzero(vectors.any(axis=1))
    shape = (len(vectors), len(vectors))
    if len(known) < 2:
        return csr_matrix(shape, dtype=np.float32)
    index = index_of(vectors[known], np.random.default_rng(0))
    near = neighbours_within(index, vectors[known], count)
    rows, places = np.nonzero(near.similarities > 0)
    values = near.similarities[rows, places] / count
    return csr_matrix((values, (known[rows], known[near.ids[rows, places]])), shape)


def smoothing(similar: csr_matrix, factor: float) -> csr_matrix:
    """Gives W + factor x W·S."""
    return identity(similar.shape[0], np.float32, "csr") + np.float32(factor) * similar


@kernel
def _join(cosines: Floats, rows: Ids, columns: Ids, limits: Floats, parents: Ids) -> None:
    """Union-find with path halving, in which the lower root wins."""
    lowest = min([limits[band, 0] for band in range(len(limits))])
    for i in range(len(rows)):
        for j in range(len(columns)):
            if cosines[i, j] < lowest:
                continue
            for band in range(len(limits)):
                if limits[band, 0] <= cosines[i, j] < limits[band, 1]:
                    parent, a, b = parents[band], rows[i], columns[j]
                    while parent[a] != a:
                        parent[a] = parent[parent[a]]
                        a = parent[a]
                    while parent[b] != b:
                        parent[b] = parent[parent[b]]
                        b = parent[b]
                    parent[max(a, b)] = min(a, b)
