"""Where mapped work runs: on this machine's threads, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from textscape.errors import TextscapeError, missing_extra
from textscape.numerics.parallel import workers

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10


@contextmanager
def executor_for(scheduler: str | None = None, *, threads: int | None = None) -> Iterator[Executor]:
    """An executor on the Dask scheduler at an address or, without one, on local threads.

    A cluster's workers need Textscape installed. The cluster outlives the block.
    """
    if scheduler is None:
        with ThreadPoolExecutor(threads or workers()) as local:
            yield local
        return
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None
    try:
        client = distributed.Client(  # type: ignore[no-untyped-call]
            scheduler, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError) as error:
        raise TextscapeError(
            f'No Dask scheduler answers at "{scheduler}". Start one with `dask scheduler`, and '
            "give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error
    # Work may write files, so Dask must not take equal arguments for a result that it has already.
    with client, client.get_executor(pure=False) as remote:  # type: ignore[no-untyped-call]
        yield remote


def mapped(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item], at_once: int
) -> Iterator[Result]:
    """`executor.map`, but taking items only as they are needed, which keeps memory bounded."""
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(executor.submit(work, item))
        if len(running) >= at_once:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
