"""The labelled collections that the benchmarks use, read from the folder given as `--data`."""

from collections.abc import Callable
from pathlib import Path

import polars as pl


def load(data: Path, name: str) -> pl.DataFrame:
    """One corpus, with a `text` and a `label` column."""
    return CORPORA[name](data).select("text", "label")


def _newsgroups(data: Path) -> pl.DataFrame:
    parts = [pl.read_ndjson(data / "20news" / f"{part}.jsonl.gz") for part in ("train", "test")]
    return pl.concat(parts)


def _reuters(data: Path) -> pl.DataFrame:
    """The articles that have a body and exactly one topic."""
    articles = pl.read_ndjson(data / "reuters" / "reuters.jsonl.gz")
    single = articles.filter(
        pl.col("topics").list.len() == 1, pl.col("text").str.strip_chars() != ""
    )
    return single.with_columns(label=pl.col("topics").list.first())


def _short_reuters(data: Path) -> pl.DataFrame:
    first_words = pl.col("text").str.extract_all(r"\S+").list.head(35).list.join(" ")
    return _reuters(data).with_columns(text=first_words)


CORPORA: dict[str, Callable[[Path], pl.DataFrame]] = {
    "20news": _newsgroups,
    "reuters": _reuters,
    "reuters-35": _short_reuters,
    "movies": lambda data: pl.read_ndjson(data / "movies" / "plots.jsonl.gz"),
    "yelp": lambda data: pl.read_ndjson(data / "reviews" / "yelp_cuisine.jsonl.gz"),
}
