"""nDCG@10 of each mode with default settings, beside bm25s with stemming.

Cranfield and SciFact have people's judgements. In the known-item sets a title is the query, and its
own text, indexed without it, is the one right answer. In the same-subject sets a held-out text's
first words are the query, and any text with its label is right.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

import numpy as np
import polars as pl

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, named
from textscape.collection.searching import Mode


class Task(NamedTuple):
    # With `id`, `title` and `text`.
    documents: pl.DataFrame
    queries: list[str]
    # For each query, the grade of each relevant id.
    grades: list[dict[str, int]]

    def ndcg(self, rankings: list[list[str]]) -> float:
        def gain(grades: list[int]) -> float:
            return sum(grade / np.log2(2 + rank) for rank, grade in enumerate(grades[:10]))

        return mean(
            gain([grades.get(id, 0) for id in ids]) / gain(sorted(grades.values(), reverse=True))
            for ids, grades in zip(rankings, self.grades, strict=True)
        )


def measure(data: Path) -> Iterator[Row]:
    for name, task in tasks(data):
        yield {"Collection": name, named("bm25s"): f"{task.ndcg(_bm25s(task)):.3f}"} | scores(task)


def scores(task: Task, encoder: str | None = None) -> Row:
    row: Row = {}
    with TemporaryDirectory() as folder:
        collection = textscape.build(task.documents, f"{folder}/it", encoder=encoder)
        for mode in get_args(Mode):
            found = collection.search_many(task.queries, mode=mode)
            row[f"`{mode}`"] = f"{task.ndcg([[hit.id for hit in hits] for hits in found]):.3f}"
    return row


def tasks(data: Path) -> Iterator[tuple[str, Task]]:
    for name in ("cranfield", "scifact"):
        yield name, _judged(data / name)
    yield "reuters, known item", _known_item(data / "reuters" / "reuters.jsonl.gz")
    yield "movies, known item", _known_item(data / "movies" / "plots.jsonl.gz")
    for name in ("20news", "reuters", "yelp"):
        yield f"{name}, same subject", _same_subject(corpora.load(data, name))


def _same_subject(corpus: pl.DataFrame) -> Task:
    rows = corpus.filter(pl.col("text").str.count_matches(r"\S+") >= 20)
    rows = rows.sample(fraction=1, shuffle=True, seed=0).head(5300).with_row_index("id")
    rows = rows.with_columns(pl.col("id").cast(pl.String), title=pl.lit(""))
    asked, documents = rows[:300], rows[300:]
    ids = dict(documents.group_by("label").agg("id").iter_rows())
    asked = asked.filter(pl.col("label").is_in(list(ids)))
    queries = asked["text"].str.extract_all(r"\w+").list.head(12).list.join(" ").to_list()
    grades = [dict.fromkeys(ids[label], 1) for label in asked["label"]]
    return Task(documents.select("id", "title", "text"), queries, grades)


def _judged(folder: Path) -> Task:
    grades: dict[str, dict[str, int]] = {}
    judgements = pl.read_csv(folder / "qrels.tsv", separator="\t", infer_schema=False)
    for query, id, grade in judgements.iter_rows():
        if int(grade) > 0:
            grades.setdefault(query, {})[id] = int(grade)
    texts = dict(pl.read_ndjson(folder / "queries.jsonl").select("_id", "text").iter_rows())
    documents = pl.read_ndjson(folder / "corpus.jsonl.gz").select("title", "text", id="_id")
    return Task(documents, [texts[query] for query in grades], list(grades.values()))


def _known_item(file: Path) -> Task:
    rows = pl.read_ndjson(file).select(pl.col("id").cast(pl.String), "title", "text")
    rows = rows.filter(pl.col("text") != "", pl.col("title").is_unique()).head(5000)
    asked = rows.sample(400, seed=0)
    documents = rows.with_columns(title=pl.lit(""))
    return Task(documents, asked["title"].to_list(), [{id: 1} for id in asked["id"]])


def _bm25s(task: Task) -> list[list[str]]:
    import bm25s
    import Stemmer

    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    texts = (task.documents["title"] + " " + task.documents["text"]).to_list()
    index = bm25s.BM25()
    index.index(bm25s.tokenize(texts, **options), show_progress=False)
    rows, _ = index.retrieve(bm25s.tokenize(task.queries, **options), k=10, show_progress=False)
    return [task.documents["id"].gather(found).to_list() for found in rows]
