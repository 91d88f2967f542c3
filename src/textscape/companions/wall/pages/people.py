"""What admins do: add, edit and remove people, print their sheets, and see who is active."""

import time

import segno
from fastapi import APIRouter, HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from textscape.companions.wall import letters, mail, members, passwords, tickets
from textscape.companions.wall.guessing import Limit, spend
from textscape.companions.wall.members import Member
from textscape.companions.wall.pages.visits import Admin, Answer, Id, Visit
from textscape.errors import TextscapeError

router = APIRouter(prefix="/people")


@router.get("")
def everyone(visit: Admin) -> Response:
    visit.wall.seen.save()
    week_ago = time.time() - 7 * tickets.DAY
    people = members.of_group(visit.database, visit.me.group_id)
    counts = [visit.wall.posts.counts(person, week_ago) for person in people]
    visitors = sum((person.seen_at or 0) > week_ago for person in people)
    return visit.page("people", people=people, counts=counts, visitors=visitors)


@router.get("/new")
async def ask_who(visit: Admin) -> Response:
    return visit.page("add")


@router.post("/new")
def add(visit: Admin) -> Response:
    with visit.correcting("add"):
        details, first = visit.details(), visit.field("password")
        inviting = bool(details.email and visit.wall.settings.smtp and not first)
        password = None if inviting else passwords.hashed(first)
        with visit.database.writing() as change:
            member_id = members.add(change, visit.me.group_id, details, password)
    tickets.issue_sheet(visit.database, member_id, visit.me, visit.session)
    if inviting:
        _invite(visit, _person(visit, member_id))
    return visit.go(f"/people/{member_id}/sheet{'?invited' if inviting else ''}")


@router.get("/{member_id}")
async def show(visit: Admin, member_id: Id) -> Response:
    return visit.page("person", person=_person(visit, member_id))


@router.post("/{member_id}")
def edit(visit: Admin, member_id: Id) -> Response:
    person = _someone_else(visit, member_id)
    with visit.correcting("person", person=person), visit.database.writing() as change:
        members.edit(change, person, visit.details())
    return visit.go(f"/people/{member_id}?saved")


@router.post("/{member_id}/password")
def set_password(visit: Admin, member_id: Id) -> Response:
    person = _someone_else(visit, member_id)
    with visit.correcting("person", person=person):
        password = passwords.hashed(visit.field("password"))
    with visit.database.writing() as change:
        members.set_password(change, person, password, by_admin=True)
    return renew_sheet(visit, member_id)


@router.post("/{member_id}/invite")
def invite_again(visit: Admin, member_id: Id) -> Response:
    _invite(visit, _someone_else(visit, member_id))
    return visit.go(f"/people/{member_id}?invited")


@router.post("/{member_id}/admin")
def appoint(visit: Admin, member_id: Id) -> Response:
    person = _person(visit, member_id)
    with visit.correcting("person", person=person):
        members.set_admin(visit.database, person, visit.field("admin") == "yes")
    return visit.go("/" if person.id == visit.me.id else f"/people/{member_id}?saved")


@router.get("/{member_id}/remove")
async def ask_to_remove(visit: Admin, member_id: Id) -> Response:
    return visit.page("remove", person=_person(visit, member_id))


@router.post("/{member_id}/remove")
async def remove(visit: Admin, member_id: Id) -> Response:
    person = _person(visit, member_id)
    with visit.correcting("person", person=person):
        await run_in_threadpool(members.remove, visit.database, person)
    visit.wall.bell.ring(person.group_id)  # Their open pages find out at once.
    return visit.go("/people")


@router.post("/{member_id}/sheet")
def renew_sheet(visit: Admin, member_id: Id) -> Response:
    tickets.issue_sheet(visit.database, _person(visit, member_id).id, visit.me, visit.session)
    return visit.go(f"/people/{member_id}/sheet")


@router.get("/{member_id}/sheet")
def sheet(visit: Admin, member_id: Id) -> Response:
    person = _person(visit, member_id)
    codes = tickets.sheet_of(visit.database, member_id, visit.session)
    if codes is None:
        return visit.go(f"/people/{member_id}")
    link = f"{visit.wall.address}/hello/{codes.scan}"
    square = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff")
    return visit.page("sheet", person=person, sheet=codes, square=square)


def _person(visit: Visit, member_id: int) -> Member:
    person = members.one(visit.database, "m.id = ? AND group_id = ?", member_id, visit.me.group_id)
    if person is None:
        raise HTTPException(404)
    return person


def _someone_else(visit: Visit, member_id: int) -> Member:
    if member_id == visit.me.id:  # That page asks for the password first.
        raise Answer(visit.go("/me"))
    return _person(visit, member_id)


def _invite(visit: Visit, person: Member) -> None:
    smtp = visit.wall.settings.smtp
    if smtp is None or person.email is None:
        raise HTTPException(404)
    with visit.correcting("person", person=person):
        spend(visit.database, Limit(f"invite {person.group_id}", 40))
        try:
            letters.invite(visit.wall, smtp, visit.me, person)
        except mail.Undelivered as error:
            letters.log.warning("%s", error)
            raise TextscapeError(
                f"{person.name} is in the group, but the email could not be sent. "
                "Check the address and send it again, or print their sheet."
            ) from None
