"""rtNEAT in the arena: robots live, are judged and are replaced while the world runs."""

import math
from collections.abc import Sequence

import numpy as np

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.arena.enemies import ENEMIES
from textscape.companions.nero.arena.rewards import REWARDS, rate, tally
from textscape.companions.nero.arena.world import Side, World, robot_shape
from textscape.companions.nero.lessons import Lesson
from textscape.companions.nero.neat.genome import Floats, Genome
from textscape.companions.nero.neat.population import Population, Settings

# A robot has ten times the links of a pole balancer, so each child changes fewer of them.
SETTINGS = Settings(
    size=b.TEAM_SIZE,
    species=4,
    per_weight=4.0,
    tournament=3,
    spread=1.0,
    bias=1.0,
    crossover=0.7,
    blend=0.3,
    jolted=0.3,
    least_power=0.2,
    most_power=2.0,
    add_link=0.1,
    add_node=0.03,
    remove_node=0.003,
)
TOO_YOUNG = 0.5  # I: the share of robots that have not yet lived long enough to be judged.
_REMEMBERED_LIVES = 3


class Training:
    def __init__(
        self,
        lesson: Lesson,
        rng: np.random.Generator,
        genomes: Sequence[Genome] = (),
        sensors: Sequence[str] = tuple(b.SENSORS),
    ) -> None:
        self.population = Population(robot_shape(sensors), SETTINGS, rng, genomes)
        self.rng, self.ticks = rng, 0
        size = len(self.population)
        self.lives = np.zeros(size, np.int64)
        # Each reward's measure over recent lives, so that a moved slider takes effect at once.
        self.records = np.zeros((size, len(REWARDS)))
        self._sums = np.zeros((size, len(REWARDS)))
        self._trail = np.zeros((size, 2))
        self._started = [0] * size
        self._next_end = self._next_birth = 0.0
        self._arrange(lesson)
        self.respawn()

    @property
    def interval(self) -> float:
        """n = m / (P I): the ticks between replacements."""
        return self.lesson.lifetime / (len(self.population) * TOO_YOUNG)

    def teach(self, lesson: Lesson) -> None:
        """Change the lesson. Robots carry on where they are, as does any enemy not moved."""
        old, before = self.world, self.lesson
        self._arrange(lesson)
        kept = list(range(old.first))
        pairs = zip(before.enemies, lesson.enemies, strict=False)
        kept += [old.first + i for i, (was, now) in enumerate(pairs) if was == now]
        self.world.bodies[:, kept] = old.bodies[:, kept]
        self._next_end = 0
        if lesson.model_copy(update={"rewards": before.rewards}) != before:
            np.minimum(self.lives, 1, out=self.lives)  # Old records soon give way to new ones.

    def respawn(self) -> None:
        """Send every robot back to the base, to start a new life."""
        for i in range(len(self.population)):
            self._begin_life(i)

    def run(self, ticks: int) -> None:
        """Nobody is replaced while every slider is at 0, as nothing says who is better."""
        world, distance = self.world, float(self.lesson.keep_distance)
        bodies, flags, base = world.bodies, world.flags[0], world.bases[0]
        learn = bool(self.sliders.any())
        for _ in range(ticks):
            world.step()
            tally(bodies, flags, base, distance, self._trail, self._sums)
            self.ticks += 1
            if self.ticks >= self._next_end:
                self._end_lives()
            if learn and self.ticks >= self._next_birth:
                self._next_birth = max(self._next_birth, self.ticks - 1) + self.interval
                self._replace()

    def fitness(self) -> Floats:
        fitness = np.empty(len(self.lives))
        rate(self.records, self.lives, self.sliders, fitness)
        return fitness

    def _arrange(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.sliders = np.array([getattr(lesson.rewards, name) for name in REWARDS], float)
        robots = Side(self.population.genomes(), lesson.spawn, lesson.flags)
        enemies = Side([ENEMIES[enemy.kind] for enemy in lesson.enemies], lesson.spawn, [])
        self.world = World((robots, enemies), lesson.walls, battle=False)
        for i, enemy in enumerate(lesson.enemies, self.world.first):
            self.world.place(i, *enemy.at, 2 * math.pi * self.rng.random())

    def _end_lives(self) -> None:
        lifetime = self.lesson.lifetime
        latest = self.ticks - lifetime
        for i in [i for i, started in enumerate(self._started) if started <= latest]:
            self.lives[i] += 1
            life = self._sums[i] / (self.ticks - self._started[i])
            self.records[i] += (life - self.records[i]) / min(self.lives[i], _REMEMBERED_LIVES)
            self._begin_life(i)
        self._next_end = min(self._started) + lifetime

    def _replace(self) -> None:
        slot = self.population.replace(self.fitness())
        if slot is not None:
            self.world.networks.put(slot, self.population.genome(slot))
            self.lives[slot] = 0
            self._begin_life(slot)

    def _begin_life(self, i: int) -> None:
        self.world.spawn(i, 0, self.rng)
        self._started[i] = self.ticks
        self._sums[i] = 0
        self._trail[i] = self.world.bodies[: b.HEADING, i]
