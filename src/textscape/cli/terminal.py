"""Printing: results go to standard output, and progress to standard error."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from textscape.progress import Progress

if TYPE_CHECKING:
    from rich.console import Console

# A document must not be able to move the cursor or retitle the window.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def console(*, stderr: bool = False) -> "Console":
    """A console that prints text as it is."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    print(json.dumps(value, default=str))


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar for each stage on a terminal, and only the notes elsewhere."""
    if not sys.stderr.isatty():
        yield _Notes()
        return
    bars = _Bars()
    with bars.display:
        yield bars


class _Notes(Progress):
    def note(self, message: str) -> None:
        say(message)


class _Bars(Progress):
    def __init__(self) -> None:
        from rich import progress

        self.display = progress.Progress(
            progress.SpinnerColumn(finished_text="✓"),
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
            console=console(stderr=True),
            transient=True,
        )

    def stage(self, name: str, steps: int | None = None) -> None:
        for task in self.display.task_ids:
            self.display.update(task, total=1, completed=1)
        self.display.add_task(name, total=steps)

    def advance(self, steps: int = 1) -> None:
        self.display.advance(self.display.task_ids[-1], steps)

    def note(self, message: str) -> None:
        self.display.console.print(printable(message))
