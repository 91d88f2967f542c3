"""Encryption and signing in, against a real mail server on loopback."""

import shutil
import socket
import ssl
import subprocess
from dataclasses import replace
from email.message import EmailMessage
from unittest.mock import AsyncMock

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from textscape.companions.wall import Smtp, mail

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
PASSWORDS = ("plain", "pässwörd£")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    file = tmp_path_factory.mktemp("certificate") / "both.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -days 2 -addext"
    files = ["-keyout", file, "-out", file]
    subprocess.run([*request.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    return file


@pytest.fixture(params=["starttls", "tls"])
def server(request, certificate):
    """Its settings, and the handler of letters. It takes them only from someone signed in."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    options = {
        "starttls": {"tls_context": context, "require_starttls": True},
        "tls": {"ssl_context": context, "auth_require_tls": False},
    }[request.param]

    class Handler:
        handle_DATA = AsyncMock(return_value="250 OK")

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password.decode() in PASSWORDS, handled=False)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options |= {"authenticator": authenticator, "auth_required": True, "ready_timeout": 30}
    controller = Controller(Handler(), "127.0.0.1", port, **options)
    controller.start()
    smtp = Smtp("127.0.0.1", "wall@example.org", port, "wall", PASSWORDS[0], request.param)
    yield smtp, Handler.handle_DATA
    controller.stop()


def send(smtp):
    letter = EmailMessage()
    letter["From"], letter["To"] = smtp.sender, "gran@example.org"
    mail.send(smtp, letter)


def test_a_letter_goes_with_the_right_password_in_any_letters(server, certificate, monkeypatch):
    smtp, handler = server
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    for password in PASSWORDS:
        send(replace(smtp, password=password))
        with pytest.raises(mail.Undelivered, match="535"):
            send(replace(smtp, password=password + "!"))
    assert handler.await_count == len(PASSWORDS)


def test_nothing_goes_to_a_server_whose_certificate_is_unknown(server):
    smtp, handler = server
    with pytest.raises(mail.Undelivered, match="CERTIFICATE_VERIFY_FAILED"):
        send(smtp)
    handler.assert_not_awaited()
