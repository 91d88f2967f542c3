"""Fixed chunks on a thread pool: the same result on any number of cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import OpenBLASController, ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_chunks(work: Callable[[int, int], Result], count: int, size: int) -> list[Result]:
    """`work(start, stop)` for each run of `size` among `count` items."""
    return each(lambda start: work(start, min(start + size, count)), range(0, count, size))


def each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work(item)` for each item, in order. `work` must not itself wait on this pool."""
    items = list(items)
    if len(items) < 2 or workers() == 1:
        return [work(item) for item in items]
    return list(_pool(os.getpid(), workers()).map(work, items))


def together(main: Callable[[], Result], side: Callable[[], Item]) -> tuple[Result, Item]:
    """Both results. Each may use the pool, and fills the cores that the other leaves idle."""
    if workers() == 1:
        return main(), side()
    with ThreadPoolExecutor(1) as thread:
        later = thread.submit(side)
        return main(), later.result()


def workers() -> int:
    """How many threads may work at once."""
    if _Cores.workers:
        return _Cores.workers
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def cores(count: int | None = None) -> Iterator[None]:
    """Work on `count` threads (all cores by default), with BLAS on one thread inside each.

    BLAS splits its sums by its thread count, which would change results from machine to machine.
    Both settings belong to the process, so the first of several concurrent callers decides.
    """
    with _Cores.lock:
        if not _Cores.callers:
            _Cores.workers = count
            with _in_control():
                _Cores.blas = _blas("scipy.linalg" in sys.modules).limit(limits=1)
        _Cores.callers += 1
    try:
        yield
    finally:
        with _Cores.lock:
            _Cores.callers -= 1
            if not _Cores.callers:
                _Cores.workers = None
                with _in_control():
                    _Cores.blas.restore_original_limits()


class _Cores:
    lock = threading.Lock()
    callers = 0
    workers: int | None = None
    blas: Any = None


@contextmanager
def _in_control() -> Iterator[None]:
    """threadpoolctl ignores all but one thread, and any thread may be the first or last caller."""
    OpenBLASController.clear_controlling_thread(force=True)
    yield
    OpenBLASController.clear_controlling_thread()


@cache
def _blas(with_scipy: bool) -> Any:
    """The loaded libraries. SciPy brings its own, so they are looked for again once it is there."""
    return ThreadpoolController().select(user_api="blas")


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Keyed by process, since a forked child inherits a pool without its threads."""
    return ThreadPoolExecutor(threads, thread_name_prefix="textscape")
