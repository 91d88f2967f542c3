"""Sources that are URLs, and how to speak of them without their secrets."""

import re
from dataclasses import dataclass
from os import PathLike

PASSWORD_PARAMETER = re.compile(r"(?i)(?<=[?&])(?:password|passwd|pwd)=([^&]*)&?")
# Up to an @ in the host's part or, after a colon that starts no port, up to the last @.
_WEB_LOGIN = r"^[^/?#]*@|^[^/?#:[]*:(?!\d*(?:[/?#]|$)).*@"
_URL = re.compile(r"[a-z][a-z0-9+_]+://", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class Address(PathLike[str]):
    """A URL that can stand in a list of `Path`s. It prints without its password or its query."""

    url: str

    def __fspath__(self) -> str:
        return self.url

    def __repr__(self) -> str:
        scheme, _, rest = self.url.partition("://")
        # A database's password is often typed unescaped, and a page's path may hold an @.
        login = _WEB_LOGIN if self.is_web else r"^.*@"
        rest = PASSWORD_PARAMETER.sub("", rest)
        rest = rest if scheme.startswith("sqlite") else re.sub(login, "", rest, flags=re.DOTALL)
        return f"{scheme}://{re.split('[?#]', rest)[0]}"

    @property
    def is_web(self) -> bool:
        """Whether it is fetched over HTTP. Any other address is a database's."""
        return self.url.lower().startswith(("http://", "https://"))

    @property
    def name(self) -> str:
        """The site's host, or the database's name."""
        parts = str(self).partition("://")[2].strip("/").split("/")
        return parts[0].partition(":")[0] if self.is_web else parts[-1].partition(".")[0]


def is_url(name: str) -> bool:
    """Whether a source's name starts with a scheme."""
    return bool(_URL.match(name))
