"""Who is signed in, and which browsers may see a group's names."""

import hashlib
import secrets
import sqlite3

from textscape.companions.wall import members, passwords, typed
from textscape.companions.wall.database import Database
from textscape.companions.wall.guessing import Limit, guess
from textscape.companions.wall.members import Member
from textscape.errors import TextscapeError


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def start(change: sqlite3.Connection, member_id: int, device: str) -> str:
    """Sign a device in until it is signed out, and give its cookie."""
    token = secrets.token_urlsafe()
    change.execute("INSERT INTO sessions VALUES (?, ?)", (digest(token), member_id))
    change.execute("INSERT OR IGNORE INTO devices VALUES (?, ?)", (digest(device), member_id))
    return token


def member_of(database: Database, token: str) -> Member | None:
    holder = "m.id = (SELECT member_id FROM sessions WHERE digest = ?)"
    return members.one(database, holder, digest(token))


def end(database: Database, token: str) -> None:
    database.write("DELETE FROM sessions WHERE digest = ?", digest(token))


def forget(database: Database, device: str) -> None:
    database.write("DELETE FROM devices WHERE digest = ?", digest(device))


def knows(database: Database, device: str, group_id: int) -> bool:
    """Whether someone who is still in the group has signed in on this device."""
    users = "group_id = ? AND m.id IN (SELECT member_id FROM devices WHERE digest = ?)"
    return bool(members.where(database, users, group_id, digest(device)))


def sign_in(
    database: Database, group_id: int, name: str, password: str, device: str, client: str
) -> str:
    """Check a password and start a session. A wrong name and a wrong password look the same."""
    folded = typed.folded(name)
    # The family's devices are counted apart, so that a stranger's guesses lock none of them out.
    known = knows(database, device, group_id)
    limits = (
        Limit(digest(f"password {group_id} {known} {folded}"), 5),
        Limit(digest(f"client {known} {client}"), 30),
    )
    with guess(database, *limits):
        member = members.one(database, "group_id = ? AND m.folded = ?", group_id, folded)
        right = passwords.matches(member.password if member else None, password)
        with database.writing() as change:
            # The password may have been changed while it was being checked.
            still = member and members.one(database, "password = ?", member.password)
            if not (right and member and still):
                raise TextscapeError("That name and password do not match. Please try again.")
            return start(change, member.id, device)


def confirm(database: Database, member: Member, password: str) -> None:
    """Check the password of someone who is signed in, before a change that could lock them out."""
    if member.password is None:
        return
    with guess(database, Limit(f"confirm {member.id}", 5)):
        if not passwords.matches(member.password, password):
            raise TextscapeError("That is not the password that you have now. Please try again.")
