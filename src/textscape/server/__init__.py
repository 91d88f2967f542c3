"""The browser's side of a collection: an HTTP API and the page that uses it.

FastAPI and Uvicorn load on first use, so that importing this package costs nothing.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI

    from textscape.collection import Collection


def serve(
    collection: "Collection",
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    on_ready: Callable[[str], None],
) -> None:
    """Serve a collection until Ctrl-C. Beyond loopback, its address holds a new secret token.

    Without a port, takes the default or the next free one; 0 takes any. `on_ready` gets the
    address once it accepts connections.
    """
    from textscape.server.guards import new_token
    from textscape.server.loopback import run

    token = None if host in ("127.0.0.1", "localhost", "::1") else new_token()
    app, path = create_app(collection, token=token), f"{token}/" if token else ""
    run(app, host=host, port=port, path=path, open_browser=open_browser, on_ready=on_ready)


def create_app(collection: "Collection", *, token: str | None = None) -> "FastAPI":
    """The page and its API, as an ASGI app.

    It answers only its own pages on loopback or, given a token, only under `/TOKEN/`.
    """
    from textscape.server.app import assemble

    return assemble(collection, token)
