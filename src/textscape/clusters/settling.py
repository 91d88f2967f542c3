"""Moving documents to the part of the tree whose words they use."""

import numpy as np

from textscape.clusters.tree import Tree, by_leaf
from textscape.numerics.arrays import Floats, Ids, unit_rows
from textscape.numerics.kmeans import nearest_centre, sums_by
from textscape.numerics.sparse import Sparse
from textscape.text.weighting import rarity_of, weighted

_RARITY_POWER = np.float32(1.5)
# The cuts that are asked, in multiples of the top level, finest first.
_SCALES = (2, 1, 0.5)
# Their say together, against 1 for the cosine with a leaf.
_SAY = 0.75


def settled(tree: Tree, leaves: Ids, vectors: Floats, counts: Sparse) -> Ids:
    """Each document's leaf, by its vector and by its words' cosine with the clusters above.

    Smoothing lets a document's neighbours outvote its own words. A whole cluster has enough text to
    hear them. No leaf is left empty.
    """
    matrix = weighted(counts, rarity_of(counts) ** _RARITY_POWER)
    cuts = [by_leaf(tree.cut(max(round(scale * tree.levels[0]), 1))) for scale in _SCALES]
    finest, rows = cuts[0], np.arange(len(leaves))
    words = matrix.sums_by(finest[leaves], finest.max() + 1)
    dots, products = matrix.times(words.T), words @ words.T
    scores = np.zeros_like(dots)
    for cut in cuts:
        members = np.zeros((len(words), cut.max() + 1), np.float32)
        members[finest, cut] = 1
        near, squares = dots @ members, ((products @ members) * members).sum(axis=0)
        own, cosines = cut[leaves], near / np.sqrt(np.maximum(squares, 1e-3))
        # A document is compared with the rest of its own cluster.
        rest = np.maximum(squares[own] - 2 * near[rows, own] + 1, 1e-3)
        cosines[rows, own] = np.maximum(near[rows, own] - 1, 0) / np.sqrt(rest)
        scores += cosines @ members.T / max(cosines.max(axis=1).mean(), 1e-6)

    centres = unit_rows(sums_by(leaves, vectors, tree.leaves))
    says = np.eye(len(words), dtype=np.float32)[finest] * np.float32(_SAY / len(cuts))
    moved = nearest_centre(np.hstack([vectors, scores]), np.hstack([centres, says]))
    staying_first = np.argsort(moved != leaves, kind="stable")
    keepers = staying_first[np.unique(leaves[staying_first], return_index=True)[1]]
    moved[keepers] = leaves[keepers]
    return moved
