"""The folder of teams, and the squads that are drawn from them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from textscape.companions.nero.arena.bodies import SENSORS, TEAM_SIZE
from textscape.companions.nero.lessons import Lesson
from textscape.companions.nero.neat.genome import Genome
from textscape.companions.nero.saves import read_save
from textscape.companions.nero.team import Team, resumed
from textscape.companions.nero.training import Training
from textscape.errors import TextscapeError

UNTRAINED = "untrained"
_NAME = re.compile(r"\w([\w -]{0,38}\w)?")


class Teams:
    def __init__(self, folder: str | Path | None = None) -> None:
        """By default, `textscape/nero` in the user's data folder."""
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
        self.folder = Path(folder) if folder else data / "textscape" / "nero"

    def names(self) -> list[str]:
        """The most recently trained first."""
        paths = [path for path in self.folder.glob("*.json") if _is_name(path.stem)]
        return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns)]

    def open(self, name: str, sensors: Sequence[str] | None = None, seed: int = 0) -> Team:
        """Resume a team, or make it. Close it when done, or use it in a `with` block."""
        if not _is_name(name):
            raise TextscapeError(
                f'"{name}" cannot name a team. Use up to 40 letters, digits, spaces and hyphens, '
                f'other than "{UNTRAINED}".'
            )
        if unknown := sorted(set(sensors or ()) - set(SENSORS)):
            known = ", ".join(SENSORS)
            raise TextscapeError(f'There is no sensor "{unknown[0]}". Choose from {known}.')
        return Team(self.folder / f"{name}.json", sensors, seed)

    def squads(self, first: str, second: str, seed: int = 0) -> tuple[list[Genome], list[Genome]]:
        """Both sides of a battle. The seed makes any untrained robots, unlike on the two sides."""
        return self.squad(first, 2 * seed), self.squad(second, 2 * seed + 1)

    def squad(self, recipe: str, seed: int = 0) -> list[Genome]:
        """Such as `scouts:20,snipers:30`, the fittest of each. Teams with no count fill it up."""
        parts = [part.strip().partition(":") for part in recipe.split(",")]
        if not all(re.fullmatch(r" *\d{1,3}", count) for _, colon, count in parts if colon):
            raise TextscapeError(f'"{recipe}" is not a squad. Write it as scouts:20,snipers:30.')
        sharing = [place for place, (_, colon, _) in enumerate(parts) if not colon]
        counts = [int(count or 0) for _, _, count in parts]
        spare = max(TEAM_SIZE - sum(counts), len(sharing))
        for turn, place in enumerate(sharing):
            counts[place] = (spare + turn) // len(sharing)
        if not 0 < sum(counts) <= TEAM_SIZE:
            raise TextscapeError(
                f'The squad "{recipe}" has {sum(counts)} robots. Give it from 1 to {TEAM_SIZE}.'
            )
        return [
            genome
            for (name, _, _), count in zip(parts, counts, strict=True)
            for genome in self._ranked(name.strip(), seed)[:count]
        ]

    def _ranked(self, name: str, seed: int) -> list[Genome]:
        if name == UNTRAINED:
            training = Training(Lesson(), np.random.default_rng(seed))
        elif name in self.names():
            training = resumed(read_save(self.folder / f"{name}.json"))
        else:
            known = ", ".join([*self.names(), UNTRAINED])
            raise TextscapeError(
                f'{self.folder} has no team "{name}". Choose from {known}, or make it with '
                "`textscape nero train` or `textscape nero play`."
            )
        order = np.argsort(-training.fitness(), kind="stable")
        return [training.population.genome(i) for i in order]


def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name != UNTRAINED
