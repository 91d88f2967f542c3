"""A lesson is what the player sets: the arena, the sliders and the lifetime."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from textscape.companions.nero.arena.bodies import FIRING_RANGE, HEIGHT, RADIUS, WIDTH

Across = Annotated[float, Field(ge=0, le=WIDTH)]
Down = Annotated[float, Field(ge=0, le=HEIGHT)]
# Clear of the arena's edges.
InsideAcross = Annotated[float, Field(ge=RADIUS, le=WIDTH - RADIUS)]
InsideDown = Annotated[float, Field(ge=RADIUS, le=HEIGHT - RADIUS)]
Spot = tuple[InsideAcross, InsideDown]
Slider = Annotated[float, Field(ge=-100, le=100)]
Sensor = Literal[
    "enemy radar", "flag radar", "wall rays", "friends", "base", "on target", "line of fire"
]


class Model(BaseModel):
    """A misspelt key is an error, not a setting that is silently ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Rewards(Model):
    approach_enemy: Slider = 0
    hit_target: Slider = 0
    avoid_fire: Slider = 0
    stick_together: Slider = 0
    stand_ground: Slider = 0
    approach_flag: Slider = 0
    guard_base: Slider = 0


class Enemy(Model):
    kind: Literal["dummy", "turret", "rover"]
    at: Spot


class Lesson(Model):
    rewards: Rewards = Rewards()
    keep_distance: float = Field(default=0, ge=0, le=FIRING_RANGE)
    lifetime: int = Field(default=400, ge=50, le=3000)
    spawn: Spot = (150, HEIGHT / 2)
    walls: list[tuple[Across, Down, Across, Down]] = Field(default=[], max_length=100)
    flags: list[Spot] = Field(default=[], max_length=20)
    enemies: list[Enemy] = Field(default=[], max_length=50)


def first_fault(error: ValidationError) -> str:
    """Such as `lessons 2 rewards speed: extra inputs are not permitted`. Places count from 1."""
    fault = error.errors()[0]
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}{': ' if place else ''}{message[0].lower()}{message[1:]}"
