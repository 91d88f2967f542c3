"""Short jobs on all cores, for threads that often hand each other the GIL.

Linux tends to wake a thread on the core of the one that woke it, above all in a virtual machine.
Such threads then share one core for tens of milliseconds, so each is kept to cores of its own.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from textscape.numerics.parallel import each, workers

Result = TypeVar("Result")


def in_lanes(work: Callable[[int, int], Result], count: int, size: int) -> list[Result]:
    """As `in_chunks`. `work` must start no thread, which would inherit its few cores."""
    starts, results = range(0, count, size), dict[int, Result]()
    lanes, waiting = min(workers(), len(starts)), deque(starts)

    def run(lane: int) -> None:
        with _kept_apart(lane, lanes):
            while (start := _next_of(waiting)) is not None:
                results[start] = work(start, min(start + size, count))

    each(run, range(lanes))
    return [results[start] for start in starts]


def _next_of(waiting: deque[int]) -> int | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


@contextmanager
def _kept_apart(lane: int, lanes: int) -> Iterator[None]:
    if lanes == 1 or not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = sorted(os.sched_getaffinity(0))
    with suppress(OSError):  # A sandbox may forbid it, or there are more lanes than cores.
        os.sched_setaffinity(0, cores[lane::lanes])
    try:
        yield
    finally:
        with suppress(OSError):
            os.sched_setaffinity(0, cores)
