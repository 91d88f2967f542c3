"""Classifying with default settings: weighted F1 on test splits, and time from raw text.

Yelp and the tweets have no split of their own, so every fourth row is the test set.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from fastapi.testclient import TestClient
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, named, seconds
from textscape.classify.bayes import tally_of
from textscape.classify.classifier import Classifier
from textscape.classify.evaluation import evaluation_of
from textscape.classify.labels import labelled
from textscape.numerics.parallel import workers
from textscape.server import create_app

_FOUR = ("alt.atheism", "talk.religion.misc", "comp.graphics", "sci.space")
_DRAWS, _LABELS_A_CLASS = 5, 10


class Split(NamedTuple):
    texts: list[str]
    labels: list[Any]
    test_texts: list[str]
    test_labels: list[Any]

    def f1(self, predicted: Any) -> float:
        return evaluation_of(self.test_labels, list(predicted)).weighted_f1


def measure(data: Path) -> Iterator[Row]:
    splits = _splits(data)
    yield from _reproduced(splits["20news, 4 classes"])
    for name, split in splits.items():
        yield _quality(name, split)
    yield _multilabel(data)
    yield from _speed(splits["20news"])
    yield from _labelling(data)


def _splits(data: Path) -> dict[str, Split]:
    news = [pl.read_ndjson(data / "20news" / f"{part}.jsonl.gz") for part in ("train", "test")]
    parts = {"20news, 4 classes": [it.filter(pl.col("label").is_in(_FOUR)) for it in news]}
    parts["20news"] = news
    for name, file in (("yelp", "reviews/yelp_cuisine"), ("tweets", "tweets/airline")):
        rows, tested = pl.read_ndjson(data / f"{file}.jsonl.gz"), pl.int_range(pl.len()) % 4 == 0
        parts[name] = [rows.filter(~tested), rows.filter(tested)]
    return {name: _split(*frames) for name, frames in parts.items()}


def _split(*frames: pl.DataFrame) -> Split:
    return Split(*(frame[column].to_list() for frame in frames for column in ("text", "label")))


def _reproduced(split: Split) -> Iterator[Row]:
    """Both on scikit-learn's own matrix."""
    vectorizer = CountVectorizer()
    train, test = vectorizer.fit_transform(split.texts), vectorizer.transform(split.test_texts)
    classes, lesson = labelled(split.labels)
    scores = tally_of(train, lesson.targets).linear("multinomial", 0.01).scores(test)
    theirs = MultinomialNB(alpha=0.01).fit(train, split.labels).predict(test)
    yield {
        "Naive Bayes on counts, smoothing 0.01": "20news, 4 classes",
        "Features": f"{train.shape[1]:,}",
        named("scikit-learn"): f"{split.f1(theirs):.5f}",
        "Textscape": f"{split.f1(np.array(classes)[scores.argmax(axis=1)]):.5f}",
    }


def _quality(name: str, split: Split) -> Row:
    def peer(model: Any, rows: Any = slice(None)) -> float:
        vectorizer = TfidfVectorizer(sublinear_tf=True)
        model.fit(vectorizer.fit_transform(split.texts)[rows], labels[rows])
        return split.f1(model.predict(vectorizer.transform(split.test_texts)))

    labels, few_theirs, few_ours = np.array(split.labels), [], []
    for draw in range(_DRAWS):
        rng = np.random.default_rng(draw)
        members = [rng.permutation(np.flatnonzero(labels == it)) for it in np.unique(labels)]
        rows = np.concatenate([own[:_LABELS_A_CLASS] for own in members])
        rest = np.setdiff1d(np.arange(len(labels)), rows)
        texts, unlabelled = ([split.texts[row] for row in part] for part in (rows, rest))
        few = Classifier().fit(texts, labels[rows], unlabelled=unlabelled)
        few_ours.append(split.f1(few.predict(split.test_texts)))
        few_theirs.append(peer(LinearSVC(), rows))
    ours = Classifier().fit(split.texts, labels)
    found = ours.predict_proba(split.test_texts)
    predicted = ours.classes_[found.argmax(axis=1)]
    return {
        "Weighted F1": name,
        "Linear SVM": f"{peer(LinearSVC()):.3f}",
        "Complement NB": f"{peer(ComplementNB(alpha=0.3)):.3f}",
        "Textscape": f"{split.f1(predicted):.4f}",
        "Its calibration error": f"{_miscalibration(found, predicted == split.test_labels):.3f}",
        "SVM, 10 labels a class": f"{np.mean(few_theirs):.3f}",
        "Textscape, 10 labels a class": f"{np.mean(few_ours):.4f}",
    }


def _miscalibration(probabilities: Any, right: Any) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    confidence = probabilities.max(axis=1)
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - right)
    return np.abs(gaps).sum() / len(right)


def _multilabel(data: Path) -> Row:
    """ModApte, with the 90 topics that both of its parts have."""
    articles = pl.read_ndjson(data / "reuters" / "reuters.jsonl.gz")
    parts = [articles.filter(split=part) for part in ("train", "test")]
    shared = set.intersection(*({it for own in part["topics"] for it in own} for part in parts))
    text = pl.concat_str("title", "text", separator="\n\n", ignore_nulls=True)
    label = pl.col("topics").list.set_intersection(pl.lit(sorted(shared)))
    parts = [part.select(text=text, label=label) for part in parts]
    split = _split(*(part.filter(pl.col("label").list.len() > 0) for part in parts))
    binarizer = MultiLabelBinarizer()
    svm = make_pipeline(TfidfVectorizer(sublinear_tf=True), OneVsRestClassifier(LinearSVC()))
    svm.fit(split.texts, binarizer.fit_transform(split.labels))
    row: Row = {"Multi-label": f"Reuters, {len(shared)} topics"}
    for name, predicted in (
        ("Linear SVM", binarizer.inverse_transform(svm.predict(split.test_texts))),
        ("Textscape", Classifier().fit(split.texts, split.labels).predict(split.test_texts)),
    ):
        found = evaluation_of(split.test_labels, list(predicted))
        row[f"{name}, micro and macro F1"] = f"{found.micro_f1:.3f}, {found.macro_f1:.3f}"
    return row


def _speed(split: Split) -> Iterator[Row]:
    import fasttext

    def row(job: str, peer: str, theirs: float, ours: float) -> Row:
        times = {"Its time": f"{theirs:.2f} s", "Textscape": f"{ours:.2f} s"}
        return {"20news": job, "Peer": peer} | times | {"Ratio": f"{theirs / ours:.1f}x"}

    def whole(model: Any) -> float:
        return seconds(lambda: model.fit(split.texts, split.labels).predict(split.test_texts))

    theirs = whole(make_pipeline(CountVectorizer(), MultinomialNB()))
    ours = whole(Classifier(method="multinomial"))
    yield row("Plain Naive Bayes, train and predict", named("scikit-learn"), theirs, ours)

    with tempfile.TemporaryDirectory() as folder:
        # fastText's file is prepared outside its time, and it has as many threads as we have.
        words, file = CountVectorizer().build_analyzer(), Path(folder) / "train.txt"
        pairs = zip(split.labels, split.texts, strict=True)
        file.write_text("".join(f"__label__{a} {' '.join(words(b))}\n" for a, b in pairs), "utf-8")
        options = {"epoch": 25, "lr": 0.5, "thread": workers(), "verbose": 0}
        theirs = seconds(lambda: fasttext.train_supervised(str(file), **options), warm_up=False)
    ours = seconds(lambda: Classifier().fit(split.texts, split.labels))
    yield row("The default, train", "fastText, 25 epochs", theirs, ours)


def _labelling(data: Path) -> Iterator[Row]:
    """A key press: store a label, train again and fetch the next document."""
    news = corpora.load(data, "20news").with_row_index("id")
    truth = news["label"].to_numpy()
    with tempfile.TemporaryDirectory() as folder:
        collection = textscape.build(news, Path(folder) / "news")
        client = TestClient(create_app(collection), "http://127.0.0.1")

        def press(row: int) -> int | None:
            started = time.perf_counter()
            client.post("/api/labels", json={"name": truth[row], "ids": [str(row)]})
            offered = client.get("/api/labelling").json()["standing"]["row"]
            times.append(time.perf_counter() - started)
            return offered

        def summary(labels: str) -> Row:
            milliseconds = 1000 * np.percentile(times, [50, 95])
            shown = "{:.0f} ms, {:.0f} ms".format(*milliseconds)
            return {"Labelling 20news": labels, "Median and 95th percentile": shown}

        def accuracy() -> str:
            classes, codes = collection.predicted()
            return f"{np.mean((np.array(classes)[codes] == truth) & (codes >= 0)):.3f}"

        times: list[float] = []
        row = collection.labelling().row
        for _ in range(200):
            row = press(row or 0)
        timed, offered = [summary("The first 200 labels")], accuracy()
        collection.label(None, within=collection.matches(""))
        drawn = np.random.default_rng(0).permutation(len(truth))[:200]
        for name in set(truth[drawn]):
            collection.label(name, map(str, drawn[truth[drawn] == name]))
        yield {"Accuracy on 20news from 200 labels: as offered": offered, "At random": accuracy()}
        collection.label_from("label")
        times.clear()
        for row in range(20):
            press(row)
        yield from [*timed, summary("With every document labelled")]
