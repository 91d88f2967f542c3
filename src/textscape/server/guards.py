"""Keeps other web sites away from an app on loopback, and strangers from one beyond it."""

import re
import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Any port, because a tunnel may forward from another.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")


class LocalOnly:
    """Refuses a foreign Host (DNS rebinding) and a foreign Origin (another site's page)."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = None if scope["type"] == "lifespan" else _refusal(Headers(scope=scope))
        await (self.app if reason is None else _refusing(scope, reason))(scope, receive, send)


class TokenOnly:
    """Answers only under `/TOKEN/`. Unlike a cookie, that goes to no other port, and to a frame."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self._prefix = app, f"/{token}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] != "lifespan":
            given = scope["path"][: len(self._prefix)].encode(errors="replace")
            if secrets.compare_digest(given, self._prefix.encode()):
                scope = {**scope, "root_path": self._prefix[:-1]}
            else:
                app = _refusing(scope, "Open the whole address that Textscape printed.")
        await app(scope, receive, send)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _refusing(scope: Scope, reason: str) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose(code=1008)
    return PlainTextResponse(reason, status_code=403)


def _refusal(headers: Headers) -> str | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "This server answers only at localhost or 127.0.0.1. Open it at one of those."
    if headers.get("origin") not in (None, f"http://{host}"):
        return "This server answers only its own pages."
    return None
