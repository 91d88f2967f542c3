"""A curriculum is a TOML file of lessons, each with a length in ticks."""

import tomllib
from pathlib import Path

from pydantic import Field, ValidationError

from textscape.companions.nero.lessons import Lesson, Model, Sensor, first_fault
from textscape.errors import TextscapeError

_SHIPPED = Path(__file__).with_name("courses")


class TimedLesson(Lesson):
    name: str = Field(default="Lesson", max_length=100)
    ticks: int = Field(gt=0)

    def lesson(self) -> Lesson:
        return Lesson(**self.model_dump(exclude={"name", "ticks"}))


class Curriculum(Model):
    about: str = ""
    sensors: list[Sensor] | None = Field(
        default=None, min_length=1
    )  # For a new team. By default, all.
    lessons: list[TimedLesson] = Field(min_length=1)


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"))}


def read_curriculum(source: str | Path) -> Curriculum:
    """From a file, or by the name of one that is shipped."""
    path = Path(source) if Path(source).is_file() else shipped().get(str(source))
    if path is None:
        raise TextscapeError(
            f'There is no curriculum "{source}". Give a TOML file, or one of '
            f"{', '.join(shipped())}."
        )
    try:
        return Curriculum.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise TextscapeError(f"{path} is not a curriculum. At {first_fault(error)}.") from None
    except UnicodeDecodeError:
        raise TextscapeError(f"{path} is not in UTF-8, as TOML must be. Save it so.") from None
    except (OSError, ValueError, RecursionError) as error:
        raise TextscapeError(f"Could not read {path} as TOML: {error}.") from None
