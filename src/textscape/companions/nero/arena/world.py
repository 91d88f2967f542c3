"""Two sides in a walled arena. Every body, even a turret, is run by a network."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.arena.sensors import sense_enemies, sense_places, shoot
from textscape.companions.nero.arena.walls import cast_rays, find_hidden, move, scatter
from textscape.companions.nero.neat.genome import Genome, Shape
from textscape.companions.nero.neat.networks import Networks

Point = tuple[float, float]
Wall = tuple[float, float, float, float]

_EDGES = [
    (0, 0, b.WIDTH, 0),
    (b.WIDTH, 0, b.WIDTH, b.HEIGHT),
    (b.WIDTH, b.HEIGHT, 0, b.HEIGHT),
    (0, b.HEIGHT, 0, 0),
]


def robot_shape(sensors: Sequence[str] = tuple(b.SENSORS)) -> Shape:
    """All robots have the same inputs, so any can share a squad. They differ in what is wired."""
    wired = [0, *(b.INPUTS.index(name) for sensor in sensors for name in b.SENSORS[sensor])]
    return Shape(len(b.INPUTS), len(b.OUTPUTS), sorted(set(wired)))


class Side(NamedTuple):
    genomes: Sequence[Genome]
    base: Point
    flags: Sequence[Point]


class World:
    def __init__(self, sides: tuple[Side, Side], walls: Sequence[Wall], *, battle: bool) -> None:
        """Outside a battle, the second side cannot be hurt. Bodies are dead until placed."""
        self.first = len(sides[0].genomes)
        self.count = self.first + len(sides[1].genomes)
        self.networks = Networks(robot_shape(), [*sides[0].genomes, *sides[1].genomes])
        self.bodies = np.zeros((b.BODY_ROWS, self.count), np.float32)
        self.senses = np.zeros((len(b.INPUTS), self.count), np.float32)
        self.senses[0] = 1
        self.actions = np.zeros((len(b.OUTPUTS), self.count), np.float32)
        self.walls = np.array([*_EDGES, *walls], np.float32)
        self.bases = [np.array(side.base, np.float32) for side in sides]
        self.flags = [np.array(side.flags, np.float32).reshape(-1, 2) for side in sides]
        self._inner_walls = self.walls[len(_EDGES) :]
        self._hidden = np.zeros((self.count - self.first, self.first), np.float32)
        self._targets = np.zeros(self.count, np.int64)
        self._battle = battle

    def place(self, i: int, x: float, y: float, heading: float) -> None:
        """Start a body afresh, with full health and no memories."""
        cos, sin = math.cos(heading), math.sin(heading)
        self.bodies[:, i] = x, y, heading, cos, sin, b.HIT_POINTS, 0, 0, 0
        self.networks.values[i] = 0

    def spawn(self, i: int, side: int, rng: np.random.Generator) -> None:
        """Place a body at random in a base, on the near side of any wall that crosses it."""
        bearing, reach, heading = rng.random(3).tolist()
        x, y = scatter(self.walls, self.bases[side], bearing, reach)
        self.place(i, x, y, 2 * math.pi * heading)

    def step(self) -> None:
        bodies, senses, actions, first = self.bodies, self.senses, self.actions, self.first
        cast_rays(bodies, self.walls, senses)
        find_hidden(bodies, self._inner_walls, self._hidden)
        sense_enemies(bodies, self._hidden, senses, self._targets)
        sense_places(bodies, 0, first, self.flags[0], self.bases[0], senses)
        if self._battle:  # Practice enemies have no use for these.
            sense_places(bodies, first, self.count, self.flags[1], self.bases[1], senses)
        self.networks.think(senses, actions)
        shoot(bodies, senses, actions, self._targets, self.count if self._battle else first)
        move(bodies, self.walls, actions)

    def frame(self) -> list[list[float]]:
        """For drawing, each body's x, y, heading, health, ticks left to reload and last shot."""
        rows = self.bodies[[b.X, b.Y, b.HEADING, b.HEALTH, b.RELOADING, b.SHOT]]
        return rows.T.astype(float).round(2).tolist()
