"""The team file: versioned JSON, checked whole when read and replaced whole when written."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, ValidationError, model_validator

from textscape.companions.nero.arena.bodies import INPUTS, TEAM_SIZE
from textscape.companions.nero.arena.rewards import REWARDS
from textscape.companions.nero.lessons import Lesson, Model, Sensor, first_fault
from textscape.companions.nero.neat.genome import COLUMNS, MAX_WEIGHT, Genome
from textscape.errors import TextscapeError
from textscape.store.disk import replacing

FORMAT: Literal[1] = 1

Count = Annotated[int, Field(ge=0, lt=2**53)]
Target = Annotated[int, Field(ge=len(INPUTS), lt=2**53)]
Depth = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
Measure = Annotated[float, Field(ge=-1e4, le=1e4)]


class Robot(Model):
    birth: Count
    species: Count
    lives: Count
    record: list[Measure] = Field(min_length=len(REWARDS), max_length=len(REWARDS))
    # Innovation number, source, target, the target's depth, weight, enabled.
    links: list[tuple[Count, Count, Target, Depth, Weight, bool]]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        numbers = [link[0] for link in self.links]
        if numbers != sorted(set(numbers)):
            raise ValueError("innovation numbers should rise")
        return self

    def genome(self) -> Genome:
        return np.array(self.links, np.float64).reshape(-1, COLUMNS)


class Sample(Model):
    """A point of the plots."""

    tick: Count
    best: float
    mean: float
    species: dict[int, Count]


class Course(Model):
    """How far the team is through a curriculum, which is known by a digest of its contents."""

    digest: str
    ticks: Count


class Save(Model):
    format: Literal[1]
    label: str = ""  # Of a checkpoint.
    sensors: list[Sensor] = Field(min_length=1)
    lesson: Lesson
    ticks: Count
    threshold: float = Field(gt=0)
    course: Course | None = None
    history: list[Sample]
    robots: list[Robot] = Field(min_length=TEAM_SIZE, max_length=TEAM_SIZE)

    def has_room(self) -> bool:
        """Whether its counts can go on rising."""
        counts = [max(it.birth, it.species, it.lives) for it in self.robots]
        numbers = [it.genome().max(initial=0) for it in self.robots]
        return max(self.ticks, *counts, *numbers) < 2**52

    @model_validator(mode="after")
    def _born_apart(self) -> Self:
        if len({robot.birth for robot in self.robots}) < len(self.robots):
            raise ValueError("two robots have the same birth number")
        return self


def read_save(path: Path) -> Save:
    try:
        value = json.loads(path.read_bytes())
        version = value.get("format") if isinstance(value, dict) else None
        if not isinstance(version, int) or version <= FORMAT:
            if (save := Save.model_validate(value)).has_room():
                return save
            raise ValueError("a count is too large")
    except OSError as error:
        raise TextscapeError(f"Could not read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        fault = first_fault(error) if isinstance(error, ValidationError) else str(error)
        fault = f"not JSON: {fault}" if isinstance(error, json.JSONDecodeError) else fault
        raise TextscapeError(
            f"The team file {path} is damaged ({fault}), and has been left as it is. "
            "Copy one of its checkpoints over it, or choose another team."
        ) from None
    raise TextscapeError(
        f"{path} is in team format {version}, and this version reads {FORMAT}. Upgrade Textscape."
    )


def write_save(path: Path, save: Save) -> None:
    with replacing(path) as staged:
        staged.write_bytes(save.model_dump_json().encode())
