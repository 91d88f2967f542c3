"""A population that evolves by replacing one genome at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textscape.companions.nero.neat import species
from textscape.companions.nero.neat.genome import (
    COLUMNS,
    TARGET,
    Floats,
    Genome,
    Shape,
    compare,
    cross,
    jolt,
    minimal,
)
from textscape.companions.nero.neat.structure import Innovations

# Innovations that have died out are forgotten this often, in births, which bounds their memory.
_FORGET_EVERY = 10_000


@dataclass(frozen=True)
class Settings:
    size: int = 50
    species: int = 3  # The number that the compatibility threshold steers toward.
    per_weight: float = 3.0  # What a mean gap of 1 in weights adds to a distance, in links.
    tournament: int = 5
    spread: float = 3.0  # Of new weights.
    bias: float = 0.02  # What a first generation's bias weights are scaled by.
    crossover: float = 0.9
    blend: float = 0.3  # The share of crossovers that average weights instead of picking them.
    jolted: float = 0.3  # The share of weights that a mutation changes.
    least_power: float = 0.8  # A mutation's size is log-uniform between these.
    most_power: float = 4.0
    add_link: float = 0.5
    add_node: float = 0.15
    remove_node: float = 0.002  # For each link into a hidden node.


class Population:
    def __init__(
        self,
        shape: Shape,
        settings: Settings,
        rng: np.random.Generator,
        genomes: Sequence[Genome] = (),
    ) -> None:
        """Start from the given genomes, or else from minimal ones."""
        self.shape, self.settings, self.rng = shape, settings, rng
        genomes = genomes or [
            minimal(shape, settings.spread, rng, settings.bias) for _ in range(settings.size)
        ]
        size = len(genomes)
        self.births = np.arange(size, dtype=np.int64)
        self.born = size
        self.species = np.zeros(size, np.int64)
        self.threshold = settings.per_weight * settings.spread
        self._by_age = self.births.copy()
        self._genes = np.zeros((size, 1, COLUMNS))
        self._sizes = np.zeros(size, np.int64)
        self._distances = np.zeros((size, size))
        self._innovations = Innovations(shape, genomes)
        for slot, genome in enumerate(genomes):
            self._put(slot, genome)
        self._reassign()

    def __len__(self) -> int:
        return len(self._sizes)

    def genome(self, slot: int) -> Genome:
        """A view, which changes when the slot is replaced."""
        return self._genes[slot, : self._sizes[slot]]

    def genomes(self) -> list[Genome]:
        return [self.genome(slot) for slot in range(len(self))]

    def replace(self, fitness: Floats) -> int | None:
        """Put a child in the weakest one's slot, and give that slot. It needs two that are judged.

        A fitness is positive, or 0 for one too young to judge. The child's is set to 0.
        """
        slot = species.weakest(fitness, self.species)
        if slot < 0:
            return None
        fitness[slot] = 0
        dice = self.rng.random(1 + 2 * self.settings.tournament)
        fitter, other = species.parents(fitness, self.species, dice)
        self._put(slot, self._breed(fitter, other))
        self.species[slot] = self.species[fitter]
        self.births[slot] = self.born
        self.born += 1
        self._reassign()
        if self.born % _FORGET_EVERY == 0:
            self._innovations = Innovations(self.shape, self.genomes())
        return slot

    def _breed(self, fitter: int, other: int) -> Genome:
        settings, rng = self.settings, self.rng
        child = self.genome(fitter).copy()
        mate, blend, size, link, node, removal = rng.random(6).tolist()
        if mate < settings.crossover:
            cross(child, self.genome(other), rng.random(len(child)), blend < settings.blend)
        if node < settings.add_node:
            child = self._innovations.add_node(child, rng)
        if link < settings.add_link:
            child = self._innovations.add_link(child, rng.normal(0, settings.spread), rng)
        if removal < settings.remove_node * len(child):  # A cheap bound on the next test.
            inner = np.count_nonzero(child[:, TARGET] >= self.shape.first_hidden)
            if removal < settings.remove_node * inner:
                child = self._innovations.remove_node(child, rng)
        power = settings.least_power * (settings.most_power / settings.least_power) ** size
        jolt(child, rng.random(len(child)), rng.standard_normal(len(child)), settings.jolted, power)
        return child

    def _put(self, slot: int, genome: Genome) -> None:
        if len(genome) > self._genes.shape[1]:
            self._genes = np.pad(self._genes, ((0, 0), (0, len(genome) + 8), (0, 0)))
        self._genes[slot, : len(genome)] = genome
        self._sizes[slot] = len(genome)
        compare(self._genes, self._sizes, slot, self.settings.per_weight, self._distances)

    def _reassign(self) -> None:
        count = species.reassign(
            self._distances, self.births, self._by_age, self.threshold, self.species
        )
        if count != self.settings.species:
            step = 1.02 if count > self.settings.species else 1 / 1.02
            self.threshold = max(self.threshold * step, 0.01)
