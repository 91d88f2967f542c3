import pytest

from tests.sources.loading import load, refusal
from textscape.columns import ID
from textscape.sources import crawling


def page(*links):
    return "<title>T</title><p>Words " + "".join(f'<a href="{to}">to {to}</a> ' for to in links)


def moved(to):
    return (302, {"Location": to}, "")


def test_a_crawl_goes_as_deep_as_asked_and_records_links(serve):
    site = serve({"/": page("a#top", "a.png"), "/a": page("/", "b"), "/b": page()})
    found = load(site.url, crawl=1, delay=0)
    assert found[ID] == found["url"] == [f"{site.url}/", f"{site.url}/a"]
    assert found["links"][0][0] == {"url": f"{site.url}/a", "text": "to a#top"}
    assert site.asked == ["/robots.txt", "/", "/a"]


def test_neither_a_link_nor_a_redirect_leaves_the_site_or_enters_a_forbidden_part(serve):
    other = serve({"/": page()})
    site = serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/": page(other.url, "out", "private", "in", "gone", "loop"),
            "/out": moved(other.url),
            "/in": moved("/private/2"),
            "/loop": moved("/loop"),
        }
    )
    found = load(site.url, crawl=3, delay=0)
    assert (len(found.texts), other.asked) == (1, [])
    assert not any("private" in path for path in site.asked)
    assert all(cause in found.notes for cause in ("off the site", "forbids", "404", "without end"))


@pytest.mark.parametrize("links", [("old", "new"), ("new", "old")])
def test_a_page_and_a_redirect_to_it_are_one_document(serve, links):
    site = serve({"/": page(*links), "/old": moved("/new"), "/new": page()})
    found = load(site.url, crawl=1, delay=0)
    assert found[ID] == [f"{site.url}/", f"{site.url}/new"]
    assert {link["url"] for link in found["links"][0]} == {f"{site.url}/new"}


def test_a_failing_robots_file_allows_nothing(serve):
    site = serve({"/robots.txt": (503, {"Retry-After": "0"}, ""), "/": page()})
    assert "robots.txt answered 503" in refusal(site.url, crawl=1, delay=0)
    assert "/" not in site.asked


def test_the_rate_the_count_and_the_size_of_pages_are_limited(serve, monkeypatch):
    monkeypatch.setattr(crawling, "MAX_PAGE_BYTES", 1000)
    pages = {"/": page("big", "a", "b"), "/big": "x" * 2000, "/a": page(), "/b": page()}
    site = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.1", **pages})
    found = load(site.url, crawl=1, delay=0, max_pages=3)
    assert found[ID] == [f"{site.url}/", f"{site.url}/a"]
    assert "over the limit" in found.notes
    assert "--max-pages" in found.notes
    assert site.times[-1] - site.times[0] >= 0.3


def test_a_page_is_read_in_the_encoding_that_it_or_its_server_names(serve):
    text = "Погода"
    site = serve(
        {
            "/": f"<meta charset=koi8-r><a href=a>{text}</a>".encode("koi8-r"),
            "/a": (200, {"Content-Type": "text/html; charset=cp1251"}, text.encode("cp1251")),
        }
    )
    assert load(site.url, crawl=1, delay=0).texts == [text, text]
