"""Serving a collection's latest commit, whichever program made it."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from copy import copy

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textscape.collection import Collection
from textscape.errors import TextscapeError
from textscape.server.selection import Part, Selector
from textscape.store.manifest import MANIFEST

COMMIT = "Textscape-Commit"
_CHANGED = {"detail": "The collection has changed. Reload the page."}


class LatestCommit:
    """Gives each request one commit to answer from, and names it in the response.

    Rows are only good for one commit, so a request that names an earlier one is refused.
    """

    def __init__(self, app: ASGIApp, collection: Collection, parts: Mapping[str, Part]) -> None:
        self.app, self._parts = app, parts
        # A copy, since `add` would change the caller's own in the middle of a request.
        self._selector = Selector(copy(collection), parts)
        self._manifest = collection.path.resolve() / MANIFEST
        self._seen: object = None
        self._lock = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if self._stamp() != self._seen:
            await run_in_threadpool(self._catch_up)
        selector = scope.setdefault("state", {})["selector"] = self._selector
        commit = selector.collection.commit

        async def send_with_commit(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[COMMIT] = commit
            await send(message)

        is_current = Headers(scope=scope).get(COMMIT, commit) == commit
        answer = self.app if is_current else JSONResponse(_CHANGED, status_code=409)
        return await answer(scope, receive, send_with_commit)

    def _stamp(self) -> object:
        try:
            facts = self._manifest.stat()
        except OSError:
            return None
        return facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns

    def _catch_up(self) -> None:
        """If the folder is gone or damaged, what is open is still whole."""
        with self._lock, suppress(TextscapeError, OSError):
            stamp, collection = self._stamp(), self._selector.collection
            if (latest := collection.latest()) is not collection:
                self._selector = Selector(latest, self._parts)
            self._seen = stamp
