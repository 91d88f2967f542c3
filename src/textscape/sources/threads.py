"""Spreads reading over the cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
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
    executor: Callable[[int], Executor] = ThreadPoolExecutor
    if processes and threads > 1:
        # Unlike Python's own pool, this one does not run the caller's script again.
        from joblib.externals.loky import ProcessPoolExecutor

        executor = ProcessPoolExecutor
    with executor(threads) as pool:
        yield from mapped(pool, work, items, threads + 1)
