"""Reads RSS and Atom feeds."""

import io
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from textscape.errors import TextscapeError
from textscape.sources.batch import Batch
from textscape.sources.boilerplate import own_texts
from textscape.sources.decoding import chunks
from textscape.sources.markup import absolute, fragment_of, unescaped, unmarked
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions

_ROLES = {"text": "text", "title": "title", "date": "date", "label": "feed"}


def read_feed(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """A row for each entry of a saved feed."""
    charset = f"application/xml; charset={options.encoding}" if options.encoding else None
    return entries_of(b"".join(chunks(path)), str(path), None, charset, notes)


def entries_of(
    data: bytes, origin: str, url: str | None, content_type: str | None, notes: list[str]
) -> Iterator[Batch]:
    """A row for each entry, with its fullest text as plain words."""
    import feedparser

    headers = {"content-type": content_type, "content-location": url}
    # Given anything but a stream, feedparser may open it as a file name or a URL.
    feed = feedparser.parse(
        io.BytesIO(data),
        response_headers={name: value for name, value in headers.items() if value},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version") and not feed.entries:
        raise TextscapeError(f"{origin} is not an RSS or Atom feed. Save it as CSV or JSON.")
    if line := getattr(feed.get("bozo_exception"), "getLineNumber", None):
        notes.append(f"{origin} is malformed at line {line()}, so entries may be missing.")
    name = unmarked(feed.feed.get("title", "")) or None
    entries = [_entry(entry) for entry in feed.entries]
    records = (
        entry
        | {"text": text, "links": [link for link in entry["links"] if "://" in link["url"]]}
        | {"feed": name}
        for entry, text in zip(entries, own_texts(entries), strict=True)
    )
    return batches_of_records(records, origin, unit="entry", roles=_ROLES)


def _entry(entry: Any) -> dict[str, Any]:
    url = absolute(entry.get("link", ""), None)
    versions = [*entry.get("content", []), entry.get("summary_detail") or {}]
    fullest = max(versions, key=lambda version: len(version.get("value", "")))
    value = fullest.get("value") or entry.get("summary", "")
    if fullest.get("type") == "text/plain":
        body: dict[str, Any] = {"text": unmarked(value), "links": []}
    else:
        body = fragment_of(value, url)
    moment = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
    return {
        "url": url,
        "title": " ".join(unmarked(entry.get("title", "")).split()) or None,
        "date": time.strftime("%Y-%m-%dT%H:%M:%S", moment) if moment else entry.get("published"),
        "author": unmarked(entry.get("author", "")) or None,
        "tags": [unmarked(tag["term"]) for tag in entry.get("tags", []) if tag.get("term")],
        "text": unescaped(unescaped(body["text"])),  # Many feeds escape twice.
        "links": body["links"],
    }
