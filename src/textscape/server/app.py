"""Puts the API, the page and the guards together."""

from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from textscape.errors import TextscapeError
from textscape.server import routes
from textscape.server.commits import LatestCommit
from textscape.server.guards import LocalOnly, TokenOnly
from textscape.server.headers import SecurityHeaders

if TYPE_CHECKING:
    from textscape.collection import Collection

STATIC = Path(__file__).with_name("static")


def assemble(collection: "Collection", token: str | None, framed: bool = False) -> FastAPI:
    app = FastAPI(
        title="Textscape",
        version=version("textscape"),
        openapi_url="/api/openapi.json",
        # Both of FastAPI's documentation pages load from a CDN.
        docs_url=None,
        redoc_url=None,
        exception_handlers={TextscapeError: _explain},
    )
    for module in routes.modules():
        app.include_router(module.router, prefix="/api")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(LatestCommit, collection=collection, parts=routes.parts())
    if token:
        app.add_middleware(TokenOnly, token=token)
    else:
        app.add_middleware(LocalOnly)
    app.add_middleware(SecurityHeaders, framed=framed)
    return app


async def _explain(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=400)
