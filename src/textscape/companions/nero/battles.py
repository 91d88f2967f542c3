"""Two squads fight, with no learning. The same seed gives the same battle."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.arena.world import Side, Wall, World
from textscape.companions.nero.neat.genome import Genome

Mode = Literal["elimination", "capture"]

BASES = ((110.0, b.HEIGHT / 2), (b.WIDTH - 110, b.HEIGHT / 2))
# The same from either end.
WALLS: list[Wall] = [
    (500, 70, 500, 190),
    (500, 450, 500, 570),
    (330, 200, 330, 280),
    (670, 360, 670, 440),
    (250, 470, 340, 470),
    (660, 170, 750, 170),
]
TIME_LIMIT = 3600
CAPTURE_TICKS = 120
TICKS_A_FRAME = 3


class Outcome(NamedTuple):
    winner: int | None  # 0 or 1, or None for a draw.
    reason: Literal["elimination", "capture", "time"]
    ticks: int
    survivors: tuple[int, int]


class Frame(NamedTuple):
    bodies: list[list[float]]
    captured: list[float]  # How near each side is to taking the other's base, up to 1.


def fight(
    squads: tuple[Sequence[Genome], Sequence[Genome]],
    mode: Mode = "elimination",
    seed: int = 0,
    recording: list[Frame] | None = None,
) -> Outcome:
    """Each side's flag is the other's base, which it takes by outnumbering the defenders there.

    At the time limit, the side nearer to a capture wins, or else the one with more hit points.
    """
    rng = np.random.default_rng(seed)
    sides = Side(squads[0], BASES[0], [BASES[1]]), Side(squads[1], BASES[1], [BASES[0]])
    world = World(sides, WALLS, battle=True)
    for i in range(world.count):
        world.spawn(i, int(i >= world.first), rng)
    health = np.split(world.bodies[b.HEALTH], [world.first])
    held = [0, 0]
    reason: Literal["elimination", "capture", "time"] = "time"
    ticks = 0
    while reason == "time" and ticks < TIME_LIMIT:
        for _ in range(TICKS_A_FRAME):
            world.step()
        ticks += TICKS_A_FRAME
        if mode == "capture":
            held = [held[side] + TICKS_A_FRAME * _holds(world, side) for side in (0, 1)]
        if recording is not None:
            recording.append(Frame(world.frame(), [time / CAPTURE_TICKS for time in held]))
        if max(held) >= CAPTURE_TICKS:
            reason = "capture"
        elif not (health[0].any() and health[1].any()):
            reason, held = "elimination", [0, 0]
    first, second = ((held[side], float(health[side].sum())) for side in (0, 1))
    survivors = int(np.count_nonzero(health[0])), int(np.count_nonzero(health[1]))
    return Outcome(None if first == second else int(second > first), reason, ticks, survivors)


def _holds(world: World, side: int) -> bool:
    x, y = BASES[1 - side]
    bodies = world.bodies
    there = (np.hypot(bodies[b.X] - x, bodies[b.Y] - y) < b.BASE_RADIUS) & (bodies[b.HEALTH] > 0)
    counts = np.count_nonzero(there[: world.first]), np.count_nonzero(there[world.first :])
    return bool(counts[side] > counts[1 - side])
