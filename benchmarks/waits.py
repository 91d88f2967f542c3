"""How long a person waits for each feature, through each interface, at each size."""

import json
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx
import polars as pl

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, command, seconds, served


class Feature(NamedTuple):
    python: Callable[[Any], object]
    # DIR stands for the collection, and OUT for a folder beside it.
    command: str
    # A GET, or a POST of the JSON after the space.
    http: str | None = None


FEATURES = {
    "Info": Feature(lambda it: it.info(), "info DIR", "overview"),
    "Search": Feature(
        lambda it: it.search("late train")[:], "search DIR late", "documents?q=late+train"
    ),
    "Similar": Feature(lambda it: it.similar("7")[:], "similar DIR 7", "similar?id=7"),
    "Duplicates": Feature(lambda it: it.duplicates(), "duplicates DIR"),
    "Clusters": Feature(lambda it: it.clusters(k=20), "clusters DIR -k 20"),
    "Describe": Feature(
        lambda it: it.describe(where="time"), "describe DIR --where time", "description?q=time"
    ),
    "Topics": Feature(lambda it: it.topics(10), "topics DIR -k 10", "topics?k=10"),
    "Dendrogram": Feature(lambda it: it.dendrogram(), "dendrogram DIR", "dendrogram"),
    "Explain": Feature(lambda it: it.explain("7", "8"), "explain DIR 7 8", "reasons?a=7&b=8"),
    "Explain a cluster": Feature(lambda it: it.explain(cluster=1), "explain DIR --cluster 1"),
    "Hierarchy": Feature(lambda it: it.hierarchy(), "hierarchy DIR", "hierarchy"),
    "Story": Feature(lambda it: it.story("7"), "story DIR 7", 'story {"id":"7"}'),
    "Trends": Feature(lambda it: it.trends(), "trends DIR", "trends"),
    "Mosaic": Feature(lambda it: it.mosaic(), "mosaic DIR", "mosaic"),
    "Graph": Feature(lambda it: it.graph(where="time"), "graph DIR --where time", "graph?q=time"),
    "Words": Feature(lambda it: it.words("time"), "words DIR time"),
    "Train": Feature(lambda it: it.classify_train(), "classify train DIR -o OUT/model"),
    "Predict": Feature(
        lambda it: it.classify_predict(textscape.Classifier.load(it.path.with_name("model"))),
        "classify predict OUT/model DIR -o OUT/predicted.parquet",
    ),
    "Export": Feature(
        lambda it: it.export(it.path.with_name("all.csv")),
        "export DIR -o OUT/all.csv",
        "export?format=csv",
    ),
}


def measure(data: Path) -> Iterator[Row]:
    columns: dict[str, dict[str, str]] = {}
    for name, frame in collections(data):
        with TemporaryDirectory() as folder:
            columns[name] = dict(waits(frame, Path(folder), warm_up=not columns))
    for feature in ["Build", "Build, MB", *FEATURES]:
        yield {"": feature} | {name: cells[feature] for name, cells in columns.items()}


def collections(data: Path) -> Iterator[tuple[str, pl.DataFrame]]:
    yield "200 tweets", pl.read_ndjson(data / "tweets" / "airline.jsonl.gz").sample(200, seed=0)
    entries = corpora.dictionary()
    yield "20,000 entries", entries.sample(20_000, seed=0)
    books = entries.group_by(book=pl.int_range(pl.len()) * 50 // pl.len(), maintain_order=True)
    yield "50 books", books.agg(pl.col("text").str.join("\n\n"), label=pl.first("label") < "M")
    for count in (100_000, 1_000_000):
        yield f"{count:,} passages", corpora.passages(data, count).rename({"type": "label"})


def waits(frame: pl.DataFrame, folder: Path, warm_up: bool) -> Iterator[tuple[str, str]]:
    """Each time is that of a first call: from Python, over HTTP, and as a whole command."""
    days = pl.lit(date(2026, 1, 1)) + pl.duration(days=pl.int_range(pl.len()) * 365 // pl.len())
    source, path = folder / "source.parquet", folder / "built"
    frame.select("text", "label", date=days, id=pl.int_range(pl.len())).write_parquet(source)
    timed = partial(seconds, repeats=1, warm_up=warm_up)
    built = timed(lambda: textscape.build(source, path))
    cost = command("build", source, "-o", path, repeats=1)
    yield "Build", f"{built:.2f} / – / {cost.seconds:.1f}"
    yield "Build, MB", f"{cost.megabytes:,.0f}"
    with served(path) as client:
        for name, feature in FEATURES.items():
            python = timed(partial(_in_python, feature, path))
            http = f"{_over_http(client, feature.http):.2f}" if feature.http else "–"
            line = feature.command.replace("DIR", str(path)).replace("OUT", str(folder)).split()
            yield name, f"{python:.2f} / {http} / {command(*line, repeats=1).seconds:.1f}"


def _in_python(feature: Feature, path: Path) -> None:
    feature.python(textscape.open(path))


def _over_http(client: httpx.Client, request: str) -> float:
    path, _, body = request.partition(" ")
    reply = client.post(path, json=json.loads(body)) if body else client.get(path)
    return reply.raise_for_status().elapsed.total_seconds()
