"""A team in training, which saves itself as it goes."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import monotonic
from typing import Self, cast

import numpy as np
from filelock import FileLock, Timeout

from textscape.companions.nero.arena.bodies import SENSORS
from textscape.companions.nero.arena.rewards import marks
from textscape.companions.nero.checkpoints import Checkpoints
from textscape.companions.nero.curricula import Curriculum, TimedLesson
from textscape.companions.nero.lessons import Lesson, Sensor
from textscape.companions.nero.saves import (
    FORMAT,
    Course,
    Robot,
    Sample,
    Save,
    read_save,
    write_save,
)
from textscape.companions.nero.training import Training
from textscape.errors import TextscapeError

SAVE_EVERY = 2.0  # Seconds.
_SAMPLE_EVERY = 100  # Ticks, at first. Samples thin out as the history grows.
_MOST_SAMPLES = 240


class Team:
    """Holds its file's lock until it is closed, so that two trainers never overwrite each other."""

    def __init__(self, path: Path, sensors: Sequence[str] | None = None, seed: int = 0) -> None:
        """Resume the team at `path`, or else make one there with these sensors."""
        self.path, self.name, self._seed = path, path.stem, seed
        self.checkpoints = Checkpoints(path.with_suffix(".checkpoints"))
        self._lock = FileLock(path.with_name(f".{path.stem}.lock"), thread_local=False)
        try:
            self.checkpoints.folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise TextscapeError(
                f'The team "{self.name}" is being trained by another process. '
                "Stop that one, or choose another team."
            ) from None
        except OSError as error:
            raise TextscapeError(f"Could not write to {path.parent}: {error.strerror}.") from None
        try:
            if path.exists():
                self._load(read_save(path))
            else:
                self.sensors = cast(list[Sensor], list(sensors or SENSORS))
                self.training = Training(Lesson(), np.random.default_rng(seed), (), self.sensors)
                self.history: list[Sample] = []
                self.course: Course | None = None
            self.save()
        except BaseException:
            self._lock.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:  # Such as Ctrl-C halfway through a birth. The last save is whole, and recent.
            self._lock.release()
        else:
            self.close()

    def close(self) -> None:
        try:
            self.save()
        finally:
            self._lock.release()

    def teach(self, lesson: Lesson) -> None:
        self.training.teach(lesson)

    def train(self, ticks: int) -> None:
        while ticks > 0:
            stretch = min(ticks, _SAMPLE_EVERY - self.training.ticks % _SAMPLE_EVERY)
            self.training.run(stretch)
            ticks -= stretch
            self._sample()
            self.save_if_due()

    def follow(self, curriculum: Curriculum) -> Iterator[TimedLesson]:
        """Train through a curriculum, from where it last stopped, yielding each finished lesson."""
        digest = hashlib.sha256(curriculum.model_dump_json().encode()).hexdigest()[:16]
        if self.course is None or self.course.digest != digest:
            if self.training.ticks:
                self.checkpoint("Before a curriculum")
            self.course = Course(digest=digest, ticks=0)
        course, end = self.course, 0
        for lesson in curriculum.lessons:
            end += lesson.ticks
            if course.ticks >= end:
                continue
            self.teach(lesson.lesson())
            while stretch := min(end - course.ticks, _SAMPLE_EVERY):
                course.ticks += stretch
                self.train(stretch)
            self.checkpoint(f"After: {lesson.name}")
            yield lesson
        self.course = None
        self.save()

    def marks(self) -> tuple[float, float]:
        """The best and the mean mark out of 100, among the robots old enough to judge."""
        judged = marks(self.training.records[self.training.lives > 0], self.training.sliders)
        return (round(judged.max(), 1), round(judged.mean(), 1)) if len(judged) else (0.0, 0.0)

    def save(self) -> None:
        write_save(self.path, self._snapshot())
        self._saved_at = monotonic()
        self._saved = self.training.ticks, self.training.lesson

    def save_if_due(self) -> None:
        changed = self._saved != (self.training.ticks, self.training.lesson)
        if changed and monotonic() - self._saved_at >= SAVE_EVERY:
            self.save()

    def checkpoint(self, label: str) -> None:
        self.checkpoints.add(self._snapshot(label))

    def go_back(self, number: int) -> None:
        """Return to a checkpoint, after making one of the present."""
        save = self.checkpoints.read(number)
        self.checkpoint(f"Before going back to {number}")
        self._load(save)
        self.save()

    def _sample(self) -> None:
        tick, history = self.training.ticks, self.history
        gap = _SAMPLE_EVERY << (tick // (_SAMPLE_EVERY * _MOST_SAMPLES)).bit_length()
        if tick % gap or not self.training.lives.any():
            return
        best, mean = self.marks()
        species = Counter(self.training.population.species.tolist())
        history[:] = [sample for sample in history if sample.tick % gap == 0]
        history.append(Sample(tick=tick, best=best, mean=mean, species=species))

    def _snapshot(self, label: str = "") -> Save:
        training, population = self.training, self.training.population
        robots = [
            Robot(
                birth=population.births[i],
                species=population.species[i],
                lives=training.lives[i],
                record=training.records[i].tolist(),
                links=population.genome(i).tolist(),
            )
            for i in range(len(population))
        ]
        return Save(
            format=FORMAT,
            label=label,
            sensors=self.sensors,
            lesson=training.lesson,
            ticks=training.ticks,
            threshold=population.threshold,
            course=self.course,
            history=self.history,
            robots=robots,
        )

    def _load(self, save: Save) -> None:
        self.sensors, self.history, self.course = list(save.sensors), save.history, save.course
        self.training = resumed(save, self._seed)


def resumed(save: Save, seed: int = 0) -> Training:
    rng = np.random.default_rng([seed, save.ticks])
    training = Training(save.lesson, rng, [robot.genome() for robot in save.robots], save.sensors)
    population = training.population
    for i, robot in enumerate(save.robots):
        population.births[i], population.species[i] = robot.birth, robot.species
        training.lives[i], training.records[i] = robot.lives, robot.record
    population.born, population.threshold = int(population.births.max()) + 1, save.threshold
    training.ticks = save.ticks
    training.respawn()
    return training
