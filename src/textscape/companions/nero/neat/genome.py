"""A genome is an array with a row for each link, in order of innovation number.

Nodes are numbered inputs first (0 is the bias), then outputs, then hidden nodes. `DEPTH` is that of
the link's target: 0 at the inputs and 1 at the outputs. Nodes fire in order of depth and then of
number, so a link from a node that fires later is recurrent: it carries the previous step's value.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.kernel import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Genome = Floats

INNOVATION, SOURCE, TARGET, DEPTH, WEIGHT, ENABLED = range(6)
COLUMNS = 6
MAX_WEIGHT = 30.0


class Shape(NamedTuple):
    """A network's outer nodes. Only the inputs in `wired` ever get links."""

    inputs: int
    outputs: int
    wired: Sequence[int]

    @property
    def first_hidden(self) -> int:
        return self.inputs + self.outputs


def minimal(shape: Shape, spread: float, rng: np.random.Generator, bias: float = 1) -> Genome:
    """Each input linked straight to each output, with random weights."""
    pairs = [(s, t) for t in range(shape.inputs, shape.first_hidden) for s in shape.wired]
    drawn = zip(pairs, rng.normal(0, spread, len(pairs)).tolist(), strict=True)
    return from_links([(s, t, weight if s else weight * bias) for (s, t), weight in drawn])


def from_links(links: Sequence[tuple[int, int, float]]) -> Genome:
    """A genome without hidden nodes, from (input, output, weight)."""
    rows = [(number, s, t, 1, weight, 1) for number, (s, t, weight) in enumerate(links)]
    return np.array(rows, np.float64).reshape(-1, COLUMNS)


@kernel
def cross(child: Genome, other: Genome, dice: Floats, blend: bool) -> None:
    """Mix another parent into a copy of the fitter one, where their innovation numbers match."""
    j = 0
    for i in range(len(child)):
        while j < len(other) and other[j, INNOVATION] < child[i, INNOVATION]:
            j += 1
        if j == len(other) or other[j, INNOVATION] != child[i, INNOVATION]:
            continue
        if blend:
            child[i, WEIGHT] = (child[i, WEIGHT] + other[j, WEIGHT]) / 2
        elif dice[i] < 0.5:
            child[i, WEIGHT] = other[j, WEIGHT]


@kernel
def jolt(genome: Genome, dice: Floats, noise: Floats, share: float, power: float) -> None:
    """Add noise to a share of the weights."""
    for i in range(len(genome)):
        if dice[i] < share:
            weight = genome[i, WEIGHT] + power * noise[i]
            genome[i, WEIGHT] = min(max(weight, -MAX_WEIGHT), MAX_WEIGHT)


@kernel
def compare(genes: Floats, sizes: Ints, one: int, per_weight: float, distances: Floats) -> None:
    """Fill in one genome's compatibility distance to all: unshared links, and weights' mean gap."""
    for other in range(len(sizes)):
        i = j = shared = 0
        gap = 0.0
        while i < sizes[one] and j < sizes[other]:
            mine, theirs = genes[one, i, INNOVATION], genes[other, j, INNOVATION]
            if mine == theirs:
                gap += abs(genes[one, i, WEIGHT] - genes[other, j, WEIGHT])
                shared += 1
                i += 1
                j += 1
            elif mine < theirs:
                i += 1
            else:
                j += 1
        distance = sizes[one] + sizes[other] - 2 * shared + per_weight * gap / max(shared, 1)
        distances[one, other] = distances[other, one] = distance
