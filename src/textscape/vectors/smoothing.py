"""Blending each document with its neighbours, so that chance words do not decide its place."""

import numpy as np

from textscape.numerics.arrays import Floats, unit_rows
from textscape.numerics.neighbours import Neighbours
from textscape.numerics.sparse import uniform_rows

_ROUNDS = 8
# The weight of all of a document's neighbours together, against 1 for the document.
_PULL = 20
_VOUCHERS = 5


def smoothed(vectors: Floats, neighbours: Neighbours) -> Floats:
    """Unit vectors diffused over the neighbour graph, each held to where it started."""
    related = (neighbours.similarities > 0).astype(np.float32)
    graph = uniform_rows(neighbours.ids, related * (_PULL / max(related.shape[1], 1)), len(vectors))
    blended = vectors
    for _ in range(_ROUNDS):
        blended = unit_rows(vectors + graph.times(blended))
    return blended


def neighbours_mean(vectors: Floats, scores: Floats) -> Floats:
    """For each of a few unit vectors, the mean score of its nearest others, weighted by cosine.

    Documents that are alike tend to answer the same queries (Diaz, 2005).
    """
    # Not by BLAS, whose threads take far longer to wake than this takes.
    cosines = np.einsum("id,jd->ij", vectors, vectors).clip(min=0)
    np.fill_diagonal(cosines, 0)
    nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :_VOUCHERS]
    say = np.take_along_axis(cosines, nearest, axis=1)
    return (say * scores[nearest]).sum(axis=1) / say.sum(axis=1).clip(min=1)
