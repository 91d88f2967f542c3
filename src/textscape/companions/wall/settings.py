"""What the host chooses when starting a wall."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from textscape.errors import TextscapeError

LOOPBACK = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class Smtp:
    """A mail server. Unless `security` says otherwise, only loopback goes unencrypted."""

    host: str
    sender: str
    port: int = 587
    user: str | None = None
    password: str = field(default="", repr=False)
    security: Literal["starttls", "tls", "none"] | None = None

    @property
    def encryption(self) -> str:
        usual = "tls" if self.port == 465 else "none" if self.host in LOOPBACK else "starttls"
        return self.security or usual


@dataclass(frozen=True)
class Settings:
    public_url: str | None = None
    smtp: Smtp | None = None
    email_hour: int = 17
    open_sign_up: bool = False
    # None turns picture search off.
    openverse: str | None = "https://api.openverse.org"

    def __post_init__(self) -> None:
        if not 0 <= self.email_hour <= 23:
            raise TextscapeError(f"There is no hour {self.email_hour}. Give --email-hour 0 to 23.")


def origin(url: str) -> str:
    """A public address in the one form that links are built from."""
    try:
        parts = urlsplit(url.strip())
        whole = parts.hostname and parts.port != 0 and parts.scheme in ("http", "https")
        extra = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    except ValueError:
        whole = False
    if not whole or extra:
        raise TextscapeError(
            f'"{url}" is not a site\'s address. Give --public-url one with no path after the name, '
            "such as https://wall.example.org or http://192.168.1.20:8390."
        )
    return f"{parts.scheme}://{parts.netloc}"
