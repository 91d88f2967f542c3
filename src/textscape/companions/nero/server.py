"""The game's page and API. Handlers are coroutines, so they reach the game one at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from textscape.companions.nero.arena.bodies import TEAM_SIZE
from textscape.companions.nero.battles import Mode
from textscape.companions.nero.game import Game, Json
from textscape.companions.nero.lessons import Lesson, Model, Sensor
from textscape.errors import TextscapeError
from textscape.server.guards import LocalOnly
from textscape.server.headers import SecurityHeaders


class Advance(Model):
    ticks: int = Field(ge=0)
    watched: int | None = Field(default=None, ge=0, lt=TEAM_SIZE)
    plotted: int = -1


class Teach(Model):
    team: str  # A page that was left open must not give one team's lesson to another.
    lesson: Lesson


class Choice(Model):
    name: str
    sensors: list[Sensor] | None = Field(default=None, min_length=1)


class Label(Model):
    label: str = Field(max_length=100)


class Battle(Model):
    first: str = Field(max_length=2500)
    second: str = Field(max_length=2500)
    mode: Mode = "elimination"
    seed: int = Field(default=0, ge=0)


def create_app(game: Game) -> FastAPI:
    """The app closes the game's team when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        saving = asyncio.create_task(keep_saving())
        yield
        saving.cancel()
        game.team.close()

    async def keep_saving() -> None:
        """For the last moments of training before the page pauses or closes."""
        while True:
            await asyncio.sleep(1)
            with suppress(TextscapeError):  # The next request to train reports it.
                game.team.save_if_due()

    app = FastAPI(openapi_url=None, lifespan=lifespan)

    @app.exception_handler(TextscapeError)
    async def explain(_: Request, error: TextscapeError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, status_code=400)

    @app.get("/api/game")
    async def overview() -> Json:
        return game.overview()

    @app.post("/api/advance")
    async def advance(asked: Advance) -> JSONResponse:
        return JSONResponse(game.advance(asked.ticks, asked.watched, asked.plotted))

    @app.post("/api/lesson")
    async def teach(asked: Teach) -> None:
        if asked.team != game.team.name:
            raise TextscapeError(f'The open team is now "{game.team.name}". Reload the page.')
        game.team.teach(asked.lesson)

    @app.post("/api/respawn")
    async def respawn() -> None:
        game.team.training.respawn()

    @app.post("/api/team")
    async def switch(choice: Choice) -> Json:
        game.switch(choice.name, choice.sensors)
        return game.overview()

    @app.post("/api/checkpoints")
    async def checkpoint(asked: Label) -> Json:
        game.team.checkpoint(asked.label)
        return game.overview()

    @app.post("/api/checkpoints/{number}")
    async def go_back(number: int) -> Json:
        game.team.go_back(number)
        return game.overview()

    @app.post("/api/battle")
    async def battle(asked: Battle) -> JSONResponse:
        return JSONResponse(game.battle(asked.first, asked.second, asked.mode, asked.seed))

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(LocalOnly)
    app.add_middleware(SecurityHeaders)
    return app
