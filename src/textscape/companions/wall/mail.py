"""Writes and sends email."""

import base64
import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from textscape.companions.wall.members import Member
from textscape.companions.wall.settings import Smtp
from textscape.companions.wall.templating import render
from textscape.errors import TextscapeError

# Lines of the full length, since a folded List-Unsubscribe address stops being one.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


class Undelivered(TextscapeError):
    pass


def compose(
    smtp: Smtp,
    to: Member,
    subject: str,
    paragraphs: list[str],
    button: str,
    link: str,
    unsubscribe: str | None = None,
) -> EmailMessage:
    """A short letter with one thing to tap, as text and as HTML."""
    letter = EmailMessage(_POLICY)
    sender = Address("Salt and Pepper", addr_spec=smtp.sender)
    letter["From"], letter["To"] = sender, to.email
    # A name that looks like an encoded word would be decoded, here or by the reader's program.
    letter["Subject"] = re.sub(r"=(?=\?)", "= ", subject)
    letter["Date"] = formatdate(localtime=True)
    letter["Message-ID"] = make_msgid(domain=sender.domain)
    letter["Auto-Submitted"] = "auto-generated"
    if unsubscribe:
        letter["List-Unsubscribe"] = f"<{unsubscribe}>"
        letter["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    values = {"name": to.name, "paragraphs": paragraphs, "button": button, "link": link}
    letter.set_content(render("email/letter.txt", unsubscribe=unsubscribe, **values))
    html = render("email/letter.html", unsubscribe=unsubscribe, **values)
    letter.add_alternative(html, subtype="html")
    return letter


def send(smtp: Smtp, letter: EmailMessage) -> None:
    with connected(smtp) as server:
        server.send_message(letter)


@contextmanager
def connected(smtp: Smtp) -> Iterator[smtplib.SMTP]:
    """A signed-in connection, on which the server's certificate has been checked."""
    try:
        server = (
            smtplib.SMTP_SSL(smtp.host, smtp.port, timeout=20, context=ssl.create_default_context())
            if smtp.encryption == "tls"
            else smtplib.SMTP(smtp.host, smtp.port, timeout=20)
        )
        with closing(server):
            if smtp.encryption == "starttls":
                server.starttls(context=ssl.create_default_context())
            if smtp.user:
                _sign_in(server, smtp.user, smtp.password)
            yield server
            with suppress(OSError):
                server.quit()
    except OSError as error:  # Which includes all of smtplib's and ssl's.
        raise Undelivered(
            f"Could not send email through {smtp.host}:{smtp.port}: {error}. "
            "Check the --smtp options."
        ) from error


def _sign_in(server: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        server.login(user, password)
        return
    # smtplib sends only ASCII, though RFC 4616 has these in UTF-8.
    server.ehlo_or_helo_if_needed()
    secret = base64.b64encode(f"\0{user}\0{password}".encode(errors="surrogateescape")).decode()
    code, reply = server.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)
