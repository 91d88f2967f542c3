"""The two pages, and the API behind them."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from textscape.companions.verse.lyrics.lyricist import Lyricist
from textscape.companions.verse.lyrics.results import Found, Rhymed, Version
from textscape.companions.verse.poems.forms import Poem
from textscape.companions.verse.poems.live import Listener
from textscape.companions.verse.poems.material import Material
from textscape.companions.verse.sounds.metre import Scansion, scan
from textscape.errors import TextscapeError
from textscape.server.guards import LocalOnly
from textscape.server.headers import SecurityHeaders
from textscape.sources.paragraphs import paragraphs

STATIC = Path(__file__).with_name("static")
MOST_PASTED = 5_000_000  # characters

Text = Annotated[str, Query(max_length=1000)]


class Order(BaseModel):
    """The keywords of `Material.poem`, and pasted text to use in place of the server's source."""

    about: list[str] = []
    form: str = "couplets"
    couplets: int = 6
    since: str | None = None
    until: str | None = None
    chronological: bool = False
    near: bool = False
    seed: int = 0
    clauses: bool = False
    pasted: str = Field(default="", max_length=MOST_PASTED)


def create_app(
    lyricist: Lyricist,
    *,
    name: str | None = None,
    material: Callable[[bool], Material] | None = None,
    order: Order | None = None,
    listener: Listener | None = None,
) -> FastAPI:
    """`material(clauses)` gives the source called `name`, and `order` the first options."""
    app = FastAPI(openapi_url=None, exception_handlers={TextscapeError: _explain})
    app.include_router(_lyrics(lyricist), prefix="/api")
    app.include_router(_poems(name, material, order or Order(), listener), prefix="/api")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(LocalOnly)
    app.add_middleware(SecurityHeaders)
    return app


def _lyrics(lyricist: Lyricist) -> APIRouter:
    api = APIRouter()
    one_at_a_time = threading.Lock()  # NLTK's reader seeks in files that all threads share.

    @api.get("/topics")
    def topics() -> list[str]:
        return list(lyricist.topics)

    @api.get("/scan")
    def stresses(line: Text) -> Scansion:
        return scan(line)

    @api.get("/rhyme")
    def rhyme(first: Text, second: Text, one: str = "", two: str = "", depth: int = 2) -> Rhymed:
        with one_at_a_time:
            senses = (one or None, two or None)
            return lyricist.rhyme(first, second, senses=senses, depth=depth, k=20)

    @api.get("/related")
    def related(word: Text, sense: str = "", depth: int = 1) -> Any:
        with one_at_a_time:
            ending, found = lyricist.related(word, sense=sense or None, depth=depth)
        return {"ending": ending, "words": [each._asdict() for each in found]}

    @api.get("/words")
    def words(
        topic: Annotated[list[str], Query(default_factory=list, max_length=20)],
        rhyme: Text = "",
        near: Text = "",
        alliterate: Text = "",
        sounds_like: Text = "",
        scans_like: Text = "",
    ) -> list[Found]:
        with one_at_a_time:
            return lyricist.words(
                rhyme=rhyme,
                near=near,
                alliterate=alliterate,
                sounds_like=sounds_like,
                scans_like=scans_like,
                topics=topic,
                k=150,
            )

    @api.get("/alliterate")
    def alliterate(line: Text, depth: int = 1) -> list[Version]:
        with one_at_a_time:
            return lyricist.alliterate(line, depth=depth, k=8)

    return api


def _poems(
    name: str | None,
    material: Callable[[bool], Material] | None,
    first: Order,
    listener: Listener | None,
) -> APIRouter:
    api = APIRouter()

    @lru_cache(maxsize=1)
    def pasted(text: str, clauses: bool) -> Material:
        texts = [{"text": each} for each in paragraphs(text, listing=True)]
        return Material(texts, text="text", clauses=clauses)

    @api.get("/source")
    def source() -> Any:
        dated = material is not None and material(first.clauses).dated
        return {"name": name, "dated": dated, "live": listener is not None, "order": first}

    @api.post("/poem")
    def poem(order: Order) -> Poem:
        if order.pasted.strip():
            found = pasted(order.pasted, order.clauses)
        elif material:
            found = material(order.clauses)
        else:
            raise TextscapeError("There are no texts yet. Paste some.")
        return found.poem(**order.model_dump(exclude={"pasted", "clauses"}))

    @api.get("/live")
    def live() -> Any:
        if listener is None:
            raise TextscapeError(
                "No stream is open. Pipe one into `textscape verse poem - --page`."
            )
        ended, couplets = listener.ended, list(listener.couplets)
        return {"counts": dict(listener.counts), "couplets": couplets, "ended": ended}

    return api


async def _explain(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=400)
