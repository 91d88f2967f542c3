import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import httpx
import polars as pl
import pytest

from textscape import server
from textscape.server import create_app, loopback
from textscape.server.loopback import running

FEBRUARY = [datetime(2024, month, 1, tzinfo=UTC).timestamp() * 1000 for month in (2, 3)]


def test_each_facet_is_counted_under_the_other_parts(client, news):
    chosen = json.dumps({"label": ["space", "music"], "date": FEBRUARY})
    counts = client.get("/api/counts", params={"q": "report", "facets": chosen}).json()
    days, labels = client.get("/api/facets").json()
    table = news.table(where="report")
    dated = table.filter(pl.col("date").is_between(date(2024, 2, 1), date(2024, 2, 29)))
    labelled = pl.col("label").is_in(["space", "music"])

    assert counts["total"] == dated.filter(labelled).height > 0
    assert (days["unit"], sum(counts["facets"][0])) == ("day", table.filter(labelled).height)
    found = dict(zip(labels["values"], counts["facets"][1], strict=True))
    assert found == dict(dated["label"].value_counts().iter_rows())


@pytest.mark.parametrize(
    "selection",
    [
        {"facets": "{"},
        {"facets": '{"gone": ["x"]}'},
        {"facets": '{"date": ["x"]}'},
        {"lasso": "[1, 2, 3]"},
        {"parts": '{"gone": ["x", "y"]}'},
        {"saved": "gone"},
    ],
    ids=str,
)
def test_a_mangled_selection_is_refused_and_not_ignored(client, selection):
    assert client.get("/api/counts", params=selection).status_code == 400


def test_many_clients_get_their_own_answers(client, news):
    queries = [f"id:n{number} id:n{number}" if number % 2 else "report" for number in range(64)]
    with ThreadPoolExecutor(32) as pool:
        totals = pool.map(lambda q: client.get("/api/counts", params={"q": q}).json(), queries)
    assert [each["total"] for each in totals] == [news.matches(q).sum() for q in queries]


def test_with_a_token_nothing_answers_without_it(news):
    with running(create_app(news, token="secret")) as url, httpx.Client(trust_env=False) as client:
        for path in ("", "app.js", "api/overview", "api/openapi.json"):
            assert client.get(f"{url}secret/{path}").status_code == 200
            for wrong in ("", "secreT/", "secrets/", "é/"):
                assert client.get(f"{url}{wrong}{path}").status_code == 403


def test_listening_beyond_loopback_makes_a_new_token_each_time(news, monkeypatch):
    paths = []
    monkeypatch.setattr(loopback, "run", lambda app, path, **_: paths.append(path))
    for host in ("127.0.0.1", "0.0.0.0", "0.0.0.0"):
        server.serve(news, host=host, on_ready=print)
    assert paths[0] == ""
    assert paths[1] != paths[2]
    assert len(paths[1]) > 30


@pytest.mark.parametrize("mode", ["meaning", "hybrid"])
def test_a_search_by_meaning_selects_and_lists_the_nearest(client, news, mode):
    page = client.get("/api/documents", params={"q": "comet", "mode": mode, "limit": 200}).json()
    rows = [each["row"] for each in page["documents"]]
    assert len(rows) == page["total"] >= 20
    assert rows[:10] == [hit.row for hit in news.search("comet", mode=mode)]
    assert set(news.table()["label"].gather(rows)) == {"space"}


@pytest.mark.parametrize("mode", ["keyword", "hybrid", "meaning"])
@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("come", "come*"),
        ("goal come", "goal come*"),
        ("comet", "comet"),
        ("goal -come", "goal -come"),
    ],
)
def test_a_half_typed_word_is_completed(client, mode, typed, run):
    page = client.get("/api/documents", params={"q": typed, "mode": mode}).json()
    assert page["query"] == run
    assert page["documents"]
