"""The arena's measures, and the rows of its arrays. Each array has a column for each body.

Lengths are in arena units and times in ticks, 60 to a second. The y axis points down, as on a
screen, so a positive turn is to the right. Kernels are compiled with these numbers in them, so
clear Numba's cache after editing one.
"""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]

WIDTH, HEIGHT = 1000.0, 640.0
TEAM_SIZE = 50
RADIUS = 7.0
TOP_SPEED = 2.5
TOP_TURN = 0.1  # Radians.
HIT_POINTS = 10.0
FIRING_RANGE = 220.0
RELOAD = 20.0
RAY_RANGE = 110.0
BASE_RADIUS = 55.0

# Rows of `bodies`. SHOT is the length of the last shot, and HITS counts those of this life.
X, Y, HEADING, COS, SIN, HEALTH, RELOADING, SHOT, HITS = range(9)
BODY_ROWS = 9

_SECTORS = ("ahead left", "left", "behind left", "ahead right", "right", "behind right")
RAY_ANGLES = (-1.2, -0.5, 0.0, 0.5, 1.2)
SENSORS = {
    "enemy radar": [f"enemy {sector}" for sector in _SECTORS],
    "flag radar": [f"flag {sector}" for sector in _SECTORS],
    "wall rays": ["wall far left", "wall left", "wall ahead", "wall right", "wall far right"],
    "friends": ["friends ahead", "friends right"],
    "base": ["base ahead", "base right"],
    "on target": ["on target"],
    "line of fire": ["line of fire"],
}
# Rows of `senses` and of `actions`.
INPUTS = ["bias", *(name for names in SENSORS.values() for name in names)]
ENEMY_RADAR, FLAG_RADAR, RAYS, FRIENDS, BASE, ON_TARGET, LINE_OF_FIRE = (
    INPUTS.index(names[0]) for names in SENSORS.values()
)
OUTPUTS = ["speed", "turn", "fire"]
SPEED, TURN, FIRE = range(3)
