"""Spreads reading over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_THREADS = 8  # each holds a block in memory, and Polars has threads of its own


def in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], *, processes: bool = False
) -> Iterator[_Result]:
    """Like `Executor.map`, but taking only a few items ahead of the results."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    pending: deque[Future[_Result]] = deque()
    executor: Callable[[int], Executor] = ThreadPoolExecutor
    if processes and threads > 1:
        # Unlike Python's own pool, this one does not run the caller's script again.
        from joblib.externals.loky import ProcessPoolExecutor

        executor = ProcessPoolExecutor
    with executor(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
