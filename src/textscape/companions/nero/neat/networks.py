"""Genomes wired into networks, which step together in compiled code."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textscape.companions.nero.neat.genome import (
    DEPTH,
    ENABLED,
    SOURCE,
    TARGET,
    WEIGHT,
    Floats,
    Genome,
    Shape,
)
from textscape.numerics.kernel import kernel

Plans = NDArray[np.uint32]
# A plan lists, in firing order, each link's source and each node's place and last link.
_FROM, _NODE, _END = range(3)


class Networks:
    """One network a row. `values` holds the inputs, the outputs and the hidden nodes' memory."""

    def __init__(self, shape: Shape, genomes: Sequence[Genome]) -> None:
        self.shape = shape
        self.plans: Plans = np.zeros((len(genomes), 3, 1), np.uint32)
        self.weights = np.zeros((len(genomes), 1))
        self.values = np.zeros((len(genomes), shape.first_hidden + 1))
        for row, genome in enumerate(genomes):
            self.put(row, genome)

    def put(self, row: int, genome: Genome) -> None:
        """Replace a network, which starts without memories."""
        if len(genome) >= self.weights.shape[1]:
            more = (0, len(genome) + 8)
            self.plans = np.pad(self.plans, ((0, 0), (0, 0), more))
            self.weights = np.pad(self.weights, ((0, 0), more))
            self.values = np.pad(self.values, ((0, 0), more))
        _wire(genome, self.shape.first_hidden, self.plans, self.weights, row)
        self.values[row] = 0

    def think(self, senses: NDArray[np.float32], actions: NDArray[np.float32]) -> None:
        """Step every network once. Both arrays have a column for each network."""
        _think(self.plans, self.weights, self.values, senses, actions)


@kernel
def fire(plans: Plans, weights: Floats, values: Floats, row: int) -> None:
    """Step one network, whose inputs are set. A node's value is x / sqrt(1 + x²) of its sum."""
    start = np.uint32(0)
    for node in range(plans.shape[2]):
        end = plans[row, _END, node]
        if end == 0:
            break
        total = 0.0
        while start < end:
            total += weights[row, start] * values[row, plans[row, _FROM, start]]
            start = np.uint32(start + 1)
        values[row, plans[row, _NODE, node]] = total / math.sqrt(1 + total * total)


@kernel
def _think(
    plans: Plans,
    weights: Floats,
    values: Floats,
    senses: NDArray[np.float32],
    actions: NDArray[np.float32],
) -> None:
    for row in range(len(plans)):
        for i in range(len(senses)):
            values[row, i] = senses[i, row]
        fire(plans, weights, values, row)
        for i in range(len(actions)):
            actions[i, row] = values[row, len(senses) + i]


@kernel
def _wire(genome: Genome, first_hidden: int, plans: Plans, weights: Floats, row: int) -> None:
    order = np.empty(len(genome), np.int64)  # Each node's first link, in firing order.
    nodes = 0
    for link in range(len(genome)):
        target, depth = genome[link, TARGET], genome[link, DEPTH]
        if _find(genome, order, nodes, target) >= 0:
            continue
        place = nodes
        while place and (
            (genome[order[place - 1], DEPTH], genome[order[place - 1], TARGET]) > (depth, target)
        ):
            order[place] = order[place - 1]
            place -= 1
        order[place] = link
        nodes += 1

    count = fired = 0
    for place in range(nodes):
        target, before = genome[order[place], TARGET], count
        for link in range(len(genome)):
            if genome[link, TARGET] != target or not genome[link, ENABLED]:
                continue
            source = int(genome[link, SOURCE])
            if source >= first_hidden:
                found = _find(genome, order, nodes, genome[link, SOURCE])
                if found < 0:
                    continue
                source = first_hidden + found
            plans[row, _FROM, count] = source
            weights[row, count] = genome[link, WEIGHT]
            count += 1
        if count > before:
            plans[row, _NODE, fired] = target if target < first_hidden else first_hidden + place
            plans[row, _END, fired] = count
            fired += 1
    plans[row, _END, fired] = 0


@kernel
def _find(genome: Genome, order: NDArray[np.int64], nodes: int, node: float) -> int:
    for place in range(nodes):
        if genome[order[place], TARGET] == node:
            return place
    return -1
