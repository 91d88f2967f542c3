"""Mutations that change a network's structure, and the innovation numbers that mark them."""

from collections.abc import Iterable

import numpy as np

from textscape.companions.nero.neat.genome import (
    DEPTH,
    ENABLED,
    SOURCE,
    TARGET,
    WEIGHT,
    Genome,
    Shape,
)


class Innovations:
    """Gives the same change the same number, in whichever genome it happens."""

    def __init__(self, shape: Shape, genomes: Iterable[Genome]) -> None:
        self.shape = shape
        rows = [row for genome in genomes for row in genome[:, :DEPTH].astype(int).tolist()]
        self._links = {(source, target): number for number, source, target in rows}
        self._splits: dict[tuple[int, int], int] = {}
        self._last_link = max(self._links.values(), default=0)
        self._last_node = max([shape.first_hidden - 1, *map(max, self._links)])

    def add_link(self, genome: Genome, weight: float, rng: np.random.Generator) -> Genome:
        """Join two random nodes, in either direction, or switch their link back on."""
        depths = self._depths(genome)
        targets = list(depths)
        sources = [*self.shape.wired, *targets]
        source = int(sources[int(rng.random() * len(sources))])
        target = int(targets[int(rng.random() * len(targets))])
        number = self._link(source, target)
        rows = genome.tolist()
        for place, row in enumerate(rows):
            if row[0] == number:
                genome[place, ENABLED] = 1
                return genome
        return np.array(sorted([*rows, [number, source, target, depths[target], weight, 1]]))

    def add_node(self, genome: Genome, rng: np.random.Generator) -> Genome:
        """Split a random link in two, with weights that change the behaviour little."""
        rows = genome.tolist()
        enabled = [row for row in rows if row[ENABLED]]
        if not enabled:
            return genome
        split = enabled[int(rng.random() * len(enabled))]
        source, target = int(split[SOURCE]), int(split[TARGET])
        node = self._splits.get((source, target))
        if node is None or any(node in (row[SOURCE], row[TARGET]) for row in rows):
            node = self._last_node = self._splits[source, target] = self._last_node + 1
        depth = (self._depths(genome).get(source, 0) + split[DEPTH]) / 2
        split[ENABLED] = 0
        rows.append([self._link(source, node), source, node, depth, 1, 1])
        rows.append([self._link(node, target), node, target, split[DEPTH], split[WEIGHT], 1])
        return np.array(sorted(rows))

    def remove_node(self, genome: Genome, rng: np.random.Generator) -> Genome:
        """Drop a random hidden node, so that structure that earns nothing does not pile up."""
        hidden = list(self._depths(genome))[self.shape.outputs :]
        if not hidden:
            return genome
        node = hidden[int(rng.random() * len(hidden))]
        return genome[(genome[:, SOURCE] != node) & (genome[:, TARGET] != node)]

    def _link(self, source: int, target: int) -> int:
        if (source, target) not in self._links:
            self._last_link = self._links[source, target] = self._last_link + 1
        return self._links[source, target]

    def _depths(self, genome: Genome) -> dict[float, float]:
        """The depth of each output, and then of each hidden node."""
        depths: dict[float, float] = dict.fromkeys(
            range(self.shape.inputs, self.shape.first_hidden), 1.0
        )
        depths.update(genome[:, TARGET:WEIGHT].tolist())
        return depths
