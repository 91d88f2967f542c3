import json
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from tests.generated import news_frame
from textscape.errors import TextscapeError


def cluster_of(collection, label):
    return collection.table().filter(label=label)["cluster"].mode()[0]


def named(collection, name):
    clusters = [each for each in collection.clusters() if each.name == name]
    return collection.table().filter(collection.members(clusters[0].id)) if clusters else None


def test_names_and_selections_reach_every_command(build, cli, tmp_path):
    news = build(news_frame(120))
    cluster = news.clusters()[0]
    cli("rename", news.path, cluster.id, " My\x1b name ")
    cli("save", news.path, "Sky", "--where", "label:space")

    assert news.clusters()[0].name == "My name"
    assert "My name" in cli("clusters", news.path).out
    assert json.loads(cli("names", news.path, "--json").out) == [
        {"name": "My name", "cluster": cluster.id}
    ]
    assert json.loads(cli("selections", news.path, "--json").out) == [
        {"name": "Sky", "documents": 20}
    ]
    cli("export", news.path, "--selection", "Sky", "-o", tmp_path / "sky.csv")
    assert pl.read_csv(tmp_path / "sky.csv")["label"].to_list() == ["space"] * 20

    cli("rename", news.path, cluster.id, "")
    cli("forget", news.path, "Sky")
    assert (news.clusters()[0], news.names(), news.selections()) == (cluster, [], [])


@pytest.mark.parametrize("without", [[], ["id"]], ids=["with ids", "without ids"])
def test_work_follows_its_documents_through_rebuilds(build, without):
    frame = news_frame().drop(without)
    first = build(frame)
    first.rename(cluster_of(first, "space"), "Sky")
    first.save("Tunes", where="label:music")
    before = set(named(first, "Sky")["text"])

    shuffled = build(frame.sample(fraction=1, shuffle=True, seed=1)[5:], seed=3)
    after = set(named(shuffled, "Sky")["text"])
    assert len(before & after) > 0.6 * len(before | after)
    assert shuffled.table(selection="Tunes").equals(shuffled.table(where="label:music"))

    gone = build(frame.filter(pl.col("label") != "space"))
    assert named(gone, "Sky") is None
    assert gone.names() == [{"name": "Sky", "cluster": None}]
    assert set(named(build(frame), "Sky")["text"]) == before


def test_a_name_does_not_pass_to_other_texts_under_the_same_ids(build):
    frame = news_frame()
    first = build(frame)
    first.rename(cluster_of(first, "space"), "Sky")
    swapped = build(
        frame.with_columns(id=frame["id"].gather([(row + 2) % 600 for row in range(600)]))
    )
    found = named(swapped, "Sky")
    assert found is None or set(found["label"]) == {"space"}


def test_a_saved_selection_is_never_overwritten_and_mistakes_are_named(build):
    news = build(news_frame(60))
    assert news.selections() == []
    assert not (news.path / "notes.sqlite").exists()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: news.save(f"s{n}", where=f"id:n{n}"), range(16)))
    with pytest.raises(TextscapeError, match='already a selection "s3"'):
        news.save("s3")
    assert [each["documents"] for each in news.selections()] == [1] * 16
    with pytest.raises(TextscapeError, match=r'no saved selection "x".*"s3"'):
        news.table(selection="x")
    with pytest.raises(TextscapeError, match="no cluster 99999"):
        news.rename(99999, "x")
