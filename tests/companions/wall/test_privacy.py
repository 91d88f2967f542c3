import re
from uuid import UUID

import pytest
from markupsafe import escape

from tests.companions.wall.household import MARKUP, PASSWORD, enrol, image
from textscape.companions.wall.pages.app import ROUTERS

ROUTES = [(method, r.path) for router in ROUTERS for r in router.routes for method in r.methods]
VALUES = {"post_id": 1, "member_id": 2, "group_id": 1, "secret": "new"}
VALUES["identifier"] = UUID(int=0, version=4)
FIELDS = {"name": "Gran", "animal": "dog", "password": "a wrong guess", "admin": "yes"}
FIELDS |= {"text": "Intruding", "key": "k", "group": "Another", "code": "0123456789"}


def walk(person, methods=("GET", "POST"), **options):
    for method, route in ROUTES:
        path = route.format(**VALUES)
        if method == "GET" and method in methods:
            yield route, person.get(path, params={"after": 0, "wait": False, "name": "Ann"})
        elif method in methods and route != "/sign-out":
            yield route, person.submit(path, **FIELDS | options)


def held(wall):
    """Everything that is stored about group 1."""
    ours = "member_id IN (SELECT id FROM members WHERE group_id = 1)"
    tables = {"groups": "id = 1", "members": "group_id = 1", "posts": "group_id = 1"}
    tables |= dict.fromkeys(["sessions", "devices", "tickets"], ours)
    wall.seen.save()
    rows = [wall.database.rows(f"SELECT * FROM {t} WHERE {w}") for t, w in tables.items()]
    return [list(map(tuple, table)) for table in rows], sorted(wall.posts.folder.iterdir())


@pytest.fixture
def lived_in(library, wall, family):
    family.gran.say("Our secret recipe", image())
    family.ann.get("/find?words=secret")
    family.ann.submit("/people/2/sheet")
    return family


@pytest.mark.parametrize("who", ["stranger", "neighbour", "removed"])
def test_no_route_shows_or_changes_anything_for_an_outsider(lived_in, wall, browser, who):
    outsider = browser()
    if who == "neighbour":
        outsider = browser(enrol(wall, "Neighbour", group="Next door"))
    if who == "removed":
        outsider = browser(enrol(wall, "Former"))
        lived_in.ann.submit("/people/3/admin", admin="yes")
        assert "Gran" in outsider.get("/people").text
        lived_in.ann.submit("/people/3/remove")
    before = held(wall)
    for route, reply in walk(outsider, name="Someone"):
        assert reply.status_code < 500, route
        assert not re.search("Gran|Ann|gran@|secret", reply.text), route
        assert not reply.headers["content-type"].startswith("image"), route
    assert held(wall) == before


def test_the_same_walk_does_show_and_change_things_for_an_admin(lived_in, wall):
    replies = dict(walk(lived_in.ann, ["GET"]))
    assert {reply.status_code for reply in replies.values()} == {200, 404}
    for route in ("/", "/news", "/groups/{group_id}", "/people", "/people/{member_id}/sheet"):
        assert re.search("Gran|Ann", replies[route].text)
    for route in ("/posts/{post_id}/picture", "/find/{identifier}/picture"):
        assert replies[route].headers["content-type"] == "image/jpeg"
    before = held(wall)
    list(walk(lived_in.ann, ["POST"]))
    assert held(wall) != before


def test_no_form_works_without_its_own_token(lived_in, wall):
    anns, grans = lived_in.ann.token(), lived_in.gran.token()
    before = held(wall)
    for route, reply in walk(lived_in.ann, ["POST"], token=grans):
        assert reply.status_code == (404 if "unsubscribe" in route else 403), route
    fields = {"token": anns, "text": "Hello"}
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert lived_in.ann.client.post("/posts", data=fields, headers=elsewhere).status_code == 403
    assert held(wall) == before


def test_only_admins_reach_the_people_pages(lived_in):
    refusals = {reply.status_code for route, reply in walk(lived_in.gran) if "people" in route}
    assert refusals == {403}


def test_markup_stays_text_on_every_page(library, wall, browser):
    admin = browser(enrol(wall, MARKUP, group=MARKUP))
    admin.submit("/people/new", name=MARKUP[:-1], animal="dog", password=PASSWORD)
    admin.say(MARKUP, image())
    assert escape(MARKUP) in admin.get("/find", params={"words": MARKUP}).text
    admin.submit(f"/find/{VALUES['identifier']}", text=MARKUP)
    assert admin.get("/").text.count(escape(MARKUP)) >= 6
    for route, reply in [*walk(admin, ["GET"]), *walk(browser(), name=MARKUP)]:
        assert b"<img src=x" not in reply.content, route
        assert "default-src 'self'" in reply.headers["content-security-policy"], route


@pytest.mark.parametrize("path", ["/?before=-1", f"/posts/{10**30}/delete", "/find/cat", "/nope"])
def test_a_mistyped_address_gets_a_plain_page_with_a_way_on(family, path):
    reply = family.ann.get(path)
    assert (reply.status_code, "Go to the first page" in reply.text) == (404, True)
