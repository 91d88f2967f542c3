"""One request: who is asking, what they sent, and how to answer. Every route takes a visit."""

import hmac
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.datastructures import FormData

from textscape.companions.wall import sessions
from textscape.companions.wall.guessing import TooManyTries
from textscape.companions.wall.members import Details, Member
from textscape.companions.wall.state import Wall
from textscape.companions.wall.templating import render
from textscape.companions.wall.tickets import DAY, Spent
from textscape.errors import TextscapeError

# SQLite's largest integer.
LARGEST = 2**63 - 1
Id = Annotated[int, Path(ge=0, le=LARGEST)]
# The longest that browsers keep a cookie. Each page renews it.
_COOKIE_SECONDS = 400 * DAY
_HEADERS = {
    "Cache-Control": "no-store",
    # The usual policy, but with blob: for the preview of a photo that has not been sent.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'; object-src 'none'"
    ),
}


class Answer(Exception):
    """Ends a request early with a response."""

    def __init__(self, response: Response) -> None:
        self.response = response


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.wall: Wall = request.app.state.wall
        self.database = self.wall.database
        self.client = request.client.host if request.client else ""
        self.form = FormData()
        self._secure = self.wall.address.startswith("https:")
        self._prefix = "__Host-wall-" if self._secure else "wall-"
        self.device = request.cookies.get(f"{self._prefix}device") or secrets.token_urlsafe()
        self.session = request.cookies.get(f"{self._prefix}session", "")
        self.member = sessions.member_of(self.database, self.session) if self.session else None

    @property
    def me(self) -> Member:
        if self.member is None:
            raise HTTPException(401)
        return self.member

    @property
    def token(self) -> str:
        """What a form must carry. Another site can read neither it nor the cookie behind it."""
        return sessions.digest(f"form {self.session if self.member else self.device}")

    def field(self, name: str) -> str:
        value = self.form.get(name)
        return value if isinstance(value, str) else ""

    def details(self) -> Details:
        return Details.checked(*map(self.field, Details._fields))

    def page(self, template: str, status: int = 200, **values: object) -> Response:
        defaults = {"visit": self, "problem": None, "now": time.time()}
        response = HTMLResponse(render(f"{template}.html", **defaults | values), status, _HEADERS)
        self._set_cookie(response, "device", self.device)
        if self.member:
            self._set_cookie(response, "session", self.session)
        return response

    def notice(self, title: str, text: str, status: int = 200) -> Response:
        return self.page("notice", status, title=title, text=text)

    def go(self, path: str) -> Response:
        return RedirectResponse(path, 303)

    def enter(self, session: str, path: str = "/") -> Response:
        """Hand this browser a new session, in place of any that it had."""
        if self.member:
            sessions.end(self.database, self.session)
        response = self.go(path)
        self._set_cookie(response, "session", session)
        return response

    @contextmanager
    def correcting(self, template: str, **values: object) -> Iterator[None]:
        """On a mistake in the block, show the form again with what was typed and what to do."""
        try:
            yield
        except Spent:
            raise
        except TextscapeError as error:
            status = 429 if isinstance(error, TooManyTries) else 400
            raise Answer(self.page(template, status, problem=str(error), **values)) from None

    def _set_cookie(self, response: Response, name: str, value: str) -> None:
        response.set_cookie(
            self._prefix + name, value, _COOKIE_SECONDS, secure=self._secure, httponly=True
        )


class _Door:
    """Lets a visit in. A body is read only once its sender is allowed here."""

    def __init__(self, *, member: bool = False, admin: bool = False, files: int = 0) -> None:
        self._member, self._admin, self._files = member or admin, admin, files

    async def __call__(self, request: Request) -> AsyncIterator[Visit]:
        visit = self._admit(request)
        if request.method != "POST":
            yield visit
            return
        if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            raise HTTPException(403, "stale")
        async with request.form(max_files=self._files, max_fields=12) as form:
            visit = self._admit(request)  # An upload can outlast a membership.
            visit.form = form
            if not hmac.compare_digest(visit.field("token").encode(), visit.token.encode()):
                raise HTTPException(403, "stale")
            yield visit

    def _admit(self, request: Request) -> Visit:
        visit = Visit(request)
        if self._member and visit.member is None:
            raise HTTPException(401)
        if self._admin and not visit.me.admin:
            raise HTTPException(403)
        return visit


Anyone = Annotated[Visit, Depends(_Door())]
Inside = Annotated[Visit, Depends(_Door(member=True))]
Uploading = Annotated[Visit, Depends(_Door(member=True, files=1))]
Admin = Annotated[Visit, Depends(_Door(admin=True))]
