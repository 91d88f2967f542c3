"""Spreads reading over the cores."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import TypeVar

from textscape.numerics.executors import mapped
from textscape.numerics.parallel import workers

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_THREADS = 8  # each holds a block in memory, and Polars has threads of its own


def in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], *, processes: bool = False
) -> Iterator[_Result]:
    """Like `Executor.map`, but taking only a few items ahead of the results."""
    threads = min(workers(), _MOST_THREADS)
    with ExitStack() as stack:
        if processes and threads > 1:
            work = stack.enter_context(_shared_out(work, threads - 1))
        yield from mapped(
            stack.enter_context(ThreadPoolExecutor(threads)), work, items, threads + 2
        )


def ahead(items: Iterator[_Item]) -> Iterator[_Item]:
    """The same items, none of them None, each made on another thread while the last is used."""
    with ThreadPoolExecutor(1) as pool:
        for item in mapped(pool, lambda _: next(items, None), count(), 2):
            if item is None:
                return
            yield item


@contextmanager
def _shared_out(
    work: Callable[[_Item], _Result], others: int
) -> Iterator[Callable[[_Item], _Result]]:
    """For work that holds Python's lock. This process has a share, and all till others start."""
    # Unlike Python's own pool, this one does not run the caller's script again.
    from joblib.externals.loky import ProcessPoolExecutor

    here = threading.Lock()
    with ProcessPoolExecutor(others) as pool:
        started = pool.submit(_load)

        def shared(item: _Item) -> _Result:
            if not here.acquire(blocking=not started.done()):
                return pool.submit(work, item).result()
            try:
                return work(item)
            finally:
                here.release()

        yield shared


def _load() -> None:
    """A process that is handed this has to import the readers."""
