"""The practice enemies' fixed networks."""

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.neat.genome import from_links

_SPEED, _TURN, _FIRE = (len(b.INPUTS) + output for output in (b.SPEED, b.TURN, b.FIRE))
_STAND = [(0, _SPEED, -1e4)]
_FIRE_ON_TARGET = [(b.ON_TARGET, _FIRE, 1.0)]
# Slow, so that a robot can outrun it by circling close.
_TRACK = [(b.ENEMY_RADAR + sector, _TURN, -0.25 if sector < 3 else 0.25) for sector in range(6)]
_BOUNCE = [(b.RAYS + ray, _TURN, weight) for ray, weight in enumerate((0.4, 1, 2, -0.8, -0.4))]

ENEMIES = {
    "dummy": from_links(_STAND),
    "turret": from_links(_STAND + _TRACK + _FIRE_ON_TARGET),
    "rover": from_links([(0, _SPEED, -0.2), *_BOUNCE, *_FIRE_ON_TARGET]),
}
