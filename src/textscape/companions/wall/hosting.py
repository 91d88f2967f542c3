"""Runs a wall until it is stopped."""

import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from os import PathLike

import uvicorn
from filelock import FileLock, Timeout

from textscape.companions.wall import members, typed
from textscape.companions.wall.pages.app import create_app
from textscape.companions.wall.settings import Settings, origin
from textscape.companions.wall.state import Wall
from textscape.errors import TextscapeError
from textscape.server.loopback import listen


def serve(
    data: str | PathLike[str],
    settings: Settings | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 8390,
    say: Callable[[str], None] = print,
) -> None:
    """Serve the wall in `data`, which is made if need be. `say` gets the addresses to open."""
    settings = _checked(settings or Settings(), host, port)
    # The address is stored only under the lock, or a second server would change the first one's.
    with (
        listen(host, port) as listener,
        Wall(data, replace(settings, public_url=None)) as wall,
        _only_server(wall),
    ):
        own = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        wall.move_to(settings.public_url or own)
        # The access log stays off, since addresses hold one-time secrets.
        config = uvicorn.Config(create_app(wall), log_level="warning", timeout_graceful_shutdown=5)
        say(f"Salt and Pepper is at {wall.address}/")
        if wall.address != own:
            say(f"It listens on {own}/")
        if not members.groups(wall.database):
            say(f"To start the first group, open {wall.group_link()}")
        if wall.is_local:
            say("Only this computer can reach it. To let family in, give --host and --public-url.")
        with suppress(KeyboardInterrupt):
            _Server(config, wall).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, wall: Wall) -> None:
        super().__init__(config)
        self._wall = wall

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._wall.bell.close()  # Or stopping would wait for every open page.
        await super().shutdown(sockets)


def _checked(settings: Settings, host: str, port: int) -> Settings:
    if not 0 <= port <= 65535:
        raise TextscapeError(f"There is no port {port}. Give --port a number from 0 to 65535.")
    if settings.public_url:
        origin(settings.public_url)
    elif host in ("0.0.0.0", "::", ""):
        raise TextscapeError(
            f"With --host {host}, printed sheets need the address that family will open. "
            f"Give it too, such as --public-url http://192.168.1.20:{port}"
        )
    if settings.smtp:
        try:
            sender = typed.email(settings.smtp.sender)
        except TextscapeError:
            sender = None
        if sender is None:
            raise TextscapeError(
                "Email needs the address that it comes from. Give --smtp-from wall@example.org."
            )
        settings = replace(settings, smtp=replace(settings.smtp, sender=sender))
    return settings


def _only_server(wall: Wall) -> AbstractContextManager[object]:
    try:
        return FileLock(wall.folder / "serving.lock").acquire(timeout=0)
    except Timeout:
        raise TextscapeError(f"{wall.folder} is already being served. Stop that first.") from None
