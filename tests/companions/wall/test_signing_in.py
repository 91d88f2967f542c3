import re
import time

import pytest

from tests.companions.wall.household import PASSWORD, enrol
from textscape.companions.wall import Settings, members, tickets


def code_on(sheet):
    return re.search(r'class="code">([\d ]+)<', sheet.text)[1]


def sign_in(person, name="Gran", password=PASSWORD):
    return person.submit("/groups/1", name=name, password=password)


def test_the_first_group_needs_the_printed_link_which_works_once(wall, browser):
    wall.settings = Settings(open_sign_up=True, openverse=None)
    founder, link = browser(), wall.group_link()
    assert "the link that the server printed" in founder.get("/").text
    assert founder.get("/start/new").status_code == 404
    assert founder.start(link, name=" ").status_code == 400
    assert "Add a person" in founder.start(link).text
    assert browser().get(link).status_code == 404
    assert wall.member("ann").password.startswith("$argon2id$")
    assert "already a group" in browser().start("/start/new", "THE  PARKS").text
    assert "Add a person" in browser().start("/start/new", "Others").text


def test_a_sheet_signs_in_one_device_however_its_number_is_typed(wall, family, browser):
    code = code_on(family.ann.submit("/people/2/sheet"))
    assert code_on(family.ann.get("/people/2/sheet")) == code
    assert code.replace(" ", "") not in "".join(
        str(tuple(row)) for row in wall.database.rows("SELECT * FROM tickets")
    )
    tablet, finder = browser(), browser()
    tablet.submit("/code", code=f" {code.replace(' ', '-').replace('0', 'O')}.")
    assert tablet.inside
    assert "works only once" in finder.submit("/code", code=code).text
    assert not finder.inside


def test_scanning_a_used_sheet_again_leads_to_the_room(wall, family, browser):
    family.ann.submit("/people/2/sheet")
    sheet = tickets.sheet_of(wall.database, 2, family.ann.client.cookies["wall-session"])
    tablet, link = browser(), f"/hello/{sheet.scan}"
    assert "Hello, Gran" in browser().get(link).text
    tablet.submit(link)
    assert "Write a message" in tablet.get(link).text
    assert browser().get(link).status_code == 404
    assert browser().submit("/code", code=sheet.code).status_code == 400


@pytest.mark.parametrize("event", ["reprint", "age", "printer stands down"])
def test_an_old_sheet_stops_working(family, browser, monkeypatch, event):
    code = code_on(family.ann.submit("/people/2/sheet"))
    if event == "reprint":
        family.ann.submit("/people/2/sheet")
    elif event == "age":
        later = time.time() + 61 * tickets.DAY
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        family.ann.submit("/people/2/admin", admin="yes")
        family.ann.submit("/people/1/admin", admin="no")
    assert "did not work" in browser().submit("/code", code=code).text


def test_only_a_device_that_a_member_has_used_lists_the_names(family, browser):
    laptop = browser()
    assert "Ann" not in laptop.get("/groups/1").text
    sign_in(laptop, " gran ", PASSWORD + " ")
    laptop.submit("/sign-out")
    assert not laptop.inside
    assert "Ann" in laptop.get("/groups/1").text
    sign_in(laptop)
    laptop.submit("/sign-out", borrowed="yes")
    assert "Ann" not in laptop.get("/groups/1").text


@pytest.mark.parametrize("name", ["Gran", "Nobody"])
def test_guessing_stops_for_a_while_but_not_on_the_familys_devices(
    family, browser, monkeypatch, name
):
    guesser = browser()
    statuses = [sign_in(guesser, name, f"guess {number}").status_code for number in range(5)]
    assert [*statuses, sign_in(guesser, name).status_code] == [400] * 5 + [429]
    family.gran.submit("/sign-out")
    assert sign_in(family.gran).status_code == 200
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert sign_in(guesser).status_code == 200


def test_guessing_numbers_stops(family, browser):
    statuses = [browser().submit("/code", code=str(number)).status_code for number in range(9)]
    assert statuses == [400] * 8 + [429]


def test_people_change_their_own_details(wall, family, browser):
    gran, other_device = family.gran, browser()
    sign_in(other_device)
    assert "already called" in gran.submit("/me", name="ANN", animal="bee").text
    gran.submit("/me", name="Nana", animal="bee")
    assert gran.submit("/me/email", email="n@example.org", current="wrong").status_code == 400
    assert gran.submit("/me/email", email="not one", current=PASSWORD).status_code == 400
    gran.submit("/me/email", email="nana@example.org", current=PASSWORD)
    assert wall.member("Nana")[4:6] == ("bee", "nana@example.org")
    assert gran.submit("/me/password", current=PASSWORD, password="short").status_code == 400
    assert gran.submit("/me/password", current="wrong", password="long enough").status_code == 400
    gran.submit("/me/password", current=PASSWORD, password="café au lait")
    assert (gran.inside, other_device.inside) == (True, False)
    assert sign_in(browser(), "Nana").status_code == 400
    assert sign_in(browser(), "Nana", "cafe\u0301 au lait").status_code == 200


def test_an_admin_edits_someone_and_replaces_their_password(wall, family, browser):
    family.ann.submit("/people/2", name="Granny", animal="frog", email="")
    assert wall.member("Granny")[4:6] == ("frog", None)
    assert code_on(family.ann.submit("/people/2/password", password="a new one for you"))
    assert not family.gran.inside
    assert sign_in(browser(), "Granny", "a new one for you").status_code == 200


def test_a_group_always_keeps_an_admin_who_has_joined(wall, family):
    with wall.database.writing() as change:
        members.add(change, 1, members.Details("Invited", "bee", None), None, admin=True)
    assert "needs an admin" in family.ann.submit("/people/1/admin", admin="no").text
    assert "needs an admin" in family.ann.submit("/people/1/remove").text
    assert wall.member("Ann").admin
    family.ann.submit("/people/2/admin", admin="yes")
    family.ann.submit("/people/1/remove")
    assert (family.ann.inside, family.gran.get("/people").status_code) == (False, 200)
    enrol(wall, "Ann")


def test_behind_https_cookies_are_secure_and_links_ignore_the_host_header(wall, browser):
    wall.move_to("https://wall.example.org/")
    ann = browser()
    cookies = ann.start(wall.group_link()).headers.get_list("set-cookie")
    assert len(cookies) == 2
    assert all(re.match("__Host-.*HttpOnly.*SameSite=lax; Secure", each) for each in cookies)
    ann.submit("/people/1/sheet")
    ann.client.headers["Cookie"] = "; ".join(each.split(";")[0] for each in cookies)
    sheet = ann.get("/people/1/sheet", headers={"Host": "elsewhere.test"}).text
    assert ("https://wall.example.org" in sheet, "elsewhere" in sheet) == (True, False)


def test_an_admin_can_shut_out_the_lost_device_of_someone_with_no_password(wall, family, browser):
    wall.database.write("UPDATE members SET password = NULL WHERE name = 'Gran'")
    invitation = wall.password_link(wall.member("Gran"))
    family.ann.submit("/people/2/password", password=PASSWORD)
    assert (family.gran.inside, browser().get(invitation).status_code) == (False, 404)
