"""A network and the double pole written the obvious way, with nothing from the package."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

Controller = Callable[[list[float]], float]


def network(links: Sequence[dict[str, Any]], inputs: int) -> Controller:
    """From a champion's links. Its inputs are given without the bias."""
    incoming = defaultdict(list)
    for link in links:
        if link["enabled"]:
            incoming[link["depth"], link["target"]].append((link["source"], link["weight"]))
    order = sorted(incoming.items())
    values: dict[int, float] = defaultdict(float)

    def step(given: list[float]) -> float:
        values.update(enumerate([1.0, *given]))
        for (_, node), sources in order:
            total = sum([values[source] * weight for source, weight in sources])
            values[node] = total / math.sqrt(1 + total * total)
        return values[inputs]

    return step


def balance(controller: Controller, degrees: float = 1, velocities: bool = True) -> int:
    """The steps survived, up to 100,000."""
    state = [0, 0, math.radians(degrees), 0, 0, 0]
    limit = math.radians(36)
    for step in range(100_000):
        x, speed, long, long_rate, short, short_rate = state
        senses = [x / 4.8, long / 0.52, short / 0.52, speed / 2, long_rate / 2, short_rate / 2]
        force = 10 * controller(senses if velocities else senses[:3])
        state = advance(advance(state, force), force)
        if abs(state[0]) > 2.4 or abs(state[2]) > limit or abs(state[4]) > limit:
            return step
    return 100_000


def advance(state: list[float], force: float, h: float = 0.01) -> list[float]:
    k1 = _rates(state, force)
    k2 = _rates([state[i] + h / 2 * k1[i] for i in range(6)], force)
    k3 = _rates([state[i] + h / 2 * k2[i] for i in range(6)], force)
    k4 = _rates([state[i] + h * k3[i] for i in range(6)], force)
    return [state[i] + h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]) for i in range(6)]


def _rates(state: list[float], force: float) -> list[float]:
    _, speed, angle1, rate1, angle2, rate2 = state
    sin1, cos1, sin2, cos2 = math.sin(angle1), math.cos(angle1), math.sin(angle2), math.cos(angle2)
    # Half lengths are 0.5 m and 0.05 m, and masses 0.1 kg and 0.01 kg, on a cart of 1 kg.
    drag1 = 0.000002 * rate1 / (0.1 * 0.5) - 9.8 * sin1
    drag2 = 0.000002 * rate2 / (0.01 * 0.05) - 9.8 * sin2
    force += 0.1 * 0.5 * rate1**2 * sin1 + 0.75 * 0.1 * cos1 * drag1
    force += 0.01 * 0.05 * rate2**2 * sin2 + 0.75 * 0.01 * cos2 * drag2
    push = force / (1 + 0.1 * (1 - 0.75 * cos1**2) + 0.01 * (1 - 0.75 * cos2**2))
    turn1 = -0.75 * (push * cos1 + drag1) / 0.5
    turn2 = -0.75 * (push * cos2 + drag2) / 0.05
    return [speed, push, rate1, turn1, rate2, turn2]
