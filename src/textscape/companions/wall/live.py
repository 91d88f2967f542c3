"""Wakes the pages that are waiting for news, and notes how far each person has read."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Coroutine

from textscape.companions.wall.database import Database

# Under the minute after which proxies drop a silent request.
PATIENCE = 25


class Bell:
    """One for all groups. It is used only on the server's event loop."""

    def __init__(self) -> None:
        self._events: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._closed = False

    async def wait(self, group_id: int, gone: Coroutine[None, None, None]) -> None:
        """Return when the group's bell rings, the page has `gone`, or patience runs out."""
        ends = [asyncio.create_task(end) for end in (self._events[group_id].wait(), gone)]
        try:
            seconds = 0 if self._closed else PATIENCE
            await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for end in ends:
                end.cancel()

    def ring(self, group_id: int) -> None:
        if event := self._events.pop(group_id, None):
            event.set()

    def close(self) -> None:
        self._closed = True
        for group_id in list(self._events):
            self.ring(group_id)


class Seen:
    """Held in memory and saved together, or each post would cost a disk write for each reader."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, tuple[int, float]] = {}
        self._lock = threading.Lock()

    def note(self, member_id: int, version: int) -> None:
        with self._lock:
            earlier, _ = self._unsaved.get(member_id, (0, 0))
            self._unsaved[member_id] = (max(version, earlier), time.time())

    def save(self) -> None:
        with self._lock:
            unsaved, self._unsaved = self._unsaved, {}
        if unsaved:
            with self._database.writing() as change:
                change.executemany(
                    "UPDATE members SET seen_version = max(seen_version, ?), seen_at = ?"
                    " WHERE id = ?",
                    [(*seen, member_id) for member_id, seen in unsaved.items()],
                )
