"""Where mapped work runs: on this machine's threads, or on a Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, TypeVar

from textscape.errors import TextscapeError, missing_extra
from textscape.numerics.parallel import workers

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10


@contextmanager
def executor_for(scheduler: str | None = None, *, threads: int | None = None) -> Iterator[Executor]:
    """An executor on the Dask scheduler at an address or, without one, on local threads.

    A cluster needs Textscape installed throughout. The cluster outlives the block.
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
        _check_cluster(client, scheduler)
        try:
            yield remote
        except distributed.KilledWorker as error:
            raise TextscapeError(
                f"Workers at {scheduler} kept dying on one step, most likely for want of memory. "
                "Give them a larger --memory-limit or fewer --nthreads, and run this again."
            ) from error


def _check_cluster(client: Any, scheduler: str) -> None:
    """The scheduler unpickles work too, so it needs the package as the workers do."""
    found = client.run(find_spec, "textscape")
    if not found:  # An adaptive cluster starts workers only once there is work.
        logging.getLogger("textscape").warning(
            "Waiting for a worker. Start one with: dask worker %s", scheduler
        )
    found[scheduler] = client.run_on_scheduler(find_spec, "textscape")
    if lacking := [address for address, spec in found.items() if spec is None]:
        raise TextscapeError(
            f"Textscape is not installed at {', '.join(lacking)}. "
            "Install textscape[dask] for the scheduler and every worker."
        )


def mapped(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item], at_once: int
) -> Iterator[Result]:
    """`executor.map`, but taking items only as they are needed, which keeps memory bounded."""
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(executor.submit(work, item))
            if len(running) >= at_once:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:  # Or an error or Ctrl-C would wait for them all.
        for future in running:
            future.cancel()
