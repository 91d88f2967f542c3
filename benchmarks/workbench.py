"""The workbench's server with a million documents: bytes, latency and concurrent clients."""

import json
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, served
from textscape.server.app import STATIC

_DOCUMENTS = 1_000_000
_CHANGES = 60
_CLIENTS = 32
# What the page asks for at first, and then all at once when the selection changes.
_FIRST = ("overview", "points", "facets", "selections", "documents")
_CHANGE = ("counts", "matches", "documents")


def measure(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, "million")
        textscape.build(corpora.passages(data, _DOCUMENTS), folder)
        with served(folder) as client, ThreadPoolExecutor(_CLIENTS) as pool:
            yield from _rows(client, pool)


def _rows(client: httpx.Client, pool: ThreadPoolExecutor) -> Iterator[Row]:
    start = time.perf_counter()
    first = dict(zip(_FIRST, pool.map(client.get, _FIRST), strict=True))
    waited = time.perf_counter() - start
    page = sum(file.stat().st_size for file in STATIC.iterdir() if file.is_file())
    size = page + sum(len(response.raise_for_status().content) for response in first.values())
    overview, facets = first["overview"].json(), first["facets"].json()
    yield _row("Documents, facets", f"{overview['documents']:,}, {len(facets)}")
    yield _row("First view", f"{size / 1e6:.1f} MB, {waited:.1f} s on a new server")

    rng = random.Random(0)
    for name, paths in [("all facet counts", _CHANGE[:1]), ("counts, map and list", _CHANGE)]:
        times = []
        for _ in range(_CHANGES):
            selection = _selection(rng, overview["clusters"], facets)
            start = time.perf_counter()
            for answer in [pool.submit(client.get, path, params=selection) for path in paths]:
                answer.result().raise_for_status()
            times.append(1000 * (time.perf_counter() - start))
        median, slow = statistics.median(times), np.quantile(times, 0.95)
        yield _row(f"New selection: {name}", f"median {median:.0f} ms, 95% {slow:.0f} ms")

    def browse(seed: int) -> list[bool]:
        own = random.Random(seed)
        selections = [_selection(own, overview["clusters"], facets) for _ in range(3)]
        return [client.get(path, params=it).is_error for it in selections for path in _CHANGE]

    failed = [each for found in pool.map(browse, range(_CLIENTS)) for each in found]
    yield _row(f"{_CLIENTS} clients at once", f"{sum(failed)} errors in {len(failed)} requests")


def _row(name: str, result: str) -> Row:
    return {"Measure": name, "Result": result}


def _selection(rng: random.Random, clusters: list[Any], facets: list[Any]) -> dict[str, Any]:
    """One to three parts, each of a different kind."""
    cluster, facet = rng.choice(clusters), rng.choice(facets)
    turns, radius = np.linspace(0, 2 * np.pi, 60, endpoint=False), rng.uniform(0.1, 0.8)
    ring = np.c_[cluster["x"] + radius * np.cos(turns), cluster["y"] + radius * np.sin(turns)]
    choice = facet["values"][:2] or sorted(rng.sample(facet["edges"], 2))
    parts = {
        "q": " ".join(cluster["words"][:2]),
        "cluster": cluster["id"] if cluster["parent"] is None else cluster["parent"],
        "lasso": json.dumps(ring.round(3).ravel().tolist()),
        "facets": json.dumps({facet["column"]: choice}),
    }
    return dict(rng.sample(sorted(parts.items()), rng.randint(1, 3)))
