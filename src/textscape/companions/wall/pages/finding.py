"""Finding a picture by description, and posting it. Browsers never contact Openverse."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from textscape.companions.wall.openverse import Found, Openverse
from textscape.companions.wall.pages.visits import Answer, Inside, Visit

router = APIRouter(prefix="/find")


@router.get("")
def search(visit: Inside, words: str = "", page: Annotated[int, Query(ge=0)] = 0) -> Response:
    library, words = _library(visit), words.strip()
    with visit.correcting("find", words=words, found=[], more=False, page=page):
        found, more = library.search(visit.me.group_id, words, page) if words else ([], False)
    return visit.page("find", words=words, found=found, more=more, page=page)


@router.get("/{identifier}")
async def look(visit: Inside, identifier: UUID, words: str = "") -> Response:
    return visit.page("found", found=_found(visit, identifier), words=words)


@router.get("/{identifier}/picture")
async def thumbnail(visit: Inside, identifier: UUID) -> Response:
    picture = _found(visit, identifier).picture
    return Response(picture.data, media_type=f"image/{picture.extension.replace('jpg', 'jpeg')}")


@router.post("/{identifier}")
async def post(visit: Inside, identifier: UUID) -> Response:
    found, key, text = _found(visit, identifier), visit.field("key"), visit.field("text")
    with visit.correcting("found", found=found, words=""):
        add = visit.wall.posts.add
        await run_in_threadpool(add, visit.me, key, text, found.picture, found.credit)
    visit.wall.bell.ring(visit.me.group_id)
    return visit.go("/")


def _library(visit: Visit) -> Openverse:
    if visit.wall.openverse is None:
        raise HTTPException(404)
    return visit.wall.openverse


def _found(visit: Visit, identifier: UUID) -> Found:
    found = _library(visit).found(visit.me.group_id, identifier)
    if found is None:
        raise Answer(visit.notice("That picture has gone", "Please search for it again.", 404))
    return found
