"""The order in which to show documents to someone who has not asked for anything yet."""

from collections.abc import Sequence

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets
from textscape.results import NO_TEXT


def tour_scores(typicality: Floats, xy: Floats, lengths: Ids, levels: Sequence[Ids]) -> Floats:
    """By row, a score by which clusters take turns to show their most typical documents.

    `levels` holds each row's cluster at each level, coarsest first. A cluster's parts take turns
    too. Repeats of a document come after all others, and documents without text last.
    """
    empty = levels[0] == NO_TEXT
    # A stub of two apt words is close to its cluster's centre, but shows little of it.
    fullness = np.minimum(lengths / max(float(np.median(lengths[~empty])), 1), 1)
    order = np.argsort(-typicality * fullness, kind="stable")
    places = xy.view(np.int64).ravel()  # Copies share theirs to the last bit.
    repeated = np.zeros(len(order), np.bool_)
    repeated[order] = _turns(places[order]) > 0
    for clusters in reversed(levels):
        turns = _turns(2 * clusters[order].astype(np.int64) + repeated[order])
        order = order[np.lexsort((turns, repeated[order], empty[order]))]
    scores = np.empty(len(order), np.float32)
    scores[order] = -np.arange(len(order))
    return scores


def _turns(groups: Offsets) -> Offsets:
    """For each item, how many earlier ones are of its group."""
    order = np.argsort(groups, kind="stable")
    ordered, turns = groups[order], np.empty(len(groups), np.int64)
    turns[order] = np.arange(len(groups)) - np.searchsorted(ordered, ordered)
    return turns
