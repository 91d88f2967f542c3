"""Puts the pages together, with their guards and the chores that run beside them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect

from textscape.companions.wall import letters, mail, pictures
from textscape.companions.wall.pages import account, entrance, finding, links, people, room
from textscape.companions.wall.pages.visits import Answer, Visit
from textscape.companions.wall.state import Wall
from textscape.companions.wall.tickets import Spent
from textscape.server.headers import SecurityHeaders

ROUTERS = [part.router for part in (room, finding, entrance, links, account, people)]


def create_app(wall: Wall) -> FastAPI:
    """The wall as an ASGI app. Serve it from one process, since news is passed in memory."""
    app = FastAPI(openapi_url=None, lifespan=_chores)
    app.state.wall = wall
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent.with_name("static")))
    for kind in (Answer, Spent, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=pictures.MOST_BYTES + 200_000)
    app.add_middleware(SecurityHeaders)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    """Every way that a request can fail, in plain words and with a way on."""
    if isinstance(error, Answer):
        return error.response
    visit = Visit(request)
    if isinstance(error, Spent):
        return visit.page("spent", 404)
    title, text = "That did not work", "It is not your fault. Please try again in a moment."
    status = 400 if isinstance(error, ClientDisconnect) else 500
    if isinstance(error, HTTPException):
        status = error.status_code
    if isinstance(error, RequestValidationError) or status in (404, 405):
        status, title, text = 404, "That is not here", "It may have been deleted."
    elif getattr(error, "detail", None) == "stale":
        title = "That page was out of date"
        text = "Nothing was changed. Please open it again. If this keeps happening, allow cookies."
    elif status == 403:
        title, text = "That is for admins", "Please ask an admin of your group to do it."
    if room.wants_json(request):
        return JSONResponse({"problem": f"{title}. {text}"}, status)
    return visit.go("/") if status == 401 else visit.notice(title, text, status)


@asynccontextmanager
async def _chores(app: FastAPI) -> AsyncIterator[None]:
    wall: Wall = app.state.wall
    chores = [asyncio.create_task(_repeat(wall.seen.save, 5))]
    if smtp := wall.settings.smtp:
        chores.append(asyncio.create_task(_repeat(partial(letters.send_daily, wall, smtp), 60)))
    yield
    for chore in chores:
        chore.cancel()
    wall.seen.save()


async def _repeat(chore: Callable[[], object], seconds: float) -> None:
    while True:
        try:
            await asyncio.to_thread(chore)
        except mail.Undelivered as error:
            letters.log.warning("%s", error)
            await asyncio.sleep(30 * 60)  # Providers lock an account that keeps failing to sign in.
        except Exception:
            letters.log.exception("A chore failed, and will be tried again.")
        await asyncio.sleep(seconds)
