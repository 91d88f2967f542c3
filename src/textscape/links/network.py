"""The edges of a graph to draw: links by similarity, and leaving out small components."""

import numpy as np

from textscape.numerics.arrays import Bools, Floats, Offsets
from textscape.numerics.neighbours import index_of, neighbours_within
from textscape.numerics.parallel import cores

# A document's nearest neighbour may still be about something else.
_LEAST_COSINE = 0.5


def similar_pairs(vectors: Floats, count: int) -> tuple[Offsets, Offsets]:
    """Sources and targets: from each unit vector to those of its nearest that are really near."""
    known = np.flatnonzero(vectors.any(axis=1))
    if len(known) < 2:
        return known[:0], known[:0]
    vectors = vectors[known]
    with cores():
        found = neighbours_within(index_of(vectors, np.random.default_rng(0)), vectors, count)
    near = found.similarities >= _LEAST_COSINE
    return known[np.nonzero(near)[0]], known[found.ids[near]]


def in_large_components(nodes: int, sources: Offsets, targets: Offsets, least: int) -> Bools:
    """By node, whether it is one of at least `least` that edges join, in either direction."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    edges = coo_array((np.ones(len(sources), np.bool_), (sources, targets)), (nodes, nodes))
    _, components = connected_components(edges, directed=False)
    return np.bincount(components)[components] >= least
