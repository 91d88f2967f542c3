"""The clusters of a collection with their names, sizes and places."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textscape.clusters.names import Name, Namer
from textscape.clusters.tree import Node, by_leaf
from textscape.errors import check_count
from textscape.layout.regions import densest_spot, no_text_spot
from textscape.numerics.arrays import Bools, Floats, Ids, offsets_of
from textscape.reports.contents import Contents
from textscape.reports.tour import tour_scores
from textscape.results import NO_TEXT, NO_TEXT_NAME, Cluster


class Named(NamedTuple):
    node: Node
    name: Name
    parent: int | None = None
    level: int = 0


class Atlas:
    """Names and measures the nodes of a collection's tree."""

    def __init__(
        self, contents: Contents, given: Callable[[], dict[tuple[int, int], str]] = dict
    ) -> None:
        """`given` has the names that people gave, by a node's first and stop."""
        self._given = given
        self._contents = contents
        self._tree = contents.model.tree
        self._anchors: dict[tuple[int, int], tuple[float, float]] = {}

    def cut(self, k: int | None) -> list[Named]:
        """k clusters, or as many as there can be, from left to right. Without k, the top level."""
        return self._renamed(self._cut(k))

    def _renamed(self, named: list[Named]) -> list[Named]:
        given = self._given()
        return [
            it._replace(name=it.name._replace(name=given.get(it.node[1:], it.name.name)))
            for it in named
        ]

    def _cut(self, k: int | None) -> list[Named]:
        check_count(k)
        nodes = self._tree.level(0) if k is None else self._tree.cut(k)
        return list(map(Named, nodes, self._namer.name(nodes)))

    def clusters(self, k: int | None, selected: Bools) -> list[Cluster]:
        """k clusters or, without k, every level and then the documents that have no text.

        Sizes count the selected documents, and clusters that have none are left out.
        """
        leaves = self._contents.placement.leaves[selected]
        before = offsets_of(np.bincount(leaves[leaves != NO_TEXT], minlength=self._tree.leaves))
        found = [
            Cluster(node.id, name.name, size, parent, name.words, level, *self._anchor(node))
            for node, name, parent, level in self._renamed(
                self._levels if k is None else self._cut(k)
            )
            if (size := int(before[node.stop] - before[node.first]))
        ]
        found.sort(key=lambda cluster: (cluster.level, -cluster.size))
        if k is None and (size := len(leaves) - int(before[-1])):
            x, y = no_text_spot(self._contents.model.landmarks.xy).tolist()
            found.append(Cluster(NO_TEXT, NO_TEXT_NAME, size, None, (), 0, x, y))
        return found

    def finest(self) -> Ids:
        """For each row, its cluster at the finest level."""
        return self.members(self._tree.level(len(self._tree.levels) - 1))

    def members(self, nodes: list[Node]) -> Ids:
        """For each row, the id of the node of a cut that holds it, or NO_TEXT."""
        ids = np.array([node.id for node in nodes], np.int32)[by_leaf(nodes)]
        # NO_TEXT is -1, which picks the last entry.
        return np.append(ids, np.int32(NO_TEXT))[self._contents.placement.leaves]

    @cached_property
    def tour(self) -> Floats:
        """By row, a score that puts the most typical document of each cluster first, in turn."""
        depths = range(len(self._tree.levels))
        levels = [self.members(self._tree.level(depth)) for depth in depths]
        lengths = np.concatenate([index.lengths for index in self._contents.indexes])
        placement = self._contents.placement
        return tour_scores(placement.typicality, placement.xy, lengths, levels)

    def _anchor(self, node: Node) -> tuple[float, float]:
        if (span := (node.first, node.stop)) not in self._anchors:
            landmarks = self._contents.model.landmarks
            inside = (node.first <= landmarks.leaves) & (landmarks.leaves < node.stop)
            self._anchors[span] = densest_spot(landmarks.xy[inside])
        return self._anchors[span]

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._contents.model.phrases)

    @cached_property
    def _levels(self) -> list[Named]:
        above = self._cut(None)
        named = list(above)
        for level in range(1, len(self._tree.levels)):
            nodes, below = self._tree.level(level), []
            for parent, name, *_ in above:
                children = [node for node in nodes if parent.first <= node.first < parent.stop]
                names = self._namer.name(children, parent, [name.name]) if children[1:] else [name]
                below += [Named(*it, parent.id, level) for it in zip(children, names, strict=True)]
            named += below
            above = below
        return named
