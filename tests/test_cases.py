"""Small inputs that break tools of this kind, from the file to the answer."""

import json
from datetime import datetime
from functools import cache

import httpx
import numpy as np
import pytest

import textscape
from textscape.server import create_app
from textscape.server.loopback import running

SIZES = {
    "all-the-same.jsonl": 100,
    "byte-order-mark.csv": 2,
    "five-texts-repeated.jsonl": 1500,
    "long-cell.csv": 2,
    "markup.jsonl": 3,
    "missing-text.jsonl": 5,
    "nul-and-surrogate.jsonl": 3,
    "one-document.jsonl": 1,
    "one-label.jsonl": 3,
    "one-word-each.jsonl": 10,
    "only-stop-words.jsonl": 4,
    "own-column-names.csv": 3,
    "scripts.jsonl": 7,
    "spreadsheet-export.csv": 3,
}
QUERIES = ["opening hours:", '36"', "(a", "AND", "c++", "-", "*", "", "-harbour"]


@pytest.fixture(scope="module")
def case(cases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    return cache(lambda name: textscape.build(cases / name, folder / name))


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_every_command_works_and_prints_one_json_value(cli, cases, tmp_path, name, size):
    def answer(*arguments):
        return json.loads(cli(*arguments, "--json").out, parse_constant=pytest.fail)

    folder = tmp_path / "it"
    assert answer("build", cases / name, "-o", folder) == answer("info", folder)
    top = [each for each in answer("clusters", folder) if each["parent"] is None]
    assert sum(each["size"] for each in top) == answer("info", folder)["documents"] == size
    assert all(each["name"].strip() for each in top)
    assert answer("export", folder, "-o", tmp_path / "out.csv")["documents"] == size
    assert all(len(answer("search", folder, query, "-k", 1)) <= 1 for query in QUERIES)


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_every_document_is_served(case, name, size):
    with running(create_app(case(name))) as url, httpx.Client(trust_env=False) as client:

        def get(path, **parameters):
            return client.get(f"{url}api/{path}", params=parameters).raise_for_status()

        assert np.isfinite(np.frombuffer(get("points").content, "<f4", 2 * size)).all()
        top = [each for each in get("overview").json()["clusters"] if each["parent"] is None]
        for cluster in top:
            page = get("documents", cluster=cluster["id"], limit=2).json()
            assert page["total"] == cluster["size"]
            assert get("document", id=page["documents"][0]["id"]).json()["preview"]


@pytest.mark.parametrize(
    ("name", "query", "ids"),
    [
        ("scripts.jsonl", "図書館", "ja"),
        ("scripts.jsonl", "天气", "zh"),
        ("scripts.jsonl", "हिन्दी", "hi"),
        ("scripts.jsonl", "cafe", "composed decomposed"),
        ("scripts.jsonl", "café", "composed decomposed"),
        ("scripts.jsonl", "strasse", "de"),
        ("scripts.jsonl", "москва", "ru"),
        ("nul-and-surrogate.jsonl", "after", "a"),
        ("nul-and-surrogate.jsonl", "pair", "b"),
        ("long-cell.csv", "lighthouse", "a"),
    ],
)
def test_a_word_finds_its_documents_and_is_marked(case, name, query, ids):
    hits = case(name).search(query)
    assert sorted(hit.id for hit in hits) == ids.split()
    assert all(hit.document.snippet_marks for hit in hits)


def test_the_smallest_documents_are_found(case):
    assert len(case("one-document.jsonl").search("beekeeping", 10)) == 1
    assert [hit.snippet for hit in case("only-stop-words.jsonl").search('"of the"')] == ["of the"]
    trees = case("one-word-each.jsonl")
    for word in trees.table()["text"]:
        assert [hit.snippet for hit in trees.search(word)] == [word]


def test_documents_without_text_are_counted_and_grouped(cli, cases, tmp_path):
    assert "(3 with no text)" in cli("build", cases / "missing-text.jsonl", "-o", tmp_path).err
    table = textscape.open(tmp_path).table()
    assert table.filter(cluster_name="No text")["id"].to_list() == ["b", "c", "d"]


def test_copies_share_a_cluster_and_a_place(case, cli):
    assert len(case("all-the-same.jsonl").clusters()) == 1
    five = case("five-texts-repeated.jsonl")
    assert five.table(20).n_unique(["text", "cluster", "x", "y"]) == 5
    printed = cli("clusters", five.path, "-k", 20, "--json")
    assert len(json.loads(printed.out)) <= 5
    assert "at most" in printed.err


def test_markup_is_shown_as_typed(case, cli):
    assert "</script><b>bold</b> words" in cli("search", case("markup.jsonl").path, "bold").out


def test_an_id_used_twice_is_named_with_both_lines(case):
    with pytest.raises(textscape.TextscapeError, match=r"(?s)(?=.*\b7\b)(?=.*\b1\b.*\b2\b)"):
        case("same-id-twice.jsonl")


def test_a_spreadsheets_values_come_through(case):
    documents = case("spreadsheet-export.csv").documents([0, 1, 2])
    assert [(each.id, each.date, each.columns["Score"]) for each in documents] == [
        ("007", datetime(2021, 4, 13), 1.5),
        ("008", datetime(2021, 5, 2), 4.5),
        ("009", datetime(2021, 5, 3), 5),
    ]
    assert documents[2].text == "Größe und Qualität passen"
    assert case("byte-order-mark.csv").table().columns[0] == "text"


def test_the_users_columns_keep_their_names(case):
    collection = case("own-column-names.csv")
    table = collection.table()
    assert table.select("x", "cluster").row(0) == ("north", "k1")
    assert {"textscape_x", "textscape_cluster", "y"} < set(table.columns)
    assert [hit.id for hit in collection.search("cluster:k2")] == ["b"]


def test_every_case_is_tried(cases):
    assert {path.name for path in cases.glob("[!.]*")} == {*SIZES, "same-id-twice.jsonl"}
