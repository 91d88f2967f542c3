import email
import email.policy
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from argon2 import PasswordHasher, profiles
from fastapi.testclient import TestClient

from tests.companions.wall.household import Person, enrol, mock_openverse
from textscape.companions.wall import Settings, Smtp, Wall, create_app, passwords
from textscape.server.loopback import running


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def settings():
    return {"public_url": "http://wall.test", "openverse": None, "email_hour": 0}


@pytest.fixture
def mailbox(settings):
    """A real mail server on loopback. Ask for it before `wall`."""
    letters, greylisted = [], set()

    class Handler:
        async def handle_MAIL(self, server, session, envelope, address, options):
            if address.startswith("nobody@"):
                return "553 Not your address"
            envelope.mail_from = address
            return "250 OK"

        async def handle_RCPT(self, server, session, envelope, address, options):
            if address.startswith("nobody@"):
                return "550 No such user"
            if address.startswith("grey@") and address not in greylisted:
                greylisted.add(address)
                return "451 Try again later"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, server, session, envelope):
            letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Handler(), hostname="127.0.0.1", port=port, ready_timeout=30)
    server.start()
    settings["smtp"] = Smtp("127.0.0.1", "wall@example.org", port)
    yield letters
    server.stop()


@pytest.fixture
def library(settings):
    """A mock Openverse on loopback. Ask for it before `wall`."""
    app = mock_openverse()
    with running(app) as url:
        settings["openverse"] = url
        yield app.state


@pytest.fixture
def wall(tmp_path, settings):
    with Wall(tmp_path / "wall", Settings(**settings)) as wall:
        yield wall


@pytest.fixture
def browser(wall):
    """Opens a new browser, with the cookies given."""
    app = create_app(wall)
    with ExitStack() as stack:

        def browser(cookies=None):
            client = TestClient(app, base_url=wall.address)
            stack.callback(client.close)
            for name, value in (cookies or {}).items():
                client.cookies.set(name, value, domain="wall.test")
            return Person(client)

        yield browser


@pytest.fixture
def family(wall, browser):
    """Group 1, signed in: the admin Ann (member 1) and Gran (member 2)."""
    ann = browser(enrol(wall, "Ann", group="The Parks"))
    return SimpleNamespace(ann=ann, gran=browser(enrol(wall, "Gran", email="gran@example.org")))
