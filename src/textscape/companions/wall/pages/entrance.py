"""Signing in and out, asking for a new password, and the pages that anyone may read."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, BackgroundTasks, HTTPException
from fastapi.responses import Response

from textscape.companions.wall import letters, mail, members, sessions, typed
from textscape.companions.wall.guessing import Limit, TooManyTries, spend
from textscape.companions.wall.pages.visits import Anyone, Id, Inside, Visit
from textscape.companions.wall.settings import Smtp
from textscape.companions.wall.state import Wall

router = APIRouter()


@router.get("/about")
async def about(visit: Anyone) -> Response:
    return visit.page("about")


@router.get("/terms")
async def terms(visit: Anyone) -> Response:
    return visit.page("terms")


@router.get("/groups/{group_id}")
async def ask_who(visit: Anyone, group_id: Id, name: str = "") -> Response:
    return visit.page("sign_in", **_door(visit, group_id, name))


@router.post("/groups/{group_id}")
def sign_in(visit: Anyone, group_id: Id) -> Response:
    name, password = visit.field("name"), visit.field("password")
    with visit.correcting("sign_in", **_door(visit, group_id, name)):
        session = sessions.sign_in(
            visit.database, group_id, name, password, visit.device, visit.client
        )
    return visit.enter(session)


@router.post("/sign-out")
def sign_out(visit: Inside) -> Response:
    sessions.end(visit.database, visit.session)
    response = visit.go("/")
    if visit.field("borrowed"):
        sessions.forget(visit.database, visit.device)
        response.headers["Clear-Site-Data"] = '"storage"'  # Unsent drafts.
    return response


@router.get("/forgot")
async def ask_for_email(visit: Anyone) -> Response:
    return visit.page("forgot")


@router.post("/forgot")
def forgot(visit: Anyone, afterwards: BackgroundTasks) -> Response:
    """Answers alike, and as quickly, whether or not the address is a member's."""
    smtp = visit.wall.settings.smtp
    if smtp is None:
        raise HTTPException(404)
    with visit.correcting("forgot"):
        address = typed.email(visit.field("email"))
        spend(visit.database, Limit(sessions.digest(f"forgot {visit.client}"), 10))
    afterwards.add_task(_offer_resets, visit.wall, smtp, address)
    text = "If that address belongs to someone here, an email is on its way. Tap the link in it."
    return visit.notice("Please look in your email", text)


def _door(visit: Visit, group_id: int, name: str) -> dict[str, Any]:
    group = members.groups(visit.database).get(group_id)
    if group is None:
        raise HTTPException(404)
    known = sessions.knows(visit.database, visit.device, group_id)
    people = members.of_group(visit.database, group_id) if known else []
    chosen = next((person for person in people if person.name == name), None)
    return {"group_id": group_id, "group": group, "people": people, "chosen": chosen}


def _offer_resets(wall: Wall, smtp: Smtp, address: str | None) -> None:
    try:
        for member in members.where(wall.database, "email = ? COLLATE NOCASE", address):
            with suppress(TooManyTries):
                spend(wall.database, Limit(f"reset {member.id}", 2))
                letters.offer_reset(wall, smtp, member)
    except mail.Undelivered as error:
        letters.log.warning("%s", error)
