"""Follows a site's links, as far as its robots.txt and the user's limits allow."""

import mimetypes
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from textscape.errors import TextscapeError, counted
from textscape.sources.addresses import Address
from textscape.sources.batch import Batch
from textscape.sources.fetching import AGENT, LONGEST_WAIT, Client, body_of, same_site
from textscape.sources.markup import absolute, page_of
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions

if TYPE_CHECKING:
    from protego import Protego

MAX_PAGE_BYTES = 10_000_000
ROLES = {"text": "text", "title": "title", "date": "date", "id": "url"}
_MOST_NAMED = 20  # skipped pages


class _KnownPageError(Exception):
    """A redirect has led to a page that is fetched under its own address."""


def crawl(
    client: Client, source: Address, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    """A row for each page within `options.crawl` links of the source, the nearest first."""
    start = absolute(source.url, None)
    if not start:
        raise TextscapeError(f"{source} is not the address of a page. Check it.")
    site = _Site(client, start)
    waiting, queued = deque([(start, 0)]), {start}
    pages, skipped = [], []
    for _ in range(options.max_pages):
        while waiting and waiting[0][0] in site.fetched:
            waiting.popleft()
        if not waiting:
            break
        url, depth = waiting.popleft()
        try:
            page = site.page(url)
        except _KnownPageError:
            continue
        except TextscapeError as error:
            if url == start:
                raise
            skipped.append(f"Skipped a page. {error}")
            continue
        pages.append(page)
        for link in page["links"] if depth < (options.crawl or 0) else ():
            if (
                link["url"] not in queued
                and same_site(start, link["url"])
                and _is_page(link["url"])
            ):
                queued.add(link["url"])
                waiting.append((link["url"], depth + 1))
    notes += skipped[:_MOST_NAMED]
    if skipped[_MOST_NAMED:]:
        notes.append(f"Skipped {counted(len(skipped) - _MOST_NAMED, 'more page')}.")
    if any(url not in site.fetched for url, _ in waiting):
        notes.append(f"Stopped after {counted(options.max_pages, 'page')}. --max-pages gives more.")
    for page in pages:
        for link in page["links"]:
            link["url"] = site.fetched.get(link["url"], link["url"])
    return batches_of_records(client.redacted(pages), str(source), unit="page", roles=ROLES)


def decoded(data: bytes, content_type: str) -> str | bytes:
    """A page as text if the server names its encoding. Otherwise the page itself does."""
    try:
        return data.decode(content_type.partition("charset=")[2].strip("\"' ;") or "utf-8")
    except (LookupError, UnicodeError):
        return data


class _Site:
    def __init__(self, client: Client, home: str) -> None:
        self.fetched: dict[str, str] = {}  # where each address that was asked for led
        self._client, self._home = client, home
        self._robots: dict[str, Protego] = {}

    def page(self, url: str) -> dict[str, Any]:
        steps: list[str] = []

        def check(step: str) -> None:
            self._stay(step)
            step = absolute(step, None) or step
            if not self._rules(step).can_fetch(step, AGENT):
                raise TextscapeError(f"The site's robots.txt forbids {Address(step)}.")
            steps.append(step)
            if step in self.fetched:
                raise _KnownPageError

        try:
            reply = self._client.get(url, check)
        finally:
            self.fetched |= {step: self.fetched.get(steps[-1], steps[-1]) for step in steps}
        kind = reply.headers.get("content-type", "text/html").lower()
        if reply.ok and "html" not in kind:
            reply.close()
            raise TextscapeError(f"{Address(url)} is {kind.partition(';')[0]}, not a web page.")
        data = b"".join(body_of(reply, MAX_PAGE_BYTES))
        return {"url": steps[-1], **page_of(decoded(data, kind), steps[-1])}

    def _stay(self, url: str) -> None:
        if not same_site(self._home, url):
            raise TextscapeError(f"A redirect leads off the site, to {Address(url)}.")

    def _rules(self, url: str) -> "Protego":
        """As in RFC 9309: a missing file allows everything, and a failing server nothing."""
        from protego import Protego

        if (place := urljoin(url, "/robots.txt")) not in self._robots:
            reply = self._client.get(place, self._stay)
            missing = 400 <= reply.status_code < 500 and reply.status_code != 429
            with reply:
                data = b"" if missing else b"".join(body_of(reply, MAX_PAGE_BYTES))
            rules = Protego.parse(data.decode("utf-8-sig", errors="replace"))
            if (delay := rules.crawl_delay(AGENT) or 0) > LONGEST_WAIT:
                raise TextscapeError(f"{place} asks for {delay:.0f} s between pages: too slow.")
            self._client.delay = max(self._client.delay, delay)
            self._robots[place] = rules
        return self._robots[place]


def _is_page(url: str) -> bool:
    """False where the name alone shows a picture, an archive or the like."""
    kind, packing = mimetypes.guess_type(urlsplit(url).path)
    media = ("image/", "audio/", "video/", "font/", "application/zip", "text/css")
    return not packing and not (kind or "").startswith(media)
