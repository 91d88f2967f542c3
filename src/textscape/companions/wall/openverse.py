"""Finds openly licensed pictures by description, through Openverse's image API.

Only two addresses are ever fetched, both built here: the search, and the thumbnail of an id that a
search gave. Redirects are not followed, and no address in a reply is fetched.
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from uuid import UUID

import httpx
from cachetools import LRUCache, TTLCache
from pydantic import BaseModel

from textscape.companions.wall import pictures
from textscape.companions.wall.pictures import Picture
from textscape.companions.wall.posts import Credit
from textscape.errors import TextscapeError

# The most that Openverse allows without an account. It answers 401 to more.
PAGE_SIZE = 20
QUERY_LETTERS = 200
SHOWN = 6
_BUSY = "The picture library is busy. Please try again a little later."
_DOWN = "The picture library is not answering. Please try again later."


class Found(NamedTuple):
    id: UUID
    picture: Picture
    credit: Credit


class _Result(BaseModel):
    id: UUID
    title: str | None = None
    creator: str | None = None
    license: str = ""
    attribution: str | None = None
    foreign_landing_url: str | None = None
    mature: bool = False

    def credit(self) -> Credit:
        line = self.attribution or f"By {self.creator or 'an unknown maker'} ({self.license})."
        source = self.foreign_landing_url or ""
        is_page = source.startswith(("https://", "http://"))
        return Credit(self.title or "A picture", line, source if is_page else None)


class _Reply(BaseModel):
    results: list[_Result]


class Openverse:
    """Remembers searches and pictures for each group apart, to spare the daily allowance."""

    def __init__(self, address: str) -> None:
        # The default Accept of */* matters: the thumbnail view negotiates as a JSON API does.
        agent = {"User-Agent": "Textscape wall"}
        self._client = httpx.Client(base_url=address, timeout=10, headers=agent)
        self._searches: TTLCache[tuple[int, str], list[_Result]] = TTLCache(200, ttl=24 * 3600)
        self._found: LRUCache[tuple[int, UUID], Found] = LRUCache(
            64_000_000, getsizeof=lambda found: len(found.picture.data)
        )
        self._lock = threading.Lock()
        self._resting_until = 0.0

    def search(self, group_id: int, words: str, page: int = 0) -> tuple[list[Found], bool]:
        """A few pictures whose thumbnails load, and whether there are more."""
        words = " ".join(words.lower().split())[:QUERY_LETTERS]
        with self._lock:
            results = self._searches.get((group_id, words))
        if results is None:
            body = self._get("/v1/images/", q=words, page_size=str(PAGE_SIZE), mature="false")
            try:
                results = [r for r in _Reply.model_validate_json(body).results if not r.mature]
            except ValueError:
                raise TextscapeError(_DOWN) from None
            with self._lock:
                self._searches[group_id, words] = results
        few = results[page * SHOWN :][:SHOWN]
        with ThreadPoolExecutor(SHOWN) as pool:
            loading = [pool.submit(self._load, group_id, result) for result in few]
        # Some originals are gone from their sites, so some thumbnails fail.
        found = [each.result() for each in loading if not each.exception()]
        if few and not found:
            raise TextscapeError(_BUSY if self._resting() else _DOWN)
        return found, len(results) > (page + 1) * SHOWN

    def found(self, group_id: int, identifier: UUID) -> Found | None:
        """A picture that one of the group's searches showed."""
        with self._lock:
            return self._found.get((group_id, identifier))

    def close(self) -> None:
        self._client.close()

    def _load(self, group_id: int, result: _Result) -> Found:
        found = self.found(group_id, result.id)
        if found is None:
            picture = pictures.prepare(self._get(f"/v1/images/{result.id}/thumb/"))
            found = Found(result.id, picture, result.credit())
            with self._lock:
                self._found[group_id, result.id] = found
        return found

    def _resting(self) -> bool:
        return time.monotonic() < self._resting_until

    def _get(self, path: str, **query: str) -> bytes:
        if self._resting():
            raise TextscapeError(_BUSY)
        body = bytearray()
        try:
            with self._client.stream("GET", path, params=query) as reply:
                if reply.status_code == 429:
                    wait = reply.headers.get("Retry-After", "")
                    self._resting_until = time.monotonic() + (int(wait) if wait.isdecimal() else 60)
                    raise TextscapeError(_BUSY)
                for chunk in reply.raise_for_status().iter_bytes():
                    body += chunk
                    if len(body) > pictures.MOST_BYTES:
                        raise TextscapeError(_DOWN)
        except httpx.HTTPError as error:
            raise TextscapeError(_DOWN) from error
        return bytes(body)
