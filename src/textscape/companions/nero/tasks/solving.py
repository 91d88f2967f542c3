"""Runs the game's NEAT on a test problem, and counts every network that it evaluates."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from textscape.companions.nero.neat.genome import Genome, Shape
from textscape.companions.nero.neat.networks import Networks
from textscape.companions.nero.neat.population import Population, Settings
from textscape.companions.nero.tasks.simulators import State, balance, xor

SUCCESS = 100_000
GIVE_UP = 200_000
_TRIAL = 2000  # Steps in which chaos shows itself.
# One set for every task.
SETTINGS = Settings()
# A population has stalled if its best has not grown by this factor in this many evaluations.
_PROGRESS, _PATIENCE = 1.2, 1000


class Task(NamedTuple):
    inputs: tuple[str, ...]
    # A network's fitness, and whether it solves the task. It is told the best fitness so far.
    evaluate: Callable[[Networks, float], tuple[float, bool]]

    @property
    def shape(self) -> Shape:
        return Shape(len(self.inputs), 1, range(len(self.inputs)))


class Run(NamedTuple):
    evaluations: int
    champion: Genome | None


def solve(task: Task, seed: int, limit: int = GIVE_UP) -> Run:
    """A population that has stalled is replaced by a new one, and the count carries on."""
    rng = np.random.default_rng(seed)
    done = 0
    while done < limit:
        evaluations, champion = _evolve(task, rng, limit - done)
        done += evaluations
        if champion is not None:
            return Run(done, champion)
    return Run(done, None)


def _evolve(task: Task, rng: np.random.Generator, limit: int) -> Run:
    population = Population(task.shape, SETTINGS, rng)
    network = Networks(task.shape, [population.genome(0)])
    fitness = np.zeros(len(population))
    best = milestone = 0.0
    done = reached = 0
    while done < min(limit, reached + _PATIENCE):
        slot = done if done < len(population) else population.replace(fitness)
        assert slot is not None
        network.put(0, population.genome(slot))
        score, solved = task.evaluate(network, best)
        done += 1
        if solved:
            return Run(done, population.genome(slot).copy())
        fitness[slot], best = score, max(best, score)
        if best > _PROGRESS * milestone:
            milestone, reached = best, done
    return Run(done, None)


def _xor(network: Networks, best: float) -> tuple[float, bool]:
    error, solved = xor(network.plans, network.weights, network.values)
    return (4.001 - error) ** 2, solved


def _double_pole(network: Networks, best: float) -> tuple[float, bool]:
    steps = _endure(network, 1, True)
    return steps + 1, steps == SUCCESS


def _without_velocities(network: Networks, best: float) -> tuple[float, bool]:
    """As in the paper: Gruau's fitness, which punishes jiggling, and his test of each new best."""
    steps, motion = _balance(network, _leaning(4.5), 1000, False)
    fitness = 0.1 * (steps + 1) / 1000 + (0.9 * 0.75 / motion if steps >= 100 else 0)
    solved = (
        steps == 1000
        and fitness > best
        and _endure(network, 4.5, False) == SUCCESS
        and sum(_balance(network, start, 1000, False)[0] == 1000 for start in _STARTS) >= 200
    )
    return fitness, solved


def _endure(network: Networks, degrees: float, velocities: bool) -> int:
    """The steps survived. A chaotic balancer is stopped early, since its fate hangs on rounding."""
    steps, motion = _balance(network, _leaning(degrees), _TRIAL, velocities)
    if steps < _TRIAL:
        return steps
    _, nudged = _balance(network, _leaning(degrees + 1e-9), _TRIAL, velocities)
    if abs(nudged - motion) > 1e-6:
        return steps
    return _balance(network, _leaning(degrees), SUCCESS, velocities)[0]


def _balance(network: Networks, start: State, steps: int, velocities: bool) -> tuple[int, float]:
    return balance(network.plans, network.weights, network.values, start, steps, velocities)


def _leaning(degrees: float) -> State:
    return 0.0, 0.0, math.radians(degrees), 0.0, 0.0, 0.0


_STARTS = [
    (2.16 * x, 1.35 * speed, math.radians(3.6) * angle, math.radians(8.6) * rate, 0.0, 0.0)
    for x, speed, angle, rate in itertools.product((-0.9, -0.5, 0, 0.5, 0.9), repeat=4)
]
_POSITIONS = ("1", "cart / 4.8", "long angle / 0.52", "short angle / 0.52")
_VELOCITIES = ("cart speed / 2", "long rate / 2", "short rate / 2")
TASKS = {
    "xor": Task(("1", "a", "b"), _xor),
    "double-pole": Task(_POSITIONS + _VELOCITIES, _double_pole),
    "double-pole-no-velocities": Task(_POSITIONS, _without_velocities),
}
