"""Passwords, kept as Argon2id hashes."""

import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from textscape.errors import TextscapeError

SHORTEST, LONGEST = 8, 200
HASHER = PasswordHasher()
# Each hash takes 64 MB, and a wall may run on a small computer.
_AT_ONCE = threading.Semaphore(2)


def hashed(password: str) -> str:
    plain = _plain(password)
    if not SHORTEST <= len(plain) <= LONGEST:
        raise TextscapeError(
            f"A password needs {SHORTEST} to {LONGEST} letters. Three short words make a good one."
        )
    with _AT_ONCE:
        return HASHER.hash(plain)


def matches(stored: str | None, password: str) -> bool:
    """Takes as long without a hash as with one, so that timing does not tell who is a member."""
    against = stored or _decoy()
    try:
        with _AT_ONCE:
            return HASHER.verify(against, _plain(password))
    except VerificationError:
        return False


@cache
def _decoy() -> str:
    return hashed(secrets.token_urlsafe())


def _plain(password: str) -> str:
    # Keyboards compose accents differently, and add a space after a suggested word.
    return unicodedata.normalize("NFKC", password).strip()
