"""Pages that a printed or emailed secret opens. Opening one changes nothing; its button does."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from textscape.companions.wall import members, passwords, sessions, tickets, typed
from textscape.companions.wall.guessing import Limit, guess, spend
from textscape.companions.wall.members import Member
from textscape.companions.wall.pages.visits import Anyone, Visit
from textscape.errors import TextscapeError

router = APIRouter()
# In place of a ticket, when anyone may start a group.
_OPEN = "new"


@router.get("/start/{secret}")
async def ask_for_group(visit: Anyone, secret: str) -> Response:
    _may_start(visit, secret)
    return visit.page("start")


@router.post("/start/{secret}")
def start_group(visit: Anyone, secret: str) -> Response:
    _may_start(visit, secret)
    with visit.correcting("start"):
        founder, password = visit.details(), passwords.hashed(visit.field("password"))
        if secret == _OPEN:
            spend(visit.database, Limit(sessions.digest(f"start {visit.client}"), 5))
        with visit.database.writing() as change:
            if secret != _OPEN:
                tickets.redeem(change, "group", secret)
            member_id = members.found_group(change, visit.field("group"), founder, password)
            session = sessions.start(change, member_id, visit.device)
    return visit.enter(session)


@router.get("/hello/{secret}")
async def greet(visit: Anyone, secret: str) -> Response:
    # People scan their sheet every time that they want the wall.
    if visit.member and not tickets.is_valid(visit.database, "scan", secret):
        return visit.go("/")
    return visit.page("hello", person=tickets.holder(visit.database, "scan", secret))


@router.post("/hello/{secret}")
def use_scan(visit: Anyone, secret: str) -> Response:
    return _use_sheet(visit, "scan", secret)


@router.post("/code")
def use_code(visit: Anyone) -> Response:
    # A code is short, so guesses are also limited over all addresses together.
    limits = Limit(sessions.digest(f"code {visit.client}"), 8), Limit("code", 30)
    groups = members.groups(visit.database)
    with visit.correcting("welcome", groups=groups), guess(visit.database, *limits):
        try:
            return _use_sheet(visit, "code", tickets.typed_code(visit.field("code")))
        except tickets.Spent:
            raise TextscapeError(
                "That number did not work. Please check it. Each number works only once, "
                "so you may need to ask for a new sheet."
            ) from None


@router.get("/password/{secret}")
async def ask_for_password(visit: Anyone, secret: str) -> Response:
    return visit.page("password", person=tickets.holder(visit.database, "password", secret))


@router.post("/password/{secret}")
def choose_password(visit: Anyone, secret: str) -> Response:
    person = tickets.holder(visit.database, "password", secret)
    with visit.correcting("password", person=person):
        animal = typed.animal(visit.field("animal") or person.animal)
        password = passwords.hashed(visit.field("password"))
        with visit.database.writing() as change:
            tickets.redeem(change, "password", secret)
            members.edit(change, person, members.Details(person.name, animal, person.email))
            members.set_password(change, person, password)
            session = sessions.start(change, person.id, visit.device)
    return visit.enter(session)


@router.get("/unsubscribe/{secret}")
async def ask_to_unsubscribe(visit: Anyone, secret: str) -> Response:
    _subscriber(visit, secret)
    return visit.page("unsubscribe")


@router.post("/unsubscribe/{secret}")
def unsubscribe(request: Request, secret: str) -> Response:
    """Takes no form token, since a mail program posts here itself (RFC 8058)."""
    visit = Visit(request)
    members.set_daily(visit.database, _subscriber(visit, secret), False)
    return visit.notice("The daily email has stopped", "You can start it again in My details.")


def _may_start(visit: Visit, secret: str) -> None:
    is_open = visit.wall.settings.open_sign_up and members.groups(visit.database)
    if not (is_open if secret == _OPEN else tickets.is_valid(visit.database, "group", secret)):
        raise tickets.Spent


def _use_sheet(visit: Visit, kind: tickets.Kind, secret: str) -> Response:
    person = tickets.holder(visit.database, kind, secret)
    with visit.database.writing() as change:
        tickets.redeem(change, kind, secret)
        session = sessions.start(change, person.id, visit.device)
    return visit.enter(session)


def _subscriber(visit: Visit, secret: str) -> Member:
    member = members.one(visit.database, "unsubscribe = ?", secret)
    if member is None:
        raise HTTPException(404)
    return member
