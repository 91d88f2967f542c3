"""What the page shows and does: one open team, which trains for as long as the page asks."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from textscape.companions.nero import battles
from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.arena.rewards import marks
from textscape.companions.nero.curricula import read_curriculum, shipped
from textscape.companions.nero.lessons import Lesson, Rewards
from textscape.companions.nero.neat.genome import ENABLED, SOURCE
from textscape.companions.nero.teams import UNTRAINED, Teams
from textscape.companions.nero.training import Training
from textscape.errors import TextscapeError

Json = dict[str, Any]

_FIRST_TEAM = "Recruits"
_FRAME_SECONDS = 0.03  # At full speed, the page still gets a picture this often.


class Game:
    def __init__(self, teams: Teams, name: str | None = None) -> None:
        """Open the named team, or else the one that was trained last."""
        self.teams = teams
        self.team = teams.open(name or next(iter(teams.names()), _FIRST_TEAM), seed=time.time_ns())
        # Any compiling happens before the page opens, and not as a stall in the first lesson.
        rehearsal = Lesson(lifetime=50, rewards=Rewards(guard_base=1))
        Training(rehearsal, np.random.default_rng(0)).run(100)

    def overview(self) -> Json:
        return {
            "team": self.team.name,
            "teams": sorted(self.teams.names()),
            "sensors": self.team.sensors,
            "lesson": self.team.training.lesson,
            "checkpoints": [kept._asdict() for kept in self.team.checkpoints.newest_first()],
            "curricula": {name: read_curriculum(path) for name, path in shipped().items()},
            "rules": {
                "width": b.WIDTH,
                "height": b.HEIGHT,
                "radius": b.RADIUS,
                "baseRadius": b.BASE_RADIUS,
                "firingRange": b.FIRING_RANGE,
                "hitPoints": b.HIT_POINTS,
                "reload": b.RELOAD,
                "teamSize": b.TEAM_SIZE,
                "rayAngles": b.RAY_ANGLES,
                "rayRange": b.RAY_RANGE,
                "sensors": list(b.SENSORS),
                "inputs": b.INPUTS,
                "outputs": b.OUTPUTS,
                "untrained": UNTRAINED,
            },
        }

    def switch(self, name: str, sensors: Sequence[str] | None = None) -> None:
        """Open another team. Giving sensors means that it is to be a new one."""
        if sensors and name.casefold() in map(str.casefold, self.teams.names()):
            raise TextscapeError(f'There is already a team "{name}". Choose another name.')
        if name != self.team.name:
            self.team.save()
            self.team, old = self.teams.open(name, sensors, time.time_ns()), self.team
            old.close()
            self.team.save()  # It is now the one that was trained last.

    def advance(self, ticks: int, watched: int | None, plotted: int) -> Json:
        """Train, and give a picture. The plots come too, unless they end at tick `plotted`."""
        deadline = time.monotonic() + _FRAME_SECONDS
        while ticks > 0 and time.monotonic() < deadline:
            self.team.train(min(ticks, 50))
            ticks -= 50
        training, history = self.team.training, self.team.history
        latest = history[-1].tick if history else 0
        return {
            "team": self.team.name,
            "tick": training.ticks,
            "children": training.population.born - len(training.population),
            "bodies": training.world.frame(),
            "species": training.population.species.tolist(),
            "fittest": int(training.fitness().argmax()),
            "history": None if latest == plotted else [sample.model_dump() for sample in history],
            "brain": None if watched is None else self._brain(watched),
        }

    def battle(self, first: str, second: str, mode: battles.Mode, seed: int) -> Json:
        self.team.save()
        squads = self.teams.squads(first, second, seed)
        frames: list[battles.Frame] = []
        outcome = battles.fight(squads, mode, seed, frames)
        return outcome._asdict() | {
            "mode": mode,
            "sizes": list(map(len, squads)),
            "frames": [frame._asdict() for frame in frames],
            "ticksAFrame": battles.TICKS_A_FRAME,
            "walls": battles.WALLS,
            "bases": battles.BASES,
        }

    def _brain(self, i: int) -> Json:
        training = self.team.training
        genome, lives = training.population.genome(i), int(training.lives[i])
        outer = training.world.networks.values[i, : len(b.INPUTS) + len(b.OUTPUTS)]
        return {
            "robot": i,
            "birth": int(training.population.births[i]),
            "lives": lives,
            "mark": float(marks(training.records[i], training.sliders)) if lives else None,
            "links": genome[genome[:, ENABLED] > 0, SOURCE:ENABLED].round(3).tolist(),
            "values": outer.round(2).tolist(),
        }
