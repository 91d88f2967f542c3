"""The response headers that confine a page to its own server."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The same address serves another collection, or another version, tomorrow.
    "Cache-Control": "no-cache",
}


class SecurityHeaders:
    """Adds each header to every response that does not set it itself."""

    def __init__(self, app: ASGIApp, framed: bool = False) -> None:
        """With `framed`, any page that knows the address may show it, as a notebook does."""
        self.app, self._headers = app, dict(_HEADERS)
        if framed:
            policy = [rule for rule in _POLICY if not rule.startswith("frame-ancestors")]
            self._headers["Content-Security-Policy"] = "; ".join(policy)
            self._headers["Cross-Origin-Resource-Policy"] = "cross-origin"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message.setdefault("headers", [])
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        await self.app(scope, receive, send_with_headers)
