"""What a body senses of enemies, flags, friends and its base, and the shots that follow."""

import math

import numpy as np
from numpy.typing import NDArray

from textscape.companions.nero.arena.bodies import (
    BASE,
    COS,
    ENEMY_RADAR,
    FIRE,
    FIRING_RANGE,
    FLAG_RADAR,
    FRIENDS,
    HEALTH,
    HITS,
    LINE_OF_FIRE,
    ON_TARGET,
    RADIUS,
    RAY_RANGE,
    RAYS,
    RELOAD,
    RELOADING,
    SHOT,
    SIN,
    Table,
    X,
    Y,
)
from textscape.numerics.kernel import kernel

Targets = NDArray[np.int64]

# A radar reads 1 at no distance, and a half at this one.
_HALF_READING = 200.0
# The front sectors reach 30° to each side, and the side ones 90°.
_FRONT = math.tan(math.radians(30))
# How far a shot can stray and still hit, for each unit that it flies.
_SCATTER = 0.04


@kernel
def sense_enemies(bodies: Table, hidden: Table, senses: Table, targets: Targets) -> None:
    """Enemy radar, on target and line of fire. A target is the enemy that a shot would hit."""
    first, count = hidden.shape[1], bodies.shape[1]
    senses[ENEMY_RADAR : ENEMY_RADAR + 6] = 0
    senses[LINE_OF_FIRE] = 0
    reach = np.empty(count)
    for i in range(count):
        targets[i], reach[i] = -1, FIRING_RANGE
    for j in range(first, count):
        for i in range(first):
            if hidden[j - first, i] > 0 or bodies[HEALTH, i] <= 0 or bodies[HEALTH, j] <= 0:
                continue
            dx, dy = bodies[X, j] - bodies[X, i], bodies[Y, j] - bodies[Y, i]
            distance = math.sqrt(dx * dx + dy * dy)
            reading = _HALF_READING / (_HALF_READING + distance)
            for me, it, sign in ((i, j, 1), (j, i, -1)):
                ahead = sign * (dx * bodies[COS, me] + dy * bodies[SIN, me])
                right = sign * (dy * bodies[COS, me] - dx * bodies[SIN, me])
                row = ENEMY_RADAR + _sector(ahead, right)
                senses[row, me] = max(senses[row, me], reading)
                if distance < FIRING_RANGE and ahead > 0:
                    # 1 in the middle of the aim, and 0 at three times the width that hits.
                    aim = 1 - abs(right) / (3 * (RADIUS + _SCATTER * ahead))
                    senses[LINE_OF_FIRE, it] = max(senses[LINE_OF_FIRE, it], aim)
                    if aim > 2 / 3 and distance < reach[me]:
                        targets[me], reach[me] = it, distance
    for i in range(count):
        senses[ON_TARGET, i] = targets[i] >= 0


@kernel
def sense_places(
    bodies: Table, start: int, stop: int, flags: Table, base: Table, senses: Table
) -> None:
    """One side's flag radar, friends' centre and base. These are beacons, which walls let by."""
    centre_x = centre_y = 0.0
    living = 0
    for i in range(start, stop):
        if bodies[HEALTH, i] > 0:
            centre_x, centre_y = centre_x + bodies[X, i], centre_y + bodies[Y, i]
            living += 1
    centre_x, centre_y = centre_x / max(living, 1), centre_y / max(living, 1)
    base_x, base_y = np.float64(base[0]), np.float64(base[1])
    senses[FLAG_RADAR : FLAG_RADAR + 6, start:stop] = 0
    for i in range(start, stop):
        for flag in range(len(flags)):
            ahead, right, distance = _bearing(bodies, i, flags[flag, 0], flags[flag, 1])
            row = FLAG_RADAR + _sector(ahead, right)
            senses[row, i] = max(senses[row, i], _HALF_READING / (_HALF_READING + distance))
        for row, x, y in ((FRIENDS, centre_x, centre_y), (BASE, base_x, base_y)):
            ahead, right, distance = _bearing(bodies, i, x, y)
            scale = 1 / (_HALF_READING + distance)
            senses[row, i], senses[row + 1, i] = ahead * scale, right * scale


@kernel
def shoot(bodies: Table, senses: Table, actions: Table, targets: Targets, mortal: int) -> None:
    """All fire at once, so neither side has the first shot. Only the first `mortal` are hurt."""
    for i in range(len(targets)):
        ready = bodies[RELOADING, i] <= 1 and bodies[HEALTH, i] > 0 and actions[FIRE, i] > 0
        bodies[RELOADING, i] = RELOAD if ready else max(bodies[RELOADING, i] - 1, 0)
    for i, target in enumerate(targets):
        if bodies[RELOADING, i] < RELOAD:
            continue
        if target < 0:  # A miss is drawn as far as the middle ray can see.
            bodies[SHOT, i] = RAY_RANGE * (1 - senses[RAYS + 2, i])
            continue
        bodies[SHOT, i] = _bearing(bodies, i, bodies[X, target], bodies[Y, target])[2]
        bodies[HITS, i] += 1
        if target < mortal:
            bodies[HEALTH, target] = max(bodies[HEALTH, target] - 1, 0)


@kernel
def _bearing(bodies: Table, i: int, x: float, y: float) -> tuple[float, float, float]:
    dx, dy = x - bodies[X, i], y - bodies[Y, i]
    cos, sin = bodies[COS, i], bodies[SIN, i]
    return dx * cos + dy * sin, dy * cos - dx * sin, math.sqrt(dx * dx + dy * dy)


@kernel
def _sector(ahead: float, right: float) -> int:
    return 3 * (right > 0) + (abs(right) > _FRONT * ahead) + (ahead < 0)
