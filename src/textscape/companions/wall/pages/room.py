"""The room: reading, posting, deleting, and waiting for news."""

import time
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, JSONResponse, Response
from starlette.datastructures import UploadFile

from textscape.companions.wall import members, pictures, sessions
from textscape.companions.wall.pages.visits import LARGEST, Anyone, Id, Inside, Uploading, Visit
from textscape.companions.wall.posts import PAGE, Post
from textscape.companions.wall.templating import render
from textscape.errors import TextscapeError

router = APIRouter()
Version = Annotated[int, Query(ge=0, le=LARGEST)]


def wants_json(request: Request) -> bool:
    """Whether the room's script is asking. Without the script, its form still works."""
    return request.headers.get("Accept") == "application/json"


@router.get("/")
async def home(visit: Anyone, before: Version = 0) -> Response:
    if visit.member is None:
        return visit.page("welcome", groups=members.groups(visit.database))
    return _room(visit, before)


@router.get("/news")
async def news(visit: Inside, after: Version, wait: bool = True) -> Response:
    """What changed since a version, as soon as anything has.

    A long poll passes any proxy, and checks the session again with every answer.
    """
    wall, me = visit.wall, visit.me
    version = wall.posts.version(me.group_id)
    if after > version:  # The wall was restored from a backup.
        raise HTTPException(409)
    wall.seen.note(me.id, after)
    if wait and after == version:
        await wall.bell.wait(me.group_id, _gone(visit.request))
        visit.member = sessions.member_of(visit.database, visit.session)
    me = visit.me
    changed = wall.posts.changed(me.group_id, after)
    changes = [
        {"id": post.id, "html": None if post.deleted else render("post.html", post=post, me=me)}
        for post in changed
    ]
    body = {"version": changed[-1].version if changed else after, "now": time.time()}
    return JSONResponse(body | {"changes": changes}, headers={"Cache-Control": "no-store"})


@router.post("/posts")
async def post(visit: Uploading) -> Response:
    try:
        await run_in_threadpool(_post, visit)
    except TextscapeError as error:
        if wants_json(visit.request):
            return JSONResponse({"problem": str(error)}, 400)
        return _room(visit, status=400, problem=str(error))
    visit.wall.bell.ring(visit.me.group_id)
    return JSONResponse({}) if wants_json(visit.request) else visit.go("/")


@router.get("/posts/{post_id}/picture")
async def picture(visit: Inside, post_id: Id) -> Response:
    name = _find(visit, post_id).picture
    if name is None or not (path := visit.wall.posts.folder / name).exists():
        raise HTTPException(404)
    # Varying by cookie keeps a cached picture from the next person at this browser.
    return FileResponse(path, headers={"Cache-Control": "private, max-age=86400", "Vary": "Cookie"})


@router.get("/posts/{post_id}/delete")
async def ask_to_delete(visit: Inside, post_id: Id) -> Response:
    return visit.page("delete", post=_deletable(visit, post_id))


@router.post("/posts/{post_id}/delete")
async def delete(visit: Inside, post_id: Id) -> Response:
    await run_in_threadpool(visit.wall.posts.delete, visit.me.group_id, _deletable(visit, post_id))
    visit.wall.bell.ring(visit.me.group_id)
    return visit.go("/")


async def _gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _room(visit: Visit, before: int = 0, status: int = 200, problem: str | None = None) -> Response:
    wall, me = visit.wall, visit.me
    version = wall.posts.version(me.group_id)
    posts = wall.posts.before(me.group_id, before or version + 1, PAGE + 1)
    if not before:
        wall.seen.note(me.id, version)
    return visit.page(
        "older" if before else "room",
        status,
        problem=problem,
        posts=posts[:PAGE],
        more=len(posts) > PAGE,
        version=version,
        alone=me.admin and len(members.of_group(wall.database, me.group_id)) == 1,
    )


def _post(visit: Visit) -> None:
    upload, photo = visit.form.get("photo"), None
    if isinstance(upload, UploadFile) and (upload.filename or upload.size):
        photo = pictures.prepare(upload.file.read())
    visit.wall.posts.add(visit.me, visit.field("key"), visit.field("text"), photo)


def _find(visit: Visit, post_id: int) -> Post:
    found = visit.wall.posts.get(visit.me.group_id, post_id)
    if found is None:
        raise HTTPException(404)
    return found


def _deletable(visit: Visit, post_id: int) -> Post:
    found = _find(visit, post_id)
    if not (visit.me.admin or found.member_id == visit.me.id):
        raise HTTPException(403)
    return found
