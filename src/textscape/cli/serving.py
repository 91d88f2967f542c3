"""Showing a collection in the browser."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Parameter

import textscape
from textscape.cli.options import Folder, NoOpen, Port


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
    textscape.open(folder).serve(**asdict(serving))


COMMANDS = (serve,)
