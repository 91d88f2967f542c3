"""Who does the work on each segment: this machine's threads, or a Dask cluster's workers."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from textscape.errors import TextscapeError, check_count
from textscape.numerics.executors import executor_for, mapped
from textscape.numerics.kernel import when_compiling
from textscape.numerics.parallel import cores, workers
from textscape.progress import Progress
from textscape.store.manifest import DATA
from textscape.store.writer import Writer, writing

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each segment's work already spreads over all cores. A second one fills its serial stretches, and
# more would only add memory.
_LOCAL_AT_ONCE = 2
# A task for a cluster is only some file names.
_REMOTE_AT_ONCE = 1000
_COMPILING = "Compiling for this machine. That takes some seconds, and happens only once."


@dataclass(frozen=True)
class Means:
    """How work is done. None of it changes the result."""

    threads: int | None = None
    scheduler: str | None = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        check_count(self.threads, "--workers")


@dataclass(frozen=True)
class Crew:
    writer: Writer
    progress: Progress
    executor: Executor
    remote: bool

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """In order, taking items only as they are needed."""
        if not self.remote:
            return mapped(self.executor, work, items, _LOCAL_AT_ONCE)
        task = partial(_on_worker, self.writer.folder, work)
        return mapped(self.executor, task, items, _REMOTE_AT_ONCE)


@contextmanager
def working(path: Path, means: Means) -> Iterator[Crew]:
    """Be the collection's only writer, with a crew."""
    with (
        reporting_losses(),
        writing(path) as writer,
        cores(means.threads),
        when_compiling(lambda: means.progress.note(_COMPILING)),
        executor_for(means.scheduler, threads=min(workers(), _LOCAL_AT_ONCE)) as executor,
    ):
        yield Crew(writer, means.progress, executor, means.scheduler is not None)


@contextmanager
def reporting_losses() -> Iterator[None]:
    """A cluster that goes away, or keeps losing workers, is not a fault of the program."""
    try:
        yield
    except Exception as error:
        if isinstance(error, CancelledError) or type(error).__module__.startswith("distributed"):
            raise TextscapeError(
                f"The Dask cluster gave up ({type(error).__name__}), and nothing has changed. "
                "Check its scheduler and its workers' memory, and run the same command to go on."
            ) from error
        raise


def _on_worker(folder: Path, work: Callable[[Item], Result], item: Item) -> Result:
    if not (folder / DATA).is_dir():
        raise TextscapeError(
            f"A Dask worker cannot see {folder.parent}. Share it with every worker, at that path."
        )
    with cores():
        return work(item)
