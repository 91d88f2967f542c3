"""Millions of synthetic documents of about 100 words, and what sampling costs on real ones."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import polars as pl
from sklearn.metrics import adjusted_mutual_info_score

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, command, seconds
from textscape.building import sample

_MILLION = 1_000_000


def measure(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        files = write_sources(data, folder, 5 * _MILLION)
        for millions in (5, 1):
            shutil.rmtree(folder / "built", ignore_errors=True)
            sources = files[: len(files) * millions // 5]
            cost = command("build", *sources, "-o", folder / "built", repeats=1)
            yield {
                "Build": f"{millions * _MILLION:,}",
                "Seconds": f"{cost.seconds:.0f}",
                "MB": f"{cost.megabytes:.0f}",
            }
        yield from changes(data, folder / "built")
        yield from sampling(data, folder / "built")


def documents(data: Path, count: int, seed: int = 0) -> Iterator[pl.DataFrame]:
    """The synthetic documents have 64 words, so each takes 36 more from another of its label."""
    another = pl.col("text").reverse().over("label").str.extract(r"^((?:\S+ ){0,37})")
    for batch in corpora.synthetic(data, count, seed):
        yield batch.with_columns(text=pl.col("text") + " " + another)


def write_sources(data: Path, folder: Path, count: int) -> list[Path]:
    files = []
    for number, batch in enumerate(documents(data, count)):
        files.append(folder / f"{number:03}.parquet")
        batch.write_parquet(files[-1], compression="lz4")
    return files


def changes(data: Path, path: Path) -> Iterator[Row]:
    collection = textscape.open(path)
    new = next(documents(data, 13_000, seed=1)).with_columns(id="new-" + pl.col("id"))
    days = list(new.iter_slices(1000))
    adding = [seconds(lambda: collection.add(days.pop()), 1, warm_up=False) for _ in range(9)]
    for change, taken in [
        ("Add 1,000, the first time", adding[0]),
        ("Add 1,000, median of the next 8", sorted(adding[1:])[4]),
        ("Add 1,000, slowest of those", max(adding[1:])),
        ("Add 1,000 with no ids", seconds(lambda: collection.add(days.pop().drop("id")), 1, False)),
        ("Add 1,000 that it has", seconds(lambda: collection.add(new.tail(1000)), 1, False)),
        ("Remove one", seconds(lambda: collection.remove("500000"), 1, False)),
        ("Check", seconds(collection.check, 1, False)),
    ]:
        yield {"Open million": change, "Seconds": f"{taken:.2f}"}


def sampling(data: Path, path: Path) -> Iterator[Row]:
    """Only the real collections together pass the sample's limit. For the rest, it is lowered."""
    frames = {name: corpora.load(data, name) for name in ("20news", "reuters")}
    trials = [(name, frame, frame.height // 2) for name, frame in frames.items()]
    trials.append(("20news", frames["20news"], frames["20news"].height // 4))
    trials.append(("pooled", pooled(data), sample.MOST_DOCUMENTS))
    for name, frame, most in trials:
        whole, sampled = (_ami(frame, path, it) for it in (frame.height, most))
        yield {
            "Collection": name,
            "Documents": f"{frame.height:,}",
            "Sample": f"{most:,}",
            "AMI, all": f"{whole:.3f}",
            "AMI, sample": f"{sampled:.3f}",
        }


def pooled(data: Path) -> pl.DataFrame:
    films = pl.read_ndjson(data / "movies" / "wikipedia_intros.jsonl.gz")
    tweets = pl.read_ndjson(data / "tweets" / "airline.jsonl.gz")
    return pl.concat(
        [
            *(corpora.load(data, name) for name in ("20news", "reuters", "movies", "yelp")),
            films.select("text", label=pl.col("genres").list.first()).drop_nulls(),
            tweets.select("text", label="airline"),
        ]
    )


def _ami(frame: pl.DataFrame, path: Path, most: int, seeds: int = 3) -> float:
    with patch.object(sample, "MOST_DOCUMENTS", most):
        tables = [
            textscape.build(frame, path, seed=seed).table(frame["label"].n_unique())
            for seed in range(seeds)
        ]
    return mean(adjusted_mutual_info_score(it["label"], it["cluster"]) for it in tables)
