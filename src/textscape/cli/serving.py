"""Showing a collection in the browser."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import textscape
from textscape.cli.options import Folder, NoOpen, Port

if TYPE_CHECKING:
    from textscape.collection import Collection


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    port: Port = None
    host: Annotated[
        str, Parameter(help="The address to listen on. Beyond loopback, the link holds a token.")
    ] = "127.0.0.1"
    no_open: NoOpen = False


SERVE_DEFAULTS = ServeOptions()


def serve(folder: Folder, /, *, serving: ServeOptions = SERVE_DEFAULTS) -> None:
    """Open a collection's map in the browser."""
    serve_collection(textscape.open(folder), serving)


def serve_collection(collection: "Collection", options: ServeOptions) -> None:
    """Serve until Ctrl-C."""
    from textscape import server

    def announce(url: str) -> None:
        print(f"The map is at {url} (Ctrl-C stops it)", flush=True)

    server.serve(
        collection,
        host=options.host,
        port=options.port,
        open_browser=not options.no_open,
        on_ready=announce,
    )


COMMANDS = (serve,)
