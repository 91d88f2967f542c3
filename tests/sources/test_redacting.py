from urllib.parse import quote

import pytest

from tests.sources.loading import load, refusal
from textscape.sources import Address
from textscape.sources.fetching import KEY_VARIABLE

KEY = "s3cret+k/ey="
FEED = '<rss version="2.0"><channel><item><title>A</title><link>{}</link></item></channel></rss>'
REPLIES = {
    "api": lambda link: {"results": [{"text": "Words", "self": link}]},
    "feed": FEED.format,
    "page": '<html><p>Words <a href="{}">more</a>'.format,
}


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(
    ("kind", "crawl"), [("api", None), ("feed", None), ("page", None), ("page", 1)]
)
def test_a_key_that_the_server_repeats_is_not_stored(serve, monkeypatch, kind, crawl, typed):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    site = serve({"/": lambda query: REPLIES[kind](f"{site.url}/b?k={quote(query['api_key'])}")})
    if typed:
        found = load(f"{site.url}/?api_key={quote(KEY)}", crawl=crawl, delay=0)
    else:
        found = load(site.url, key_as="api_key", crawl=crawl, delay=0)
    stored = str(found.frame.rows()) + found.notes
    assert "/b?k=KEY" in stored
    assert "s3cret" not in stored


def test_a_word_that_is_only_named_like_a_key_stays_in_the_text(serve):
    site = serve({"/": {"results": [{"text": "On football"}]}})
    assert load(f"{site.url}/?key=football", delay=0).texts == ["On football"]


def test_a_redirect_does_not_take_the_key_to_another_site(serve, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    other = serve({})
    site = serve({"/": (302, {"Location": f"{other.url}/?api_key={quote(KEY)}"}, "")})
    message = refusal(site.url, key_as="api_key", delay=0)
    assert "would pass the key on" in message
    assert ("s3cret" in message, other.asked) == (False, [])


@pytest.mark.parametrize("login", ["", "ann:pw@", "ann:p/w@", "ann:p#w@", "ann:p?w@"])
def test_an_address_shows_no_password_however_it_is_typed(login):
    assert str(Address(f"https://{login}example.org:8080/a?b")) == "https://example.org:8080/a"
    assert str(Address("https://example.org:8080/@ann")) == "https://example.org:8080/@ann"
