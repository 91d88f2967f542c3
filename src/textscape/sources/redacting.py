"""Keeps a source's keys out of its documents, since services repeat them in their links."""

import re
from typing import Any
from urllib.parse import parse_qsl

from textscape.sources import names

_SHORTEST = 8  # A shorter key, such as "test", is also a word.
_SECRET_NAMES = ("key", "token", "secret", "password", "signature", "sig", "auth", "appid")


class Redactor:
    """Replaces the given key, and any that was typed in the address's query, with "KEY"."""

    def __init__(self, url: str, key: str) -> None:
        query = parse_qsl(url.partition("?")[2].partition("#")[0])
        typed = [value for name, value in query if names.key(name).endswith(_SECRET_NAMES)]
        # A name only suggests a secret, so its value stays wherever it is no parameter.
        patterns = [f"(?<==){_spellings(it)}" for it in typed if len(it) >= _SHORTEST]
        patterns += [_spellings(key)] if len(key) >= _SHORTEST else []
        self._secrets = re.compile("|".join(patterns)) if patterns else None

    def __call__(self, value: Any) -> Any:
        if not self._secrets:
            return value
        if isinstance(value, dict):
            return {name: self(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [self(inner) for inner in value]
        return self._secrets.sub("KEY", value) if isinstance(value, str) else value


def _spellings(secret: str) -> str:
    """A pattern for the secret, with any of its signs percent-encoded, once or more."""
    signs = (
        sign if sign.isalnum() else f"(?:[+{re.escape(sign)}]|(?i:%(?:25)*{ord(sign):02x}))"
        for sign in secret
    )
    return "".join(signs)
