"""Runs any ASGI app, by default where only this machine can reach it."""

import errno
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from textscape.errors import TextscapeError

HOST = "127.0.0.1"
DEFAULT_PORT = 8377
_PORTS_TO_TRY = 20


def run(
    app: ASGIApp,
    *,
    port: int | None,
    open_browser: bool,
    on_ready: Callable[[str], None],
    host: str = HOST,
    path: str = "",
) -> None:
    """Serve until Ctrl-C, then return."""
    with suppress(KeyboardInterrupt), running(app, port=port, host=host) as url:
        on_ready(url + path)
        if open_browser:
            webbrowser.open(url + path)
        while True:
            # Unlike waiting on a lock, sleeping can be interrupted on Windows too.
            time.sleep(3600)


@contextmanager
def running(app: ASGIApp, *, port: int | None = 0, host: str = HOST) -> Iterator[str]:
    """Serve on a thread for the length of the block, and give the address.

    The address accepts connections on entry, and its port is free again on exit.
    """
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    with listen(host, port) as listener:
        url = f"http://{_reachable(host)}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(0.01)
                if not thread.is_alive():
                    raise RuntimeError("The server stopped while starting.")
            yield url
        finally:
            server.should_exit = True
            thread.join()


def _reachable(host: str) -> str:
    """How to name a listening address in a URL."""
    if host in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host


def listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
            with suppress(TextscapeError):
                return listen(host, candidate)
        return listen(host, 0)
    if not 0 <= port <= 65535:
        raise TextscapeError(f"There is no port {port}. Give --port a number from 0 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise TextscapeError(
                f'Cannot listen on "{host}". Give --host an address of this machine, or 0.0.0.0.'
            ) from error
        raise TextscapeError(
            f"Port {port} is in use or not allowed. "
            "Choose another with --port, or give --port 0 for a free one."
        ) from error
    # Connections inherit this. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
