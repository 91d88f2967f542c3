"""The labelled collections that the benchmarks use, read from the folder given as `--data`."""

import gzip
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

_BATCH = 50_000
_DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")


def load(data: Path, name: str) -> pl.DataFrame:
    """One corpus, with a `text` and a `label` column."""
    return CORPORA[name](data).select("text", "label")


def synthetic(data: Path, count: int = 1_000_000, seed: int = 0) -> Iterator[pl.DataFrame]:
    """Synthetic documents, in batches, with `id`, `text` and `label`.

    Each is three to six sentences, drawn at random from the real documents of one label.
    """
    real = pl.concat([load(data, name) for name in ("20news", "reuters", "movies", "yelp")])
    spaced = pl.col("text").str.replace_all(r"\s+", " ")
    sentences = (
        real.select("label", spaced.str.replace_all(r"([.!?]) ", "$1\n").str.split("\n"))
        .explode("text")
        .filter(pl.col("text").str.len_bytes().is_between(20, 160))
        .sort("label", maintain_order=True)
    )
    sizes = sentences["label"].rle().struct.field("len").to_numpy().astype(np.int64)
    firsts, rng = np.cumsum(sizes) - sizes, np.random.default_rng(seed)
    for start in range(0, count, _BATCH):
        rows = np.arange(start, min(start + _BATCH, count))
        lengths = rng.integers(3, 7, len(rows))
        labels = rng.choice(len(sizes), len(rows), p=sizes / sizes.sum()).repeat(lengths)
        drawn = sentences[firsts[labels] + rng.integers(sizes[labels])]
        yield (
            drawn.with_columns(id=pl.Series(rows.repeat(lengths)).cast(pl.String))
            .group_by("id", maintain_order=True)
            .agg(pl.col("text").str.join(" "), pl.col("label").first())
        )


def passages(data: Path, count: int) -> pl.DataFrame:
    """Passages of 25 words from Reuters articles, with their dates, topics, places and lengths."""
    articles = pl.read_ndjson(data / "reuters" / "reuters.jsonl.gz")
    words = articles["text"].str.extract_all(r"\S+")
    long = words.list.len() > 25
    articles, words = articles.filter(long), words.filter(long)
    rng = np.random.default_rng(0)
    rows = rng.integers(len(words), size=count)
    lengths = words.list.len().to_numpy()
    flat, starts = words.explode(), (np.cumsum(lengths) - lengths)[rows].astype(np.int64)
    starts += rng.integers(lengths[rows] - 25)
    text = pl.concat_str([pl.lit(flat.gather(starts + at)) for at in range(25)], separator=" ")
    columns = articles.select("date", "topics", "places", "type")[rows]
    return columns.with_columns(text=text, length=lengths[rows], id=pl.int_range(pl.len()))


def dictionary() -> pl.DataFrame:
    """The entries of Debian's dict-gcide, which nothing was tuned to, labelled by initial."""
    whole = gzip.decompress(_DICTIONARY.read_bytes()).decode("latin-1")
    entries = pl.DataFrame({"text": re.split(r"\n\n(?=[A-Z].*\\)", whole)[1:]})
    return entries.with_columns(label=pl.col("text").str.head(1))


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
