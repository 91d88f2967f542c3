"""Blending each document with its neighbours, so that chance words do not decide its place."""

import numpy as np

from textscape.numerics.arrays import Floats, unit_rows
from textscape.numerics.neighbours import Neighbours
from textscape.numerics.sparse import uniform_rows

_ROUNDS = 8
# The weight of all of a document's neighbours together, against 1 for the document.
_PULL = 20


def smoothed(vectors: Floats, neighbours: Neighbours) -> Floats:
    """Unit vectors diffused over the neighbour graph, each held to where it started."""
    related = (neighbours.similarities > 0).astype(np.float32)
    graph = uniform_rows(neighbours.ids, related * (_PULL / max(related.shape[1], 1)), len(vectors))
    blended = vectors
    for _ in range(_ROUNDS):
        blended = unit_rows(vectors + graph.times(blended))
    return blended
