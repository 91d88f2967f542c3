"""Timing functions and whole processes, and tabling the results."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import httpx

# One line of a benchmark's table, by column.
Row = dict[str, object]

# A child's peak memory starts at that of its parent, so a small process stands between.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measured(name: str, data: Path) -> str:
    """A benchmark's results in Markdown. Each run of rows with the same columns is a table."""
    tables = []
    for header, rows in groupby(import_module(f"benchmarks.{name}").measure(data), key=list):
        lines = [header, ["---"] * len(header), *(row.values() for row in rows)]
        tables.append("".join(f"| {' | '.join(map(str, line))} |\n" for line in lines))
    return "\n".join(tables)


def seconds(work: Callable[[], object], repeats: int = 3, warm_up: bool = True) -> float:
    """The median time of a function, after a first call that imports and compiles."""
    if warm_up:
        work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*arguments: object, repeats: int = 3, env: Mapping[str, str] | None = None) -> Cost:
    """The median time and the peak memory of a `textscape` command, as a whole process."""
    line = [sys.executable, "-c", _WATCHER, sys.executable, "-m", "textscape", *map(str, arguments)]
    runs = []
    for _ in range(repeats):
        done = subprocess.run(line, capture_output=True, text=True, env=env)
        if done.returncode:
            raise RuntimeError(done.stderr)
        runs.append(Cost(*map(float, done.stdout.split())))
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(statistics.median(run.seconds for run in runs), max(run[1] for run in runs) / unit)


@contextmanager
def served(folder: Path) -> Iterator[httpx.Client]:
    """A client of `textscape serve`, which runs in another process."""
    line = [sys.executable, "-m", "textscape", "serve", str(folder), "--port", "0", "--no-open"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().split() if "://" in word)
            with httpx.Client(base_url=f"{url}api/", timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def named(package: str) -> str:
    """A peer's name with its installed version."""
    return f"{package} {version(package)}"
