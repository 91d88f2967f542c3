"""Reads every page of a JSON API."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urljoin, urlsplit

from textscape.errors import TextscapeError
from textscape.sources import batch, names
from textscape.sources.addresses import Address
from textscape.sources.fetching import Client, body_of, same_site, with_parameter
from textscape.sources.json_values import find_records, parse, records_of, records_path
from textscape.sources.markup import unmarked
from textscape.sources.options import ReadOptions

if TYPE_CHECKING:
    from requests import Response

# By `names.key` of a reply's field.
_LINKS = ("next", "nexturl", "nextpage", "nextpageurl", "nextlink", "odatanextlink", "nexthref")
_CURSORS = {"nextcursor": "cursor", "nextpagetoken": "pageToken", "nexttoken": "next_token"}
_CURSORS |= {"after": "after", "nextpage": "page"}
_PAGE_COUNTS = ("pages", "totalpages", "lastpage", "pagecount", "nbpages")
_TOTALS = ("totalresults", "total", "totalcount", "count", "hits")


def api_records(
    client: Client, reply: "Response", data: bytes, options: ReadOptions, notes: list[str]
) -> Iterator[dict[str, Any]]:
    """The records of the first reply, whose body is `data`, and of the pages after it."""
    home, shown = reply.url, str(Address(reply.url))
    where, seen, count = records_path(options), set(), 0
    for page in range(1, options.max_pages + 1):
        values = parse(data.decode(errors="replace"), f"Page {page} of {shown}")
        where = where or (find_records(values[0]) if page == 1 else "")
        records = [record for value in values for record in records_of(value, where, shown)]
        if (digest := hash(repr(records))) in seen:
            notes.append(f"Stopped at page {page} of {shown}, which repeats an earlier page.")
            return
        seen.add(digest)
        count += len(records)
        yield from (client.redacted(_cleaned(record)) for record in records)
        facts = dict(_facts(values[0])) if where else {}
        if not records or not (url := _next(reply, facts, len(records), count)):
            return
        if not same_site(home, url):
            raise TextscapeError(f"{shown} has its next page on another site, {Address(url)}.")
        if page < options.max_pages:
            reply = client.get(url)
            if reply.status_code == 404 and not facts:  # past the last page, which nothing marked
                reply.close()
                return
            data = b"".join(body_of(reply, batch.MAX_DOCUMENT_BYTES))
    notes.append(f"Stopped after {options.max_pages:,} pages of {shown}. --max-pages gives more.")


def _next(reply: "Response", facts: dict[str, Any], size: int, count: int) -> str | None:
    """The next page's URL, by a link, a cursor, a page number or an offset."""
    url = reply.url
    asked = dict(parse_qsl(urlsplit(url).query))
    if reply.links.keys() & {"next", "prev", "first", "last"}:
        return urljoin(url, reply.links["next"]["url"]) if "next" in reply.links else None
    for name in _LINKS:
        if isinstance(link := facts.get(name), str) and link.startswith(("http", "/", "?")):
            return urljoin(url, link)
    for name, parameter in _CURSORS.items():
        if facts.get(name) and facts[name] is not True:
            return with_parameter(url, parameter, facts[name])
    if facts.get("hasmore") is False or any(not facts.get(n, 1) for n in (*_LINKS, *_CURSORS)):
        return None

    def number(*fields: str) -> int | None:
        stated = (str(source.get(field)) for source in (facts, asked) for field in fields)
        return next((int(value) for value in stated if value.isdecimal()), None)

    page, pages, total = number("currentpage", "page"), number(*_PAGE_COUNTS), number(*_TOTALS)
    if page is None and (offset := number("offset")) is not None:
        ended = total is not None and total != size and offset + size >= total
        return None if ended else with_parameter(url, "offset", offset + size)
    if pages is not None:
        more = (1 if page is None else page) + ("nbpages" in facts) < pages  # which count from 0
    elif total is not None and (total != size or page is None):
        more = count < total
    else:
        more = page is not None or facts.get("hasmore") is True
    return with_parameter(url, "page", 2 if page is None else page + 1) if more else None


def _facts(value: Any) -> Iterator[tuple[str, Any]]:
    """What a reply says outside its lists."""
    for name, inner in value.items() if isinstance(value, dict) else ():
        if name == "next" and isinstance(inner, dict):
            yield name, inner.get("href")
        elif isinstance(inner, dict):
            yield from _facts(inner)
        elif not isinstance(inner, list):
            yield names.key(name), inner


def _cleaned(value: Any) -> Any:
    """Without markup."""
    if isinstance(value, dict):
        return {name: _cleaned(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_cleaned(inner) for inner in value]
    if isinstance(value, str):
        return unmarked(value)
    return value
