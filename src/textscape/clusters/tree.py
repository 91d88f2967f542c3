"""The cluster tree, and cutting it into any number of clusters."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Ids


class Node(NamedTuple):
    """A cluster: the leaves from `first` up to, but not including, `stop`."""

    id: int
    first: int
    stop: int


class Tree(NamedTuple):
    """A binary tree whose leaves are numbered from left to right, so that a node is a range.

    The root is node 0. Split i cuts a node in two before leaf `splits[i]`, into nodes 2i + 1 and
    2i + 2. The first k - 1 splits give k clusters, each with the same id whatever k is.
    """

    splits: Ids
    # How many clusters each level of the map has, coarsest first.
    levels: Ids

    @property
    def leaves(self) -> int:
        return len(self.splits) + 1

    def cut(self, count: int) -> list[Node]:
        """That many clusters, or every leaf if there are fewer, from left to right."""
        # A node is made by the later of the two splits at its ends.
        ends = sorted((leaf, split) for split, leaf in enumerate(self.splits[: count - 1].tolist()))
        ends = [(0, -1), *ends, (self.leaves, -1)]
        return [
            Node(2 * right + 1 if right > left else 2 * left + 2, first, stop)
            for (first, left), (stop, right) in pairwise(ends)
        ]

    def level(self, depth: int) -> list[Node]:
        """A level's clusters. One that the level above has too gets another id here."""
        nodes = self.cut(self.levels[depth])
        above = set(self.cut(self.levels[depth - 1])) if depth else set()
        shift = depth * self._node_count
        return [node._replace(id=node.id + shift) if node in above else node for node in nodes]

    def node(self, id: int) -> Node | None:
        """The cluster with this id in any cut or level."""
        if not 0 <= id < len(self.levels) * self._node_count:
            return None
        plain = id % self._node_count
        return next(node for node in self.cut((plain + 3) // 2) if node.id == plain)

    @property
    def _node_count(self) -> int:
        return 2 * self.leaves - 1


def by_leaf(nodes: list[Node]) -> Ids:
    """For each leaf, the place among a cut's nodes of the one that holds it."""
    widths = [node.stop - node.first for node in nodes]
    return np.repeat(np.arange(len(nodes), dtype=np.int32), widths)
