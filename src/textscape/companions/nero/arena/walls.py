"""Walls block movement, sight and shots. A wall is a row (x1, y1, x2, y2).

Inner loops run along the bodies, in single precision and without branches, so that they vectorise.
"""

import math

import numpy as np
from numpy.typing import NDArray

from textscape.companions.nero.arena.bodies import (
    BASE_RADIUS,
    COS,
    HEADING,
    HEALTH,
    RADIUS,
    RAY_ANGLES,
    RAY_RANGE,
    RAYS,
    SIN,
    SPEED,
    TOP_SPEED,
    TOP_TURN,
    TURN,
    Table,
    X,
    Y,
)
from textscape.numerics.kernel import kernel

_ZERO, _ONE = np.float32(0), np.float32(1)
_RADIUS, _TINY = np.float32(RADIUS), np.float32(1e-6)


@kernel
def cast_rays(bodies: Table, walls: Table, senses: Table) -> None:
    """Each ray reads 1 at a wall, falling to 0 at its full range."""
    x, y, cos, sin = bodies[X], bodies[Y], bodies[COS], bodies[SIN]
    for ray, angle in enumerate(RAY_ANGLES):
        ahead = np.float32(RAY_RANGE * math.cos(angle))
        aside = np.float32(RAY_RANGE * math.sin(angle))
        reading = senses[RAYS + ray]
        reading[:] = 0
        for w in range(len(walls)):
            x1, y1, wx, wy = _span(walls, w)
            for i in range(len(x)):
                dx, dy = ahead * cos[i] - aside * sin[i], ahead * sin[i] + aside * cos[i]
                reading[i] = max(reading[i], _blocked(x1 - x[i], y1 - y[i], wx, wy, dx, dy))


@kernel
def find_hidden(bodies: Table, walls: Table, hidden: NDArray[np.float32]) -> None:
    """Above 0 where a wall is between a body of the second side (row) and one of the first."""
    first = hidden.shape[1]
    x, y = bodies[X], bodies[Y]
    for j in range(len(hidden)):
        row = hidden[j]
        row[:] = 0
        fx, fy = x[first + j], y[first + j]
        for w in range(len(walls)):
            x1, y1, wx, wy = _span(walls, w)
            for i in range(first):
                row[i] += _blocked(x1 - fx, y1 - fy, wx, wy, x[i] - fx, y[i] - fy)


@kernel
def move(bodies: Table, walls: Table, actions: Table) -> None:
    """Turn and drive each living body, which slides along any wall that it meets."""
    x, y = bodies[X], bodies[Y]
    new_x, new_y, crossed = np.empty_like(x), np.empty_like(x), np.empty_like(x)
    for i in range(len(x)):
        alive = bodies[HEALTH, i] > 0
        heading = bodies[HEADING, i] + alive * TOP_TURN * actions[TURN, i]
        bodies[HEADING, i] = heading - 2 * math.pi * math.floor(heading / (2 * math.pi))
        bodies[COS, i], bodies[SIN, i] = math.cos(bodies[HEADING, i]), math.sin(bodies[HEADING, i])
        step = alive * TOP_SPEED * (actions[SPEED, i] + 1) / 2
        new_x[i], new_y[i] = x[i] + step * bodies[COS, i], y[i] + step * bodies[SIN, i]
        crossed[i] = 0
    for w in range(len(walls)):
        x1, y1, wx, wy = _span(walls, w)
        scale = _ONE / (wx * wx + wy * wy + _TINY)
        for i in range(len(x)):
            dx, dy = new_x[i] - x1, new_y[i] - y1
            along = min(max((dx * wx + dy * wy) * scale, _ZERO), _ONE)
            dx, dy = dx - along * wx, dy - along * wy
            push = max(_RADIUS / np.sqrt(dx * dx + dy * dy + _TINY) - _ONE, _ZERO)
            new_x[i] += dx * push
            new_y[i] += dy * push
    # In a narrow corner, one wall could push a body through the other.
    for w in range(len(walls)):
        x1, y1, wx, wy = _span(walls, w)
        for i in range(len(x)):
            crossed[i] += _blocked(x1 - x[i], y1 - y[i], wx, wy, new_x[i] - x[i], new_y[i] - y[i])
    for i in range(len(x)):
        if crossed[i] == 0:
            x[i], y[i] = new_x[i], new_y[i]


@kernel
def scatter(walls: Table, base: Table, bearing: float, reach: float) -> tuple[float, float]:
    """A point of a base, from two dice, with no wall between it and the centre."""
    length = (BASE_RADIUS - RADIUS) * math.sqrt(reach)
    dx = np.float32(length * math.cos(2 * math.pi * bearing))
    dy = np.float32(length * math.sin(2 * math.pi * bearing))
    past = _ZERO
    for w in range(len(walls)):
        x1, y1, wx, wy = _span(walls, w)
        past = max(past, _blocked(x1 - base[0], y1 - base[1], wx, wy, dx, dy))
    share = 0.9 * (1 - past) if past else 1.0
    return base[0] + dx * share, base[1] + dy * share


@kernel
def _span(walls: Table, w: int) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    return walls[w, 0], walls[w, 1], walls[w, 2] - walls[w, 0], walls[w, 3] - walls[w, 1]


@kernel
def _blocked(
    x: np.float32, y: np.float32, wx: np.float32, wy: np.float32, dx: np.float32, dy: np.float32
) -> np.float32:
    """The share of a line from the origin to (dx, dy) that is past a wall from (x, y) along w."""
    scale = _ONE / (dx * wy - dy * wx)
    on_line, on_wall = (x * wy - y * wx) * scale, (x * dy - y * dx) * scale
    meets = (on_line > _ZERO) & (on_line <= _ONE) & (on_wall >= _ZERO) & (on_wall <= _ONE)
    return _ONE - on_line + _TINY if meets else _ZERO
