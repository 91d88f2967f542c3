"""Asks a web server politely: at a limited rate, waiting when told to, and within size limits."""

import os
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from textscape.errors import TextscapeError
from textscape.sources.addresses import Address
from textscape.sources.options import ReadOptions
from textscape.sources.redacting import Redactor

if TYPE_CHECKING:
    from requests import Response

AGENT = "Textscape"
KEY_VARIABLE = "TEXTSCAPE_API_KEY"
LONGEST_WAIT = 300  # seconds
_TIMEOUT = 30  # seconds of silence
_TRIES = 5
_REDIRECTS = 10
_PASSING = (429, 500, 502, 503, 504)


class Client:
    """Requests on behalf of one source. Its key and its login go to no other host."""

    def __init__(self, source: Address, options: ReadOptions) -> None:
        import requests

        self.delay = options.delay
        self.key = os.environ.get(KEY_VARIABLE, "").strip() if options.key_as else ""
        if options.key_as and not self.key:
            raise TextscapeError(f"--key-as needs a key. Put it in the variable {KEY_VARIABLE}.")
        self._home, self._key_as = source.url, options.key_as or ""
        self.redacted = Redactor(source.url, self.key)
        self._last = -float("inf")
        self.session = requests.Session()
        self.session.headers["User-Agent"] = AGENT
        # Even when it follows no redirect, a session reads the body of one, whatever its size.
        self.session.get_redirect_target = lambda resp: None  # type: ignore[method-assign]

    def get(self, url: str, check: Callable[[str], None] = lambda url: None) -> "Response":
        """The reply, whatever its status, with its body unread. `check` may refuse each step."""
        for _ in range(_REDIRECTS):
            check(url)
            self._guard_key(url)
            reply = self._patiently(url)
            reply.url = url  # without the key
            if not reply.is_redirect:
                return reply
            reply.close()
            try:
                url = urljoin(url, reply.headers["location"])
            except ValueError:
                break
        raise TextscapeError(f"{Address(reply.url)} redirects without end. Check the address.")

    def _guard_key(self, url: str) -> None:
        """A redirect often repeats the query that it was asked with."""
        sent = (value for _, value in parse_qsl(url.partition("?")[2]))
        if self.key and self.key in sent and not same_site(self._home, url):
            raise TextscapeError(
                f"{Address(self._home)} would pass the key on to {Address(url)}. If you trust "
                "that site, give its address."
            )

    def _patiently(self, url: str) -> "Response":
        from urllib3 import Retry
        from urllib3.exceptions import InvalidHeader

        for attempt in range(1, _TRIES + 1):
            reply = self._once(url)
            if reply.status_code not in _PASSING or attempt == _TRIES:
                break
            try:
                wait = Retry().parse_retry_after(reply.headers.get("retry-after", ""))
            except InvalidHeader:
                wait = max(self.delay, 0.01) * 2**attempt
            reply.close()
            if wait > LONGEST_WAIT:
                raise TextscapeError(f"{Address(url)} asks for a wait of {wait:.0f} s. Try later.")
            time.sleep(wait)
        return reply

    def _once(self, url: str) -> "Response":
        import requests

        time.sleep(max(0.0, self._last + self.delay - time.monotonic()))
        try:
            headers, login, target = {}, None, url
            if same_site(self._home, url):
                login = requests.utils.get_auth_from_url(self._home)
                kind, _, header = self._key_as.partition(":")
                if kind == "bearer":
                    headers["Authorization"] = f"Bearer {self.key}"
                elif header:
                    headers[header.strip()] = self.key
                elif kind:
                    target = with_parameter(url, kind, self.key)
            return self.session.get(
                target,
                headers=headers,
                auth=login if login and any(login) else None,
                stream=True,
                allow_redirects=False,
                timeout=_TIMEOUT,
            )
        except (requests.RequestException, ValueError) as error:
            reason = type(error).__name__  # Its message would quote the key.
        finally:
            self._last = time.monotonic()
        raise TextscapeError(f"{Address(url)} cannot be reached ({reason}). Check the address.")


def body_of(reply: "Response", limit: int) -> Iterator[bytes]:
    """The body of a successful reply, in pieces, and refused once it is past `limit` bytes."""
    import requests

    shown, size = Address(reply.url), 0
    with reply:
        if not reply.ok:
            locked = reply.status_code in (401, 403)
            advice = f"If it needs a key, set {KEY_VARIABLE} and give --key-as." if locked else ""
            status = f"{reply.status_code} {reply.reason}"
            raise TextscapeError(f"{shown} answered {status}. {advice or 'Check the address.'}")
        try:
            for piece in reply.iter_content(1 << 16):
                if (size := size + len(piece)) > limit:
                    raise TextscapeError(f"{shown} is over the limit of {limit / 1e6:,.0f} MB.")
                yield piece
        except requests.RequestException:
            raise TextscapeError(f"{shown} broke off its reply. Try again.") from None


def same_site(home: str, url: str) -> bool:
    """Whether the URL has home's host and port, give or take "www." and a step up to HTTPS."""
    try:
        ours, theirs = urlsplit(home), urlsplit(url)
        hosts = {(parts.hostname or "").removeprefix("www.") for parts in (ours, theirs)}
        ports = {None if parts.port in (80, 443) else parts.port for parts in (ours, theirs)}
    except ValueError:
        return False
    # Parsers disagree on where a host with a backslash ends.
    plain = "\\" not in theirs.netloc and theirs.scheme in (ours.scheme, "https")
    return plain and len(hosts) == len(ports) == 1


def with_parameter(url: str, name: str, value: object) -> str:
    """The URL with this value for one parameter of its query."""
    parts = urlsplit(url)
    others = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != name]
    return parts._replace(query=urlencode([*others, (name, str(value))])).geturl()
