"""Tests of what a team has learnt, in arenas that no shipped lesson has, and with no learning."""

from collections.abc import Callable, Sequence

import numpy as np

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.battles import fight
from textscape.companions.nero.lessons import Enemy, Lesson
from textscape.companions.nero.neat.genome import Floats, Genome
from textscape.companions.nero.training import Training

_ARRIVED = 50


def approach(genomes: Sequence[Genome], seed: int) -> float:
    """The share of robots that reach an enemy in a new place, from a new base."""
    lesson = Lesson(spawn=(800, 150), enemies=[Enemy(kind="dummy", at=(300, 480))])
    return _arrivals(_paths(genomes, lesson, 600, seed), lesson.enemies[0].at)


def walls(genomes: Sequence[Genome], seed: int) -> float:
    """The share that reach a flag behind five walls, each across the straight way to it."""
    spans = [(200, 220, 460), (340, 120, 400), (480, 240, 520), (620, 150, 420), (760, 210, 480)]
    series = [(float(x), float(top), float(x), float(foot)) for x, top, foot in spans]
    lesson = Lesson(spawn=(70, 320), flags=[(920, 320)], walls=series)
    return _arrivals(_paths(genomes, lesson, 1500, seed), lesson.flags[0])


def circle(genomes: Sequence[Genome], seed: int) -> float:
    """The share that make a full turn round an enemy, in range and never within touch of it."""
    lesson = Lesson(spawn=(800, 480), enemies=[Enemy(kind="dummy", at=(450, 300))])
    offsets = _paths(genomes, lesson, 1000, seed) - complex(*lesson.enemies[0].at)
    inside = (abs(offsets) < b.FIRING_RANGE) & (abs(offsets) > 2 * b.RADIUS)
    turned = np.zeros(len(genomes))
    circled = np.zeros(len(genomes), bool)
    for step, within in zip(np.angle(offsets[1:] / offsets[:-1]), inside[1:], strict=True):
        turned = (turned + step) * within
        circled |= abs(turned) >= 2 * np.pi
    return float(circled.mean())


def soldier(genomes: Sequence[Genome], seed: int, battles: int = 20) -> float:
    """The share of battles won, each against a new untrained team, from each end in turn."""
    wins = 0
    for number in range(battles):
        rng = np.random.default_rng([seed, number])
        untrained = Training(Lesson(), rng).population.genomes()
        squads = (untrained, genomes) if number % 2 else (genomes, untrained)
        wins += fight(squads, seed=seed + number).winner == number % 2
    return wins / battles


# By the name of the curriculum that prepares for each.
EXAMS: dict[str, Callable[[Sequence[Genome], int], float]] = {
    exam.__name__: exam for exam in (approach, walls, circle, soldier)
}


def _paths(genomes: Sequence[Genome], lesson: Lesson, ticks: int, seed: int) -> Floats:
    """Each robot's place (a column) at each tick, as a complex number."""
    world = Training(lesson, np.random.default_rng(seed), genomes).world
    places = np.empty((ticks, 2, len(genomes)))
    for tick in range(ticks):
        world.step()
        places[tick] = world.bodies[: b.HEADING, : world.first]
    return places[:, 0] + 1j * places[:, 1]


def _arrivals(paths: Floats, goal: tuple[float, float]) -> float:
    return float((abs(paths - complex(*goal)).min(axis=0) < _ARRIVED).mean())
