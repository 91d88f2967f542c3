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
    port: int | None = None,
    open_browser: bool = True,
    on_ready: Callable[[str], None],
) -> None:
    """Serve a collection on loopback until Ctrl-C.

    Without a port, takes the default or the next free one; 0 takes any. `on_ready` gets the
    address once it accepts connections.
    """
    from textscape.server.loopback import run

    run(create_app(collection), port=port, open_browser=open_browser, on_ready=on_ready)


def create_app(collection: "Collection") -> "FastAPI":
    """The page and its API, as an ASGI app that answers only its own pages on loopback."""
    from textscape.server.app import assemble

    return assemble(collection)
