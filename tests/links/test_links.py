import json
import random

import networkx as nx
import polars as pl
import pytest

import textscape
from textscape.building import pipeline


def inbound(collection):
    return {each.id: each.inbound for each in collection.links() if each.inbound}


def test_pagerank_across_segments_is_that_of_networkx(build, cli, monkeypatch):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", 16)
    rng, ids = random.Random(0), [f"d{number}" for number in range(50)]
    cited = [rng.choices([*ids, "elsewhere"], k=rng.randint(0, 5)) for _ in ids]
    graph = nx.DiGraph({id: set(to) - {id, "elsewhere"} for id, to in zip(ids, cited, strict=True)})
    built = build(
        pl.DataFrame({"id": ids, "text": ids, "cites": cited}), links="cites", text="text"
    )
    listed = json.loads(cli("links", built.path, "--json").out)
    expected = nx.pagerank(graph, tol=1e-14, max_iter=1000)
    assert {each["id"]: each["pagerank"] for each in listed} == pytest.approx(expected, abs=1e-8)
    assert listed[0]["id"] == max(expected, key=expected.get)


@pytest.mark.parametrize(
    "cell",
    [
        [2, 3], ["2", "3"], [2.0, 3.0], "2 3", "2,3", "2; 3", "2|3", '["2", "3"]', "[2, 3]",
        "http://www.example.org/b/#top https://example.org/c?x=1,2",
    ],
)  # fmt: skip
def test_a_links_column_may_list_ids_or_urls_in_any_usual_way(build, cell):
    urls = [f"https://example.org/{page}" for page in ("a", "b", "c?x=1,2")]
    frame = pl.DataFrame({"id": [1, 2, 3], "text": urls, "url": urls, "to": [cell, None, None]})
    assert inbound(build(frame, links="to", text="text")) == {"2": 1, "3": 1}


def test_an_id_with_spaces_is_one_link_and_not_one_to_each_word(build):
    ids = ["Paris", "New York", "York"]
    frame = pl.DataFrame({"id": ids, "text": ids, "to": ["New York", None, None]})
    assert inbound(build(frame, links="to", text="text")) == {"New York": 1}


def test_markdown_links_are_relative_and_code_and_images_are_not_links(build):
    texts = {
        "guide/a.md": '[b](b%20b.md#x "T") [top](../top.md) `[c](c.md)` ![c](c.md) table[i](3)',
        "guide/b b.md": "[me](#x) [top](</top.md>)",
        "guide/c.md": "```\n[a](a.md)\n```",
        "top.md": "top",
        "3": "three",
    }
    built = build(pl.DataFrame({"id": list(texts), "text": list(texts.values())}))
    assert inbound(built) == {"top.md": 2, "guide/b b.md": 1}


@pytest.mark.parametrize("signal", ["pagerank", "inbound", "anchor"])
def test_each_link_signal_lifts_the_linked_page(build, signal):
    links = [[], [], [{"url": "b", "text": "oak"}]]
    built = build(pl.DataFrame({"id": [*"abc"], "text": ["oak x", "oak y", "elm"], "links": links}))
    off = {"pagerank": 0, "inbound": 0, "anchor": 0}
    assert [hit.id for hit in built.search("oak", mode="keyword", weights=off)] == ["a", "b"]
    assert built.search("oak", mode="keyword", weights=off | {signal: 1})[0].id == "b"
    assert built.search("oak")[0].id == "b"


def test_without_links_all_rank_alike_and_a_missing_column_is_named(news, build):
    assert [each.pagerank for each in news.links()] == [1 / len(news)] * len(news)
    with pytest.raises(textscape.TextscapeError, match='no column "cites"'):
        build(["one"], links="cites")
