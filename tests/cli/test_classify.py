import json
import sqlite3
from contextlib import closing
from pathlib import Path

import polars as pl
import pytest

from tests.generated import SUBJECTS, news_frame


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    news_frame(90).write_csv("train.csv")
    news_frame(30, seed=1).write_csv("test.csv")


@pytest.fixture
def classify(cli):
    return lambda *arguments: json.loads(cli("classify", *arguments, "--json").out)


def test_train_then_predict_and_evaluate(cli, classify):
    assert classify("train", "train.csv", "-o", "model")["classes"] == sorted(SUBJECTS)
    found = classify("predict", "model", "test.csv", "-o", "out.csv")
    written = pl.read_csv("out.csv")
    assert [it["label"] for it in found] == written["label"].to_list()
    assert written["predicted"].equals(written["label"])
    assert found[1]["id"] == "n1"
    assert found[1]["words"][0] in SUBJECTS["space"]
    assert "accuracy 1.0000" in cli("classify", "evaluate", "test.csv", "--model", "model").out


@pytest.mark.parametrize(
    ("split", "documents"),
    [
        (["--test", "test.csv"], 30),
        (["--test-where", "date:2024-02"], 29),
        (["--train-where", "date:2024-02"], 61),
        (["--train-where", "date:2024-01", "--test-where", "date:2024-03"], 30),
        (["--folds", 3], 90),
    ],
)
def test_each_kind_of_split(classify, split, documents):
    found = classify("evaluate", "train.csv", *split)
    assert (found["documents"], found["weighted_f1"]) == (documents, 1)
    assert sum(row[at] for at, row in enumerate(found["confusion"])) == documents


def test_a_test_is_never_trained_on(classify):
    shuffled = pl.col("label").shuffle(seed=0)
    news_frame(120).with_columns(shuffled).write_csv("noise.csv")
    assert classify("evaluate", "noise.csv")["accuracy"] < 0.35


def test_a_collection_is_a_source_and_is_split_by_any_query(classify, news):
    found = classify("evaluate", news.path, "--test-where", "1990 -1991", "--where", "-label:music")
    assert found["documents"] == news.matches("1990 -label:music").sum()
    classifier = news.classify_train(method="complement", where="date:2024-01")
    assert news.classify_predict(classifier)["label"].equals(news.table()["label"])
    assert news.classify_evaluate(model=classifier, where="date:2024-02").accuracy == 1


def test_labels_match_across_files_however_they_were_saved(classify):
    news_frame(30).with_columns(pl.col("label").str.to_uppercase()).write_csv("upper.csv")
    assert classify("evaluate", "train.csv", "--test", "upper.csv")["accuracy"] == 1
    numbered = news_frame(30).with_columns(pl.col("label").rank("dense"))
    numbered.write_csv("whole.csv")
    numbered.cast({"label": float}).write_parquet("real.parquet")
    assert classify("evaluate", "whole.csv", "--test", "real.parquet")["accuracy"] == 1


def test_a_separator_makes_several_labels(classify):
    news_frame(60).with_columns(pl.col("label") + "; news").write_csv("tags.csv")
    classify("train", "tags.csv", "--separator", ";", "-o", "model")
    assert classify("predict", "model", "test.csv")[1]["label"] == ["news", "space"]


def test_an_update_adds_new_classes(classify):
    classify("train", "train.csv", "--method", "multinomial", "--where", "-label:music", "-o", "nb")
    found = classify("train", "train.csv", "--where", "label:music", "--update", "-o", "nb")
    assert found["classes"] == sorted(SUBJECTS)


def test_one_label_is_named(classify, cases):
    with pytest.raises(SystemExit, match='needs two classes, but every label is "'):
        classify("train", cases / "one-label.jsonl", "-o", "model")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train train.csv -o test.csv", "left as it is"),
        ("train train.csv --label none -o m", "--label"),
        ("train train.csv --vectors none.vec -o m", "Could not read"),
        ("predict none test.csv", "Could not read"),
        ("predict none test.csv -o test.csv", "is a source"),
        ("evaluate train.csv --test-where year:2018", "Its columns are id"),
        ("evaluate train.csv --test-where date:1999", "No document matches"),
        ("evaluate train.csv --train-where date:2024 --test-where date:2024-01", "both match"),
        ("evaluate train.csv --test train.csv", "also a source"),
        ("evaluate train.csv --folds 1", "--folds must"),
        ("experiments train.csv -o out", "need a test set"),
    ],
)
def test_a_mistake_is_one_message(classify, arguments, message):
    with pytest.raises(SystemExit, match=message):
        classify(*arguments.split())


def test_a_words_neighbours_are_of_its_subject(cli, news, tmp_path):
    found = json.loads(cli("words", news.path, "Rockets", "-k", 5, "--json").out)
    assert [it["word"] in SUBJECTS["space"].replace("rocket", "") for it in found] == [True] * 5
    (tmp_path / "own.vec").write_text("zither 1 0\nguitar 4 3\nloan -1 0\nunused 1 0\n")
    [near] = news.words("zither", vectors="own.vec")
    assert (near.word, near.similarity) == ("guitar", 0.8)
    with pytest.raises(SystemExit, match="has no vector"):
        cli("words", news.path, "zither")


def test_predictions_for_batches_keep_their_rows(classify, cli):
    classify("train", "train.csv", "-o", "model", "--method", "complement")
    news_frame(30, seed=2).with_columns(id="m" + pl.col("id")).write_csv("more.csv")
    found = classify(
        "predict", "model", "test.csv", "more.csv", "--where", "label:space", "-o", "out.csv"
    )
    written = pl.read_csv("out.csv")
    assert written["id"].to_list() == [it["id"] for it in found]
    assert written["predicted"].to_list() == ["space"] * 10
    with pytest.raises(SystemExit, match="No document matches"):
        cli("classify", "predict", "model", "test.csv", "--where", "label:none", "-o", "none.csv")
    assert not Path("none.csv").exists()


def test_a_source_can_be_an_address(classify):
    pytest.importorskip("sqlalchemy")
    with closing(sqlite3.connect("news.db")) as database, database:
        database.execute("create table news (text, label)")
        database.executemany(
            "insert into news values (?, ?)", news_frame(60)["text", "label"].rows()
        )
    assert classify("train", "sqlite:///news.db", "-o", "model")["labelled"] == 60
    assert len(classify("predict", "model", "sqlite:///news.db")) == 60
