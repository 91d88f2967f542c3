"""Stories and the mosaic on Reuters, and a story's step among a million synthetic documents."""

import statistics
import time
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, seconds
from textscape.collection import Collection
from textscape.numerics.neighbours import exact_neighbours
from textscape.reports.contents import Contents
from textscape.reports.measures import Measures
from textscape.reports.mosaic import Layout
from textscape.store.snapshot import open_snapshot

_STARTS, _TILES, _NEIGHBOURS = 200, 20_000, 15


def measure(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        news = textscape.build(data / "reuters" / "reuters.jsonl.gz", f"{folder}/reuters")
        yield from _rows("Reuters", branches(news) | step(news) | mosaic(news))
        many = pl.concat(corpora.synthetic(data))
        moments = np.random.default_rng(0).integers(365 * 86_400_000, size=many.height)
        many = many.with_columns(date=pl.Series(np.datetime64("2020", "ms") + moments))
        yield from _rows("1,000,000", step(textscape.build(many, f"{folder}/many", date="date")))


def branches(news: Collection, seed: int = 0) -> dict[str, str]:
    """Against the three most similar later articles, found by comparing with all of them.

    Similarity here is scikit-learn's TF-IDF. Both sides are judged on the starts that branch.
    """
    table = news.table()
    texts = table["title"].fill_null("") + " " + table["text"].fill_null("")
    matrix = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    dates = Measures(Contents(open_snapshot(news.path))).dates
    tags = [{*topics, *places} for topics, places in table.select("topics", "places").iter_rows()]
    ours, nearest = {}, {}
    for row, id in _starts(news, seed):
        if found := news.story(id):
            ours[row] = [branch.document.row for branch in found]
            cosines = (matrix @ matrix[row].T).toarray().ravel()
            later = np.flatnonzero(dates > dates[row])
            nearest[row] = later[np.argsort(-cosines[later])[:3]].tolist()
    back = sum(dates[it] <= dates[row] for row in ours for it in ours[row])
    figures = {"Starts that branch": f"{len(ours)} of {_STARTS}", "Back in time": str(back)}
    for name, chosen in [("branches", ours), ("three most similar", nearest)]:
        shared = [bool(tags[row] & tags[it]) for row in chosen if tags[row] for it in chosen[row]]
        pairs = [pair for rows in chosen.values() for pair in combinations(rows, 2)]
        alike = [matrix[one].multiply(matrix[other]).sum() for one, other in pairs]
        figures[f"Share a tag with the parent: {name}"] = f"{np.mean(shared):.1%}"
        figures[f"Cosine with each other: {name}"] = f"{np.mean(alike):.2f}"
    return figures


def step(collection: Collection) -> dict[str, str]:
    """From an id to the branches with their documents read."""
    times = []
    for _, id in _starts(collection)[:1] + _starts(collection):
        start = time.perf_counter()
        collection.story(id)
        times.append(1000 * (time.perf_counter() - start))
    median, slow = statistics.median(times[1:]), np.percentile(times[1:], 95)
    return {
        "A step: median, 95th percentile, first": f"{median:.0f}, {slow:.0f}, {times[0]:.0f} ms"
    }


def mosaic(news: Collection) -> dict[str, str]:
    """How many of a tile's eight touching tiles are among its 15 nearest documents."""
    within, space = np.arange(len(news)) < _TILES, Contents(open_snapshot(news.path)).vectors
    vectors = space.take(np.arange(_TILES))
    nearest = exact_neighbours(vectors, vectors, _NEIGHBOURS + 1).ids

    def judged(layout: Layout) -> str:
        found = news.mosaic(layout=layout, within=within)
        spots = np.stack(np.divmod(np.argsort(found.rows), found.columns), axis=1)
        touching = np.abs(spots[nearest] - spots[:, None]).max(axis=2) == 1
        taken = seconds(lambda: news.mosaic(layout=layout, within=within))
        return f"{touching.sum(axis=1).mean():.2f} in {taken:.2f} s"

    return {f"True neighbours touching a tile: {it}": judged(it) for it in ("map", "banded")}


def _starts(collection: Collection, seed: int = 0) -> list[tuple[int, str]]:
    rows = np.random.default_rng(seed).choice(len(collection), _STARTS, replace=False)
    return [(it.row, it.id) for it in collection.documents(rows)]


def _rows(corpus: str, figures: dict[str, str]) -> Iterator[Row]:
    for name, figure in figures.items():
        yield {"Documents": corpus, "Measure": name, "Result": figure}
