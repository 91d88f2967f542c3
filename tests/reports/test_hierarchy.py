import json
import shutil
from collections import Counter

import numpy as np
import polars as pl
import pytest

import textscape
from tests.generated import news_frame
from textscape.errors import TextscapeError
from textscape.reports import hierarchy_learning


@pytest.fixture
def copy(news, tmp_path):
    """A folder in which no hierarchy is stored yet."""
    return shutil.copytree(news.path, tmp_path / "copy", ignore=shutil.ignore_patterns("derived"))


def leaves_of(folder, **options):
    records = textscape.open(folder).hierarchy(**options).records().filter(level=0)
    return dict(records.select("id", "prototype").iter_rows())


@pytest.mark.parametrize("norm", ["l1", "lsup"])
def test_each_document_is_in_one_leaf_and_levels_add_up(copy, norm):
    found = textscape.open(copy).hierarchy(budget=200, mcs=6, norm=norm)
    clusters, records, labels = found.clusters(), found.records(), news_frame()["label"]
    assert len(found.levels()) > 1
    assert sorted(records.filter(level=0)["id"]) == sorted(news_frame()["id"])
    assert records.filter(level=1)["child"].n_unique() == found.levels()[0]["prototypes"]
    sums = Counter()
    for cluster in clusters:
        sums[cluster.parent] += cluster.size
    assert sums[None] == 600
    for cluster in clusters:
        if cluster.level:
            assert sums[cluster.id] == cluster.size
        else:
            assert cluster.size <= 6 or cluster.field == found.levels()[0]["mif"]
            assert labels.gather(found.rows(cluster.id)).n_unique() == 1


def test_a_record_holds_the_most_used_word_stop_words_aside(build):
    texts = ["the the the oak oak ash", "of cod eel eel", ""]
    collection = build({"id": list("abc"), "text": texts})
    records = collection.hierarchy().records()
    assert sorted(records.select("id", "words").iter_rows()) == [("a", "oak"), ("b", "eel")]
    assert sum(it.size for it in collection.clusters(method="rbf")) == 3


def test_it_is_learned_once_and_again_only_if_its_file_is_damaged(copy, monkeypatch):
    first = leaves_of(copy)
    with monkeypatch.context() as patch:
        patch.delattr(hierarchy_learning, "learn_levels")
        assert leaves_of(copy) == first
    (file,) = (copy / "derived").iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[:200], whole[:-99] + bytes(99)):
        file.write_bytes(damaged)
        assert leaves_of(copy) == first
        assert file.read_bytes() == whole


def test_documents_join_and_leave_without_relearning(copy, monkeypatch):
    first, labels = leaves_of(copy), dict(news_frame().select("id", "label").iter_rows())
    monkeypatch.delattr(hierarchy_learning, "learn_levels")
    later = news_frame(30, seed=1).with_columns(id="new" + pl.col("id"))
    collection = textscape.open(copy)
    collection.remove("n0", "n7")
    collection.add(later)
    after = leaves_of(copy)
    assert len(after) == 628
    assert all(after[id] == leaf for id, leaf in first.items() if id not in ("n0", "n7"))
    subjects = {leaf: labels[id] for id, leaf in first.items()}
    assert [subjects[after[id]] for id in later["id"]] == later["label"].to_list()
    assert collection.topics(6).table().height == len(collection.dendrogram().leaves) == 628


def test_a_new_build_drops_the_stored_hierarchy(copy):
    leaves_of(copy)
    textscape.build(news_frame(60), copy)
    assert len(leaves_of(copy)) == 60
    assert len(list((copy / "derived").iterdir())) == 1


def test_a_selection_counts_its_own_documents(copy):
    clusters = textscape.open(copy).clusters(method="rbf", where="label:music")
    assert sum(it.size for it in clusters if it.parent is None) == 100


def test_the_commands_take_the_limits(cli, copy, tmp_path):
    limits = ("--mif", 50, "--maf", 1500, "--mcs", 30)
    levels = json.loads(cli("hierarchy", copy, *limits, "--json", "-o", tmp_path / "r.csv").out)
    assert [levels[0][name] for name in ("mif", "maf", "mcs")] == [50, 1500, 30]
    assert pl.read_csv(tmp_path / "r.csv").filter(level=0).height == 600
    listed = json.loads(cli("clusters", copy, "--method", "rbf", *limits, "--json").out)
    assert len(listed) == sum(level["prototypes"] for level in levels)
    assert np.abs([[it[axis] for axis in "xyz"] for it in listed]).max() <= 1
    assert listed[0]["name"] in cli("clusters", copy, "--method", "rbf", *limits).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mif": 9, "maf": 3}, "above --maf"),
        ({"mcs": 0}, "--mcs must be"),
        ({"k": 3}, "--budget"),
        ({"norm": "l2"}, "l1 or lsup"),
        ({"method": "tree", "mif": 3}, "--method rbf"),
    ],
)
def test_a_mistake_says_what_to_do(news, options, message):
    with pytest.raises(TextscapeError, match=message):
        news.clusters(**{"method": "rbf"} | options)
