"""What each slider measures, and how the sliders become one fitness."""

import math

import numpy as np

from textscape.companions.nero.arena.bodies import HEALTH, HIT_POINTS, HITS, RELOAD, Table, X, Y
from textscape.companions.nero.neat.genome import Floats, Ints
from textscape.numerics.kernel import kernel

REWARDS = (
    "approach_enemy",
    "hit_target",
    "avoid_fire",
    "stick_together",
    "stand_ground",
    "approach_flag",
    "guard_base",
)
_ENEMY, _HITS, _HEALTH, _TOGETHER, _STILL, _FLAG, _BASE = range(7)
# Standing ground is staying near a point that trails a robot by this many ticks. Spinning counts.
_TRAIL = 40.0
# The worst and the best that each measure usually gets, as a mean over a life.
_WORST = np.array([-600.0, 0, 0, -300, -100, -800, -600])
_BEST = np.array([0.0, 1, 1, 0, 0, 0, 0])


def marks(records: Floats, sliders: Floats) -> Floats:
    """Each robot's mark out of 100. Unlike fitness, its scale is fixed, so it shows progress."""
    shares = np.clip((records - _WORST) / (_BEST - _WORST), 0, 1)
    shares = np.where(sliders < 0, 1 - shares, shares)
    return 100 * shares @ abs(sliders) / max(abs(sliders).sum(), 1e-9)


@kernel
def tally(
    bodies: Table, flags: Table, base: Table, keep_distance: float, trail: Floats, sums: Floats
) -> None:
    """Add this tick to each robot's sums, one a reward, in which more is always better."""
    robots = len(sums)
    centre_x = centre_y = 0.0
    for i in range(robots):
        centre_x += bodies[X, i] / robots
        centre_y += bodies[Y, i] / robots
    for i in range(robots):
        x, y = float(bodies[X, i]), float(bodies[Y, i])
        enemy = flag = np.inf
        for j in range(robots, bodies.shape[1]):
            enemy = min(enemy, (bodies[X, j] - x) ** 2 + (bodies[Y, j] - y) ** 2)
        for j in range(len(flags)):
            flag = min(flag, (flags[j, 0] - x) ** 2 + (flags[j, 1] - y) ** 2)
        if enemy < np.inf:
            sums[i, _ENEMY] -= abs(math.sqrt(enemy) - keep_distance)
        if flag < np.inf:
            sums[i, _FLAG] -= math.sqrt(flag)
        sums[i, _HITS] = RELOAD * bodies[HITS, i]
        sums[i, _HEALTH] += bodies[HEALTH, i] / HIT_POINTS
        sums[i, _TOGETHER] -= math.sqrt((centre_x - x) ** 2 + (centre_y - y) ** 2)
        sums[i, _BASE] -= math.sqrt((base[0] - x) ** 2 + (base[1] - y) ** 2)
        trail[i, 0] += (x - trail[i, 0]) / _TRAIL
        trail[i, 1] += (y - trail[i, 1]) / _TRAIL
        sums[i, _STILL] -= math.sqrt((trail[i, 0] - x) ** 2 + (trail[i, 1] - y) ** 2)


@kernel
def rate(records: Floats, lives: Ints, sliders: Floats, fitness: Floats) -> None:
    """Fitness is e to the sliders' mean of standard scores, or 0 before a first whole life.

    Standard scores have no units, so that no reward swamps another.
    """
    judged, weight = 0, 1e-9
    for i in range(len(lives)):
        fitness[i] = 0
        judged += lives[i] > 0
    for k in range(len(sliders)):
        mean = variance = 0.0
        for i in range(len(lives)):
            mean += (lives[i] > 0) * records[i, k] / max(judged, 1)
        for i in range(len(lives)):
            variance += (lives[i] > 0) * (records[i, k] - mean) ** 2 / max(judged, 1)
        if variance < 1e-12:  # Nothing tells the robots apart, as with no flag to approach.
            continue
        weight += abs(sliders[k])
        for i in range(len(lives)):
            fitness[i] += sliders[k] * (records[i, k] - mean) / math.sqrt(variance)
    for i in range(len(lives)):
        fitness[i] = math.exp(fitness[i] / weight) if lives[i] else 0
