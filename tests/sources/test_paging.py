import gzip

import pydantic  # noqa: F401  Once it is imported, Cyclopts has it check each source.
import pytest

from tests.sources.loading import load, refusal
from textscape.cli import main

KEY = "s3cret-key-0123"
TEXTS = [f"story number {number}" for number in range(5)]


def rows(start):
    return [{"text": text} for text in TEXTS[start : start + 2]]


def numbered(query):
    page = int(query.get("page", 1))
    return {"response": {"currentPage": page, "pages": 3, "results": rows(2 * page - 2)}}


def from_zero(query):
    page = int(query.get("page", 0))
    return {"page": page, "nbPages": 3, "hits": rows(2 * page)}


def totalled(query):
    return {"totalResults": 5, "articles": rows(2 * int(query.get("page", 1)) - 2)}


def linked(query):
    at = int(query.get("at", 0))
    return {"next": f"/api?at={at + 2}" if at < 4 else None, "results": rows(at)}


def in_header(query):
    at = int(query.get("at", 0))
    return 200, {"Link": f'</api?at={at + 2}>; rel="next"'} if at < 4 else {}, rows(at)


def by_cursor(query):
    at = int(query.get("cursor", 0))
    return {"meta": {"next_cursor": str(at + 2) if at < 4 else ""}, "data": rows(at)}


def by_offset(query):
    at = int(query.get("offset", 0))
    return {"pagination": {"offset": at, "total": 5}, "data": rows(at)}


@pytest.mark.parametrize(
    "api", [numbered, from_zero, totalled, linked, in_header, by_cursor, by_offset]
)
def test_every_page_is_read_once(serve, api):
    site = serve({"/api": api})
    assert load(f"{site.url}/api", delay=0).texts == TEXTS
    assert len(site.asked) == 3


def test_paging_ends_at_the_limit_or_at_a_page_that_repeats(serve):
    site = serve({"/api": numbered, "/same": rows(0)})
    assert "--max-pages" in load(f"{site.url}/api", delay=0, max_pages=2).notes
    assert load(f"{site.url}/same?page=1", delay=0).texts == TEXTS[:2]


def test_a_429_is_retried_after_the_time_that_it_asks_for(serve):
    replies = [(429, {"Retry-After": "1"}, ""), [{"text": "<p>Rain&nbsp;is &quot;due&quot;</p>"}]]
    site = serve(
        {"/api": lambda query: replies.pop(0), "/shut": (429, {"Retry-After": "9999"}, "")}
    )
    assert load(f"{site.url}/api", delay=0).texts == ['Rain is "due"']
    assert site.times[1] - site.times[0] >= 1
    assert "wait of 9999 s" in refusal(f"{site.url}/shut")


def test_the_key_is_sent_but_never_stored_or_shown(serve, monkeypatch, tmp_path, capsys):
    def api(query):
        echoing = [{"text": text, "self": f"/item?api-key={query['api-key']}"} for text in TEXTS]
        return {"results": echoing}

    site = serve({"/api": api, "/locked": (401, {}, "")})
    monkeypatch.setenv("TEXTSCAPE_API_KEY", KEY)
    main(["build", f"{site.url}/api", "--key-as", "api-key", "-o", str(tmp_path / "news")])
    assert site.asked == [f"/api?api-key={KEY}"]
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert files
    assert not any(KEY.encode() in data for data in files)
    assert KEY not in str(load(f"{site.url}/api", key_as="api-key").frame.rows())
    assert KEY not in str(capsys.readouterr()) + refusal(f"{site.url}/locked", key_as="api-key")


@pytest.mark.parametrize("key_as", ["key", "bearer", "header:X-Api-Key"])
def test_the_key_goes_to_no_other_server(serve, monkeypatch, key_as):
    other = serve({"/": rows(0)})
    site = serve({"/": (302, {"Location": other.url}, "")})
    monkeypatch.setenv("TEXTSCAPE_API_KEY", KEY)
    assert load(site.url, key_as=key_as, delay=0).texts == TEXTS[:2]
    assert KEY in str((site.asked, site.headers))
    assert KEY not in str((other.asked, other.headers))


def test_a_file_at_an_address_is_read_as_its_content_shows(serve):
    site = serve({"/get": gzip.compress(b"id;text\n007;Late\n"), "/bad": "id,text\n1,a\n2,b,c\n"})
    assert load(f"{site.url}/get")["id"] == ["007"]
    assert f"{site.url}/bad line 3" in refusal(f"{site.url}/bad?token=secret")
