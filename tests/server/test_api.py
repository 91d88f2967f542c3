import json

import httpx
import numpy as np
import pytest

import textscape
from textscape.server import create_app
from textscape.server.loopback import running
from textscape.server.schemas import runs


@pytest.fixture
def word(news):
    """A word that some documents have and others lack."""
    return news.clusters()[0].words[0].split()[0]


def selected(client, **selection):
    packed = np.frombuffer(client.get("/api/matches", params=selection).content, np.uint8)
    return np.flatnonzero(np.unpackbits(packed, bitorder="little")).tolist()


def listed(client, **parameters):
    page = client.get("/api/documents", params=parameters).json()
    return [document["row"] for document in page["documents"]]


def test_the_overview_holds_the_whole_tree(client, news):
    overview = client.get("/api/overview").json()
    assert overview["documents"] == len(news)
    assert [each["name"] for each in overview["clusters"]] == [c.name for c in news.clusters()]


def test_points_come_as_binary(client, news):
    body = client.get("/api/points").content
    xy = np.frombuffer(body, "<f4", count=2 * len(news))
    np.testing.assert_array_equal(xy.reshape(-1, 2), news.points().xy)
    np.testing.assert_array_equal(np.frombuffer(body[xy.nbytes :], "<i4"), news.points().cluster)


def test_matches_are_one_bit_a_row(client, news, word):
    assert selected(client, q=word) == np.flatnonzero(news.matches(word)).tolist()
    assert 0 < len(selected(client, q=word)) < len(selected(client)) == len(news)


def test_a_query_and_a_cluster_combine(client, news, word):
    cluster = news.clusters()[0]
    members = selected(client, cluster=cluster.id)
    both = selected(client, q=word, cluster=cluster.id)
    assert len(members) == cluster.size
    assert set(both) == set(members) & set(selected(client, q=word))
    assert set(listed(client, q=word, cluster=cluster.id)) <= set(both)


def test_a_half_typed_word_is_taken_as_a_prefix(client, news, word):
    half = next(word[:end] for end in range(2, len(word)) if not news.matches(word[:end]).any())
    assert client.get("/api/documents", params={"q": half}).json()["query"] == f"{half}*"
    assert set(selected(client, q=half)) >= set(selected(client, q=word))


@pytest.mark.parametrize("searching", [True, False])
def test_pages_follow_on_from_each_other(client, news, word, searching):
    query = word if searching else ""
    pages = [listed(client, q=query, offset=offset, limit=7) for offset in (0, 7, len(news))]
    best = [hit.row for hit in news.search(query, 14)] if searching else news.rank("", 14).tolist()
    assert pages[0] + pages[1] == best
    assert pages[2] == []


def test_a_document_comes_whole_with_its_matches_marked(client, news, word):
    document = news.search(word, k=1)[0].document
    reading = client.get("/api/document", params={"id": document.id, "q": word}).json()
    assert "".join(run["text"] for run in reading["text"]) == document.text
    assert any(run["marked"] for run in reading["text"] + reading["preview"]["title"])
    assert [cell["column"] for cell in reading["cells"]] == list(document.columns)
    assert client.get(f"/api/previews/{document.row}?q={word}").json() == reading["preview"]


def test_columns_keep_values_that_json_would_spoil(tmp_path):
    row = {"id": "a/b", "text": "plain words", "big": 2**60 + 1, "tags": ["x", "y"], "none": None}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    collection = textscape.build(tmp_path / "rows.jsonl", tmp_path / "rows.textscape")
    with running(create_app(collection)) as url:
        cells = httpx.get(f"{url}api/document?id=a/b", trust_env=False).json()["cells"]
    values = {cell["column"]: cell["value"] for cell in cells}
    assert (values["big"], values["tags"], values["none"]) == (str(2**60 + 1), "x, y", "")


@pytest.mark.parametrize("query", ["opening hours:", '36"', "(a", "AND", "c++", "-", "*", "\0"])
def test_no_query_is_an_error(client, query):
    assert client.get("/api/documents", params={"q": query}).status_code == 200


@pytest.mark.parametrize("path", ["/api/document?id=99999", "/api/previews/99999"])
def test_a_mistake_is_a_400_that_names_it(client, path):
    response = client.get(path)
    assert response.status_code == 400
    assert "99999" in response.json()["detail"]


def test_the_api_describes_itself_without_a_cdn_page(client):
    assert "/api/documents" in client.get("/api/openapi.json").json()["paths"]
    assert client.get("/docs").status_code == 404


def test_runs_join_up_to_the_text_even_where_marks_overlap():
    cut = runs("😀図書館 x", ((1, 3), (2, 4), (2, 3)))
    assert "".join(run.text for run in cut) == "😀図書館 x"
    assert "".join(run.text for run in cut if run.marked) == "図書館"
