"""Limits how often a thing may be tried. The counts outlast a restart."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from textscape.companions.wall.database import Database
from textscape.errors import TextscapeError

MINUTES = 15


class Limit(NamedTuple):
    key: str
    tries: int


class TooManyTries(TextscapeError):
    pass


def spend(database: Database, *limits: Limit) -> list[int | None]:
    """Count one try against every limit, or refuse it if any is used up."""
    now = time.time()
    with database.writing() as change:
        change.execute("DELETE FROM attempts WHERE expires < ?", (now,))
        for key, tries in limits:
            used = change.execute("SELECT count(*) FROM attempts WHERE key = ?", (key,))
            if used.fetchone()[0] >= tries:
                raise TooManyTries(
                    f"That was too many tries. Please wait {MINUTES} minutes, then try again."
                )
        insert = "INSERT INTO attempts VALUES (?, ?)"
        return [change.execute(insert, (key, now + MINUTES * 60)).lastrowid for key, _ in limits]


@contextmanager
def guess(database: Database, *limits: Limit) -> Iterator[None]:
    """A try that counts only if the block raises.

    It is charged first and refunded after, so that guesses sent at once cannot pass a limit.
    """
    charged = spend(database, *limits)
    yield
    with database.writing() as change:
        change.executemany("DELETE FROM attempts WHERE rowid = ?", [(row,) for row in charged])
