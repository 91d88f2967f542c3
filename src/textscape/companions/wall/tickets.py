"""Secrets that work once: to start a group, to choose a password, and on a printed sheet."""

import hmac
import secrets
import sqlite3
import time
from typing import Literal, NamedTuple

from textscape.companions.wall import members
from textscape.companions.wall.database import Database
from textscape.companions.wall.members import Member
from textscape.companions.wall.sessions import digest
from textscape.errors import TextscapeError

Kind = Literal["group", "password", "scan", "code"]
HOUR = 3600
DAY = 24 * HOUR
# Long enough for a sheet to go by post.
SHEET_DAYS = 60

_VALID = "digest = ? AND kind = ? AND expires > ?"
_CANCEL_SHEET = "DELETE FROM tickets WHERE member_id = ? AND kind IN ('scan', 'code')"


class Sheet(NamedTuple):
    scan: str
    code: str
    expires: float


class Spent(TextscapeError):
    """The secret is wrong, used or too old."""


def issue(database: Database, kind: Kind, seconds: float, member_id: int | None = None) -> str:
    secret = secrets.token_urlsafe(18)
    database.write(
        "INSERT INTO tickets (digest, kind, member_id, expires) VALUES (?, ?, ?, ?)",
        *(digest(secret), kind, member_id, time.time() + seconds),
    )
    return secret


def is_valid(database: Database, kind: Kind, secret: str) -> bool:
    query = f"SELECT 1 FROM tickets WHERE {_VALID}"
    return bool(database.row(query, digest(secret), kind, time.time()))


def holder(database: Database, kind: Kind, secret: str) -> Member:
    """The person that a ticket is for. Looking does not use it up, so link previews are safe."""
    condition = f"m.id = (SELECT member_id FROM tickets WHERE {_VALID})"
    member = members.one(database, condition, digest(secret), kind, time.time())
    if member is None:
        raise Spent
    return member


def redeem(change: sqlite3.Connection, kind: Kind, secret: str) -> None:
    """Use a ticket up. A sheet's two codes go together."""
    query = f"DELETE FROM tickets WHERE {_VALID} RETURNING member_id"
    used = change.execute(query, (digest(secret), kind, time.time())).fetchone()
    if used is None:
        raise Spent
    if kind in ("scan", "code"):
        change.execute(_CANCEL_SHEET, (used[0],))


def issue_sheet(database: Database, member_id: int, issuer: Member, session: str) -> None:
    """Replace a person's sheet.

    Its codes derive from the admin's session cookie, which is not stored either. So that admin can
    reload the sheet and print it again, while a copy of the database holds neither code.
    """
    nonce, expires = secrets.token_hex(16), time.time() + SHEET_DAYS * DAY
    sheet = _derive(session, nonce, expires)
    with database.writing() as change:
        change.execute(_CANCEL_SHEET, (member_id,))
        for kind, secret in (("scan", sheet.scan), ("code", sheet.code)):
            values = (digest(secret), kind, member_id, issuer.id, nonce, expires)
            change.execute("INSERT INTO tickets VALUES (?, ?, ?, ?, ?, ?)", values)


def sheet_of(database: Database, member_id: int, session: str) -> Sheet | None:
    """A person's unused sheet, if it was made in this session."""
    row = database.row("SELECT * FROM tickets WHERE member_id = ? AND kind = 'scan'", member_id)
    sheet = _derive(session, row["nonce"], row["expires"]) if row else None
    return sheet if sheet and is_valid(database, "scan", sheet.scan) else None


def typed_code(text: str) -> str:
    """The digits of a code, however it was spaced, and with letters that look like digits."""
    text = text.translate(str.maketrans("OoIl", "0011"))
    return "".join(str(int(sign)) for sign in text if sign.isdecimal())


def _derive(session: str, nonce: str, expires: float) -> Sheet:
    noise = hmac.digest(session.encode(), nonce.encode(), "sha256")
    # Ten digits, like a telephone number, and typed on the same keypad.
    return Sheet(noise[:16].hex(), f"{int.from_bytes(noise[16:]) % 10**10:010}", expires)
