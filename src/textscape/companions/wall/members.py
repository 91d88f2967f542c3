"""Groups and the people in them. A group always keeps an admin."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from textscape.companions.wall import typed
from textscape.companions.wall.database import Database
from textscape.errors import TextscapeError


class Member(NamedTuple):
    id: int
    group_id: int
    group: str
    name: str
    animal: str
    email: str | None
    password: str | None
    admin: bool
    daily: bool
    unsubscribe: str
    seen_at: float | None


class Details(NamedTuple):
    name: str
    animal: str
    email: str | None

    @classmethod
    def checked(cls, name: str, animal: str, email: str = "") -> "Details":
        return cls(typed.name(name), typed.animal(animal), typed.email(email))


def where(database: Database, condition: str, *values: object) -> list[Member]:
    """The members `m` who meet an SQL condition, by name. Never one who was removed."""
    rows = database.rows(
        "SELECT m.id, group_id, g.name, m.name, animal, email, password, admin, daily, unsubscribe,"
        " seen_at FROM members m JOIN groups g ON g.id = group_id"
        f" WHERE NOT removed AND ({condition}) ORDER BY m.folded",
        *values,
    )
    return [Member(*row) for row in rows]


def one(database: Database, condition: str, *values: object) -> Member | None:
    return next(iter(where(database, condition, *values)), None)


def of_group(database: Database, group_id: int) -> list[Member]:
    return where(database, "group_id = ?", group_id)


def groups(database: Database) -> dict[int, str]:
    return {g["id"]: g["name"] for g in database.rows("SELECT * FROM groups ORDER BY folded")}


def found_group(change: sqlite3.Connection, name: str, founder: Details, password: str) -> int:
    """Create a group with its first admin, and give that admin's id."""
    name = typed.name(name)
    with _unique(f'There is already a group called "{name}". Please choose another name.'):
        insert = "INSERT INTO groups (name, folded) VALUES (?, ?) RETURNING id"
        (group_id,) = change.execute(insert, (name, typed.folded(name))).fetchone()
    return add(change, group_id, founder, password, admin=True)


def add(
    change: sqlite3.Connection,
    group_id: int,
    details: Details,
    password: str | None,
    *,
    admin: bool = False,
) -> int:
    """Add a person, and give their id. `password` is a hash, or None if they will choose one."""
    values = (group_id, *details, typed.folded(details.name), password, admin)
    with _unique(_taken(details)):
        return change.execute(
            "INSERT INTO members (group_id, name, animal, email, folded, password, admin,"
            " unsubscribe) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (*values, secrets.token_urlsafe(16)),
        ).fetchone()[0]


def edit(change: sqlite3.Connection, member: Member, details: Details) -> None:
    with _unique(_taken(details)):
        change.execute(
            "UPDATE members SET name = ?, animal = ?, email = ?, folded = ? WHERE id = ?",
            (*details, typed.folded(details.name), member.id),
        )
    if details.email != member.email:  # Links that went to the old address must stop working.
        renew = "UPDATE members SET unsubscribe = ? WHERE id = ?"
        change.execute(renew, (secrets.token_urlsafe(16), member.id))
        _cancel_links(change, member)


def set_daily(database: Database, member: Member, wanted: bool) -> None:
    database.write("UPDATE members SET daily = ? WHERE id = ?", wanted, member.id)


def set_password(
    change: sqlite3.Connection, member: Member, password: str, *, by_admin: bool = False
) -> None:
    """Store a hash. Unless someone is choosing their own first, close every other way in."""
    change.execute("UPDATE members SET password = ? WHERE id = ?", (password, member.id))
    _cancel_links(change, member)
    if member.password or by_admin:
        _shut_out(change, member)


def set_admin(database: Database, member: Member, admin: bool) -> None:
    with database.writing() as change:
        change.execute("UPDATE members SET admin = ? WHERE id = ?", (admin, member.id))
        if not admin:
            _stand_down(change, member)


def remove(database: Database, member: Member) -> None:
    """End a membership at once. The person's posts stay, under their name."""
    with database.writing() as change:
        change.execute(
            "UPDATE members SET removed = 1, admin = 0, email = NULL, password = NULL WHERE id = ?",
            (member.id,),
        )
        _stand_down(change, member)
        _shut_out(change, member)


def _stand_down(change: sqlite3.Connection, member: Member) -> None:
    # Someone who has only been invited may never come, so cannot be left in charge.
    others = "SELECT 1 FROM members WHERE group_id = ? AND admin AND (password NOTNULL OR seen_at)"
    if not change.execute(others, (member.group_id,)).fetchone():
        raise TextscapeError(
            "A group needs an admin. Please make someone else who has joined an admin first."
        )
    # They have seen the codes on the sheets that they printed.
    change.execute("DELETE FROM tickets WHERE issuer_id = ?", (member.id,))


def _cancel_links(change: sqlite3.Connection, member: Member) -> None:
    change.execute("DELETE FROM tickets WHERE member_id = ? AND kind = 'password'", (member.id,))


def _shut_out(change: sqlite3.Connection, member: Member) -> None:
    for table in ("sessions", "devices", "tickets"):
        change.execute(f"DELETE FROM {table} WHERE member_id = ?", (member.id,))


def _taken(details: Details) -> str:
    return f'Someone in this group is already called "{details.name}". Please add an initial.'


@contextmanager
def _unique(message: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError:
        raise TextscapeError(message) from None
