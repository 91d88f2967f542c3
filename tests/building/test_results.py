import re
from collections import Counter
from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import NearestNeighbors

import textscape
from tests.generated import SUBJECTS, news_frame
from textscape.building import pipeline, sample
from textscape.text.english import STOP_WORDS


def agreement(collection):
    table = collection.table(k=len(SUBJECTS))
    return adjusted_mutual_info_score(table["label"], table["cluster"])


def agreement_on_map(collection):
    """How often a document's nearest on the map are of its own cluster."""
    table = collection.table()
    nearest = NearestNeighbors().fit(table.select("x", "y").to_numpy()).kneighbors()[1]
    clusters = table["cluster"].to_numpy()
    return (clusters[nearest] == clusters[:, None]).mean()


def words_in_names(collection):
    phrases = [text for each in collection.clusters() for text in (each.name, *each.words)]
    return set(re.findall(r"\w+", " ".join(phrases).lower()))


def test_the_subjects_are_recovered_and_named(news):
    assert agreement(news) > 0.95
    for label, name in news.table(k=6).group_by("label").agg(pl.col("cluster_name").mode()).rows():
        own = SUBJECTS[label].split(",")
        assert set(name[0].split(", ")) <= {*own, *" ".join(own).split()}


def test_regions_on_the_map_agree_with_the_clusters(news):
    assert agreement_on_map(news) > 0.9
    for cluster in news.clusters(6):
        nearest = np.hypot(*(news.points().xy - [cluster.x, cluster.y]).T).argmin()
        assert news.members(cluster.id)[nearest]


def test_a_cut_has_exactly_k_clusters_and_lies_within_the_one_before(news):
    counts = range(1, min(news.info()["most_clusters"], 14) + 1)
    cuts = [news.table(k)["cluster"] for k in counts]
    for k, cut in zip(counts, cuts, strict=True):
        assert cut.n_unique() == len({each.name for each in news.clusters(k)}) == k
    for coarse, fine in pairwise(cuts):
        assert len(set(zip(coarse, fine, strict=True))) == fine.n_unique()


def test_every_level_covers_all_documents_and_siblings_differ_in_name(news):
    clusters, sizes = news.clusters(), Counter()
    assert len({each.id for each in clusters}) == len(clusters)
    assert len({(each.parent, each.name) for each in clusters}) == len(clusters)
    for each in clusters:
        sizes[each.level] += each.size
        assert news.members(each.id).sum() == each.size
        assert each.parent is None or news.members(each.parent)[news.members(each.id)].all()
    assert set(sizes.values()) == {len(news)}


def test_names_hold_no_stop_words_numbers_markup_or_boilerplate(build):
    tag = pl.when(pl.col("label") == "space").then(pl.lit("<span class=x>&nbsp; 747</span> "))
    frame = news_frame(300).with_columns(text=tag.otherwise(pl.lit("")) + pl.col("text"))
    words = words_in_names(build(frame))
    assert not words & (STOP_WORDS | {"span", "class", "nbsp", "newswire"})
    assert all(word.isalpha() for word in words)


def test_the_label_has_no_effect_on_the_result(news, build):
    relabelled = build(news_frame().with_columns(pl.col("label").shuffle(0)))
    assert_frame_equal(relabelled.table().drop("label"), news.table().drop("label"))


def test_several_segments_give_the_same_result_as_one(news, build, monkeypatch):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", 130)
    parted = build(news_frame())
    assert parted.info()["segments"] == 5
    assert_frame_equal(parted.table(9, where="-goal"), news.table(9, where="-goal"))
    assert parted.clusters() == news.clusters()
    query = '"grain exports" rock* date:2024-02'
    assert parted.search(query, 50) == news.search(query, 50)
    assert parted.documents([599, 0, 130], query) == news.documents([599, 0, 130], query)


def test_documents_outside_the_sample_are_placed_well(build, monkeypatch):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", 250)
    monkeypatch.setattr(sample, "MOST_DOCUMENTS", 200)
    collection = build(news_frame())
    assert agreement(collection) > 0.95
    assert agreement_on_map(collection) > 0.9


def test_the_seed_decides_the_result_and_the_number_of_workers_does_not(build):
    frame = news_frame(2500)
    one, four = (build(frame, workers=count).table(20) for count in (1, 4))
    assert_frame_equal(one, four, check_exact=True)
    assert not build(frame, seed=1).table(20).equals(one)


def test_ignored_words_leave_the_names_stay_searchable_and_are_remembered(build, tmp_path):
    frame = news_frame(120)
    first, second = sorted(words_in_names(build(frame)))[:2]
    (tmp_path / "stop.txt").write_text(f"# a comment\n{second.upper()}\n")
    build(frame, ignore=first, stop_words=tmp_path / "stop.txt")
    rebuilt = build(frame)
    assert rebuilt.info()["ignored"] == [first, second]
    assert not words_in_names(rebuilt) & {first, second}
    assert rebuilt.search(first)
    assert first in words_in_names(build(frame, forget_ignored=True))


@pytest.mark.parametrize("texts", [["", " "], []])
def test_a_source_without_text_is_an_error_and_leaves_nothing(build, tmp_path, texts):
    with pytest.raises(textscape.TextscapeError):
        build(texts)
    assert not list(tmp_path.iterdir())
