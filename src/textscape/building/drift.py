"""How far a collection has moved from the documents that its model was fitted on."""

from typing import NamedTuple

import numpy as np

from textscape.building.model import Placement
from textscape.building.sample import MOST_DOCUMENTS
from textscape.clusters.tree import Tree, by_leaf
from textscape.numerics.arrays import Offsets
from textscape.results import NO_TEXT

# More of the same gives about 0.01, and a fifth of the documents on new subjects about 0.08.
MOST_DRIFT = 0.05


class Drift(NamedTuple):
    # The share of the documents that would have to move to restore the clusters' proportions.
    share: float
    # Why a refit is due, if it is.
    advice: str | None


def census(tree: Tree, placement: Placement) -> Offsets:
    """The documents of each top cluster, and last those whose words the model mostly lacks."""
    nodes, placed = tree.level(0), placement.leaves != NO_TEXT
    parts = by_leaf(nodes)[placement.leaves[placed]]
    parts[placement.strange[placed]] = len(nodes)
    return np.bincount(parts, minlength=len(nodes) + 1)


def drift_of(fitted: list[int], now: Offsets) -> Drift:
    """The total variation distance between two censuses. More of the same leaves it near 0."""
    before, size = sum(fitted), int(now.sum())
    if not before or not size:
        return Drift(0.0, None)
    share = float(np.abs(now / size - np.array(fitted) / before).sum() / 2)
    if share >= MOST_DRIFT:
        return Drift(share, f"The documents have drifted {share:.0%} from those of the last fit.")
    if 2 * before <= size and 2 * before <= MOST_DOCUMENTS:
        return Drift(share, f"The model was fitted on {before:,} documents, of {size:,} now.")
    return Drift(share, None)
