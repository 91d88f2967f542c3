"""Reads a URL as whatever it serves: a page, a feed, a JSON API or a file."""

from collections.abc import Callable, Iterator
from pathlib import Path

from textscape.sources import batch
from textscape.sources.addresses import Address
from textscape.sources.archives import named_by_content, staged
from textscape.sources.batch import Batch
from textscape.sources.crawling import ROLES, crawl, decoded
from textscape.sources.decoding import PACKED_SUFFIX
from textscape.sources.feeds import entries_of
from textscape.sources.fetching import Client, body_of
from textscape.sources.markup import absolute, page_of
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions
from textscape.sources.paging import api_records

MAX_DOWNLOAD_BYTES = 10_000_000_000


def read_web(
    source: Address,
    options: ReadOptions,
    notes: list[str],
    read_file: Callable[[Path, list[str]], Iterator[Batch]],
) -> Iterator[Batch]:
    """The rows at an address. A plain file is downloaded and handed to `read_file`."""
    client, shown = Client(source, options), str(source)
    with client.session:
        if options.crawl is not None:
            yield from crawl(client, source, options, notes)
            return
        reply = client.get(source.url)
        content_type = reply.headers.get("content-type", "")

        def download(folder: Path) -> Path:
            with (path := folder / "download").open("wb") as file:
                file.writelines(body_of(reply, MAX_DOWNLOAD_BYTES))
            return named_by_content(path, options)

        def read(path: Path, notes: list[str]) -> Iterator[Batch]:
            is_file = shown.lower().endswith((".jsonl", ".ndjson")) or PACKED_SUFFIX.search(shown)
            small = path.stat().st_size <= batch.MAX_DOCUMENT_BYTES
            if is_file or not small or path.suffix not in (".json", ".rss", ".html"):
                return read_file(path, notes)
            # An address's query may hold a secret, so it is left out of what is stored.
            data, url = path.read_bytes(), absolute(str(Address(reply.url)), None)
            if path.suffix == ".rss":
                data = client.redacted(data.decode("latin-1")).encode("latin-1")
                return entries_of(data, shown, url, content_type, notes)
            if path.suffix == ".json":
                records = api_records(client, reply, data, options, notes)
                return batches_of_records(records, shown, unit="item")
            notes.append(f"Read only the page {shown}. To follow its links, give --crawl 2.")
            page = {"url": url, **page_of(decoded(data, content_type.lower()), url)}
            roles = {role: name for role, name in ROLES.items() if role != "id"}
            return batches_of_records([client.redacted(page)], shown, unit="page", roles=roles)

        yield from staged(shown, download, read, notes)
