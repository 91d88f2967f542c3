"""Adjusted mutual information between labels and clusters, with default settings, over 3 seeds."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import polars as pl
from sklearn.metrics import adjusted_mutual_info_score

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row

SEEDS = (0, 1, 2)


def measure(data: Path) -> Iterator[Row]:
    for name in corpora.CORPORA:
        corpus = corpora.load(data, name)
        classes = corpus["label"].n_unique()
        scores = our_scores(corpus, [20, classes])
        yield {
            "Corpus": name,
            "Documents": f"{corpus.height:,}",
            "Labels": classes,
            "20 clusters": f"{scores[20]:.3f}",
            "As many as labels": f"{scores[classes]:.3f}",
        }


def our_scores(corpus: pl.DataFrame, counts: list[int]) -> dict[int, float]:
    """The mean AMI at each number of clusters. The build never sees the labels."""
    with TemporaryDirectory() as folder:
        texts = corpus["text"].to_list()
        built = [textscape.build(texts, f"{folder}/{seed}", seed=seed) for seed in SEEDS]
        return {
            count: mean(
                adjusted_mutual_info_score(corpus["label"], each.table(count)["cluster"])
                for each in built
            )
            for count in counts
        }
