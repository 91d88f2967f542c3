"""Growing the cluster tree: k-means makes small leaves, which are then merged two at a time."""

import numpy as np
from numpy.typing import NDArray

from textscape.clusters.settling import settled
from textscape.clusters.tree import Tree
from textscape.numerics.arrays import Floats, Ids, unit_rows
from textscape.numerics.kmeans import kmeans, sums_by
from textscape.numerics.neighbours import Neighbours
from textscape.numerics.sparse import Sparse
from textscape.text.weighting import weighted

# The finest cut that `-k` can ask for.
MOST_LEAVES = 512
_COMPARED_TERMS = 8192
_WORDS_SHARE = 0.9
# Below 1, so that a leaf is known by its many words and not by its commonest few.
_DAMPING = np.float32(0.85)
# The powers of size and of links beside distance. Distances by words span a narrower range.
_VECTORS_POWERS, _WORDS_POWERS = (0.5, 0.25), (0.15, 0.15)
_MOST_AT_TOP = 24
_BRANCHING = 4
_SMALLEST_MEAN_SIZE = 12


def grow_tree(
    vectors: Floats, neighbours: Neighbours, rng: np.random.Generator, counts: Sparse | None
) -> tuple[Tree, Ids]:
    """The tree over smoothed unit vectors, and each vector's leaf.

    Given the documents' term counts, leaves are merged mostly by their words.
    """
    if len(vectors) <= MOST_LEAVES:
        leaves = np.arange(len(vectors), dtype=np.int32)
    else:
        leaves = kmeans(vectors, MOST_LEAVES, rng, passes=4)[1]
    means = sums_by(leaves, vectors, leaves.max() + 1) / np.bincount(leaves)[:, None]
    likeness, powers = means @ means.T, _VECTORS_POWERS
    if counts is not None:
        likeness += _WORDS_SHARE * (_word_likeness(counts, leaves) - likeness)
        powers = _WORDS_POWERS
    order, boundaries, costs = _merge(likeness, powers, neighbours, leaves)
    places = np.argsort(order).astype(np.int32)
    tree = Tree(places[boundaries[::-1]], _levels(len(vectors), costs[::-1]))
    leaves = places[leaves]
    return tree, leaves if counts is None else settled(tree, leaves, vectors, counts)


def _word_likeness(counts: Sparse, leaves: Ids) -> Floats:
    """The cosine of every two leaves, by their common words.

    Learned vectors stress rare words, and so tear up a subject that has a few fixed forms, such as
    earnings reports. A whole leaf has enough text to be compared word by word. What all
    leaves share is taken off, or those with little else would merge into one vast, vague cluster.
    """
    common = np.zeros(counts.width, np.bool_)
    common[np.argsort(-counts.column_sizes(), kind="stable")[:_COMPARED_TERMS]] = True
    matrix = weighted(counts, np.ones(counts.width, np.float32)).with_columns(common)
    words = unit_rows(matrix.sums_by(leaves, int(leaves.max()) + 1) ** _DAMPING)
    words = unit_rows(words - (np.bincount(leaves) / len(leaves)).astype(np.float32) @ words)
    return words @ words.T


def _merge(
    likeness: NDArray[np.float64], powers: tuple[float, float], neighbours: Neighbours, leaves: Ids
) -> tuple[list[int], list[int], list[float]]:
    """The leaves from left to right, and each merge's cost and first leaf on its right side.

    The cost is the mean cosine distance between two clusters' leaves, raised by their size and
    lowered by the share of neighbour links that run between them. Size counts far less than in
    Ward's rule, so that a subject that fills a third of the collection can stay whole.
    """
    count = len(likeness)
    sizes = np.bincount(leaves).astype(np.float64)
    products = likeness * np.outer(sizes, sizes)
    pairs = leaves[:, None].astype(np.int64) * count + leaves[neighbours.ids]
    links = np.bincount(pairs[neighbours.similarities > 0], minlength=count**2).reshape(count, -1)
    links = links + links.T
    degrees = np.maximum(links.sum(axis=1), 1)
    merged_away = np.zeros(count)

    def costs_from(one: int) -> NDArray[np.float64]:
        distance = 1 - products[one] / (sizes[one] * sizes)
        weight = 1 / (1 / sizes[one] + 1 / sizes)
        linked = links[one] / np.minimum(degrees[one], degrees) + 0.01
        found = distance * weight ** powers[0] / linked ** powers[1] + merged_away
        found[one] = np.inf
        return found

    table = np.array([costs_from(leaf) for leaf in range(count)], np.float32)
    members = {leaf: [leaf] for leaf in range(count)}
    boundaries, costs = [], []
    while len(members) > 1:
        kept, gone = divmod(int(table.argmin()), count)
        costs.append(float(table[kept, gone]))
        boundaries.append(members[gone][0])
        members[kept] += members.pop(gone)
        for totals in (sizes, degrees, products, products.T, links, links.T):
            totals[kept] += totals[gone]
        merged_away[gone] = table[gone] = table[:, gone] = np.inf
        table[kept] = table[:, kept] = costs_from(kept)
    return members.popitem()[1], boundaries, costs


def _levels(documents: int, costs: list[float]) -> Ids:
    """How many clusters to show at each zoom. `costs[k - 1]` merged k + 1 clusters into k."""
    leaves = len(costs) + 1
    usual = min(documents**0.3, _MOST_AT_TOP / 1.25)
    choices = range(max(2, round(usual / 1.25)), min(leaves, round(usual * 1.25) + 1))
    # Near the usual number, stop where the next merge would have cost the most by comparison.
    top = max(choices, key=lambda k: costs[k - 2] / (costs[k - 1] + 1e-6), default=min(leaves, 2))
    levels = [top]
    finest = min(leaves, documents // _SMALLEST_MEAN_SIZE)
    while len(levels) < 3 and 2 * levels[-1] <= finest:
        levels.append(min(_BRANCHING * levels[-1], finest))
    return np.array(levels, np.int32)
