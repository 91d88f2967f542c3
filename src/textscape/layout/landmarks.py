"""Placing any document among the sample's, which serve as landmarks and never move."""

from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Floats, Hashes, Ids
from textscape.numerics.neighbours import NeighbourIndex

_VOTERS = 10
# How fast a neighbour's say falls with its cosine: by e for each 0.05.
_SHARPNESS = 20


class Landmarks(NamedTuple):
    """The sample's distinct documents, in order of fingerprint."""

    fingerprints: Hashes
    nearby: NeighbourIndex
    leaves: Ids
    xy: Floats

    def place(self, fingerprints: Hashes, vectors: Floats) -> tuple[Ids, Floats]:
        """Each document's leaf and place. A landmark, or a copy of one, takes the landmark's."""
        same = np.searchsorted(self.fingerprints, fingerprints).clip(max=len(self.leaves) - 1)
        leaves, xy = self.leaves[same], self.xy[same]
        new = np.flatnonzero(self.fingerprints[same] != fingerprints)
        distinct, firsts, copies = np.unique(
            fingerprints[new], return_index=True, return_inverse=True
        )
        if len(new):
            new_leaves, new_xy = self._among_neighbours(distinct, vectors[new[firsts]])
            leaves[new], xy[new] = new_leaves[copies], new_xy[copies]
        return leaves, xy

    def _among_neighbours(self, fingerprints: Hashes, vectors: Floats) -> tuple[Ids, Floats]:
        """The neighbours vote on the leaf, and those in it then decide the place."""
        ids, similarities = self.nearby.nearest(vectors, _VOTERS)
        say = np.exp(_SHARPNESS * (similarities - similarities[:, :1]))
        leaves, rows = self.leaves[ids], np.arange(len(ids))
        votes = sum(
            (leaves == leaves[:, [voter]]) * say[:, [voter]] for voter in range(ids.shape[1])
        )
        winners = np.argmax(votes, axis=1)
        leaf, anchors = leaves[rows, winners], self.xy[ids[rows, winners]]

        # A leaf can lie in two places, and the mean of those would be in neither.
        spacing = np.float32(1 / np.sqrt(len(self.leaves)))
        steps = (self.xy[ids] - anchors[:, None]) / spacing
        say *= (leaves == leaf[:, None]) / (1 + (steps**2).sum(axis=2) / 16) ** 2
        step = (steps * say[:, :, None]).sum(axis=1) / say.sum(axis=1)[:, None]
        # Scattered a little, so that many new documents fill the gaps and do not pile up.
        scatter = fingerprints.view(np.uint16).reshape(-1, 2, 2).mean(axis=2) / 65535 - 0.5
        return leaf, anchors + spacing * (step + 2 * scatter.astype(np.float32))
