"""A person's own name, animal, email and password."""

from fastapi import APIRouter
from fastapi.responses import Response

from textscape.companions.wall import members, passwords, sessions, typed
from textscape.companions.wall.pages.visits import Inside

router = APIRouter(prefix="/me")


@router.get("")
async def show(visit: Inside) -> Response:
    return visit.page("me")


@router.post("")
def edit(visit: Inside) -> Response:
    with visit.correcting("me"), visit.database.writing() as change:
        details = members.Details.checked(visit.field("name"), visit.field("animal"))
        members.edit(change, visit.me, details._replace(email=visit.me.email))
    return visit.go("/me?saved")


@router.post("/email")
def change_email(visit: Inside) -> Response:
    me = visit.me
    with visit.correcting("me"):
        address = typed.email(visit.field("email"))
        # Whoever holds the address can reset the password.
        sessions.confirm(visit.database, me, visit.field("current"))
        with visit.database.writing() as change:
            members.edit(change, me, members.Details(me.name, me.animal, address))
    return visit.go("/me?saved")


@router.post("/daily")
def choose_daily(visit: Inside) -> Response:
    members.set_daily(visit.database, visit.me, visit.field("daily") == "yes")
    return visit.go("/me?saved")


@router.post("/password")
def change_password(visit: Inside) -> Response:
    with visit.correcting("me"):
        sessions.confirm(visit.database, visit.me, visit.field("current"))
        password = passwords.hashed(visit.field("password"))
    with visit.database.writing() as change:
        members.set_password(change, visit.me, password)
        session = sessions.start(change, visit.me.id, visit.device)
    return visit.enter(session, "/me?saved")
