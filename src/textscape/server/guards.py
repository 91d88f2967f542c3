"""Keeps other web sites away from an app on loopback."""

import re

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
        if reason is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(code=1008)(scope, receive, send)
        else:
            await PlainTextResponse(reason, status_code=403)(scope, receive, send)


def _refusal(headers: Headers) -> str | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "This server answers only at localhost or 127.0.0.1. Open it at one of those."
    if headers.get("origin") not in (None, f"http://{host}"):
        return "This server answers only its own pages."
    return None
