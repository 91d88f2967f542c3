import re
import time
from dataclasses import replace
from datetime import datetime

import pytest
from fastapi.testclient import TestClient
from markupsafe import escape

from tests.companions.wall.household import MARKUP, PASSWORD, enrol, image
from textscape.companions.wall import Wall, create_app, letters, mail
from textscape.companions.wall.tickets import DAY


def text_of(letter, kind="plain"):
    return letter.get_body([kind]).get_content()


def link_in(letter, path):
    return re.search(rf"http://wall\.test/{path}/\S+", text_of(letter))[0]


def daily(wall, days=0):
    return letters.send_daily(wall, wall.settings.smtp, time.time() + days * DAY)


def test_an_invitation_lets_someone_choose_a_password_once(mailbox, wall, family, browser):
    sheet = family.ann.submit("/people/new", name="Bob", animal="dog", email="bob@example.org")
    assert "invitation has been sent" in sheet.text
    (letter,) = mailbox
    assert (letter["To"], letter["Subject"]) == ("bob@example.org", "Ann invites you to The Parks")
    bob, link = browser(), link_in(letter, "password")
    bob.submit(link, password=PASSWORD, animal="bear")
    assert (bob.inside, wall.member("Bob").animal) == (True, "bear")
    assert browser().get(link).status_code == 404


def test_a_failed_invitation_says_so_and_the_wrong_address_loses_its_link(mailbox, family, browser):
    reply = family.ann.submit("/people/new", name="Bob", animal="dog", email="nobody@example.org")
    assert "could not be sent" in reply.text
    family.ann.submit("/people/3", name="Bob", animal="dog", email="wrong@example.org")
    family.ann.submit("/people/3/invite")
    family.ann.submit("/people/3", name="Bob", animal="dog", email="bob@example.org")
    assert browser().get(link_in(mailbox[0], "password")).status_code == 404


def test_a_password_is_reset_by_email_without_telling_who_is_a_member(mailbox, family, browser):
    laptop = browser()
    for address in ("other@example.org", *["GRAN@example.org"] * 3):
        assert "an email is on its way" in laptop.submit("/forgot", email=address).text
    assert [letter["To"] for letter in mailbox] == ["gran@example.org"] * 2
    laptop.submit(link_in(mailbox[0], "password"), password="something new")
    assert (laptop.inside, family.gran.inside) == (True, False)
    assert browser().get(link_in(mailbox[1], "password")).status_code == 404


def test_the_daily_email_goes_only_to_those_with_unseen_posts(mailbox, wall, family, browser):
    reader = browser(enrol(wall, "Reader", email="reader@example.org"))
    enrol(wall, "Gone", email="gone@example.org")
    enrol(wall, "Neighbour", group="Next door", email="neighbour@example.org")
    family.ann.submit("/people/4/remove")
    assert daily(wall) == 0
    family.ann.say("Hello")
    family.ann.say("Are you well?")
    reader.say("Look", image())
    assert daily(wall) == 1
    (letter,) = mailbox
    assert letter["To"] == "gran@example.org"
    assert letter["Subject"] == "Ann and Reader sent 2 messages and a picture"
    assert "your first visit" in text_of(letter)
    assert "Reader wrote: “Look”" in text_of(letter)


def test_there_is_at_most_one_a_day_across_restarts_and_none_without_news(mailbox, wall, family):
    family.ann.say("One")
    assert daily(wall) == 1
    family.ann.say("Two")
    with Wall(wall.folder, wall.settings) as restarted:
        assert [daily(restarted, days) for days in (0, 0.99, 1.01, 3)] == [0, 0, 1, 0]
    assert len(mailbox) == 2


def test_it_waits_for_its_hour_and_then_the_server_sends_it_unasked(mailbox, wall, family):
    family.ann.say("One")
    wall.settings, at_once = replace(wall.settings, email_hour=17), wall.settings
    assert letters.send_daily(wall, at_once.smtp, datetime(2030, 1, 1, 16, 59).timestamp()) == 0
    wall.settings = at_once
    with TestClient(create_app(wall)):
        deadline = time.monotonic() + 30
        while not mailbox and time.monotonic() < deadline:
            time.sleep(0.01)
    assert len(mailbox) == 1


@pytest.mark.parametrize(
    ("days", "words"),
    [(1, "since you last looked"), (5, "It is 5 days"), (22, "3 weeks"), (95, "3 months")],
)
def test_it_is_worded_by_how_long_they_have_been_away(mailbox, wall, family, days, words):
    family.gran.get("/")
    family.ann.say("One")
    daily(wall, days)
    assert words in text_of(mailbox[0])


def test_one_click_unsubscribes_but_opening_the_link_does_not(mailbox, wall, family, browser):
    family.ann.say("One")
    daily(wall)
    link = link_in(mailbox[0], "unsubscribe")
    assert mailbox[0]["List-Unsubscribe"] == f"<{link}>"
    browser().get(link)
    assert wall.member("Gran").daily
    browser().client.post(link, data={"List-Unsubscribe": "One-Click"})
    wall.posts.add(wall.member("Ann"), "", "Two")
    assert daily(wall, 2) == 0
    family.gran.submit("/me/daily", daily="yes")
    assert wall.member("Gran").daily


@pytest.mark.parametrize("name", [MARKUP, "=?utf-8?q?x=0ABcc:_a@example.org?=", "Zoë 祖母"])
def test_markup_stays_text_in_email(mailbox, wall, family, browser, name):
    browser(enrol(wall, name)).say(MARKUP)
    daily(wall)
    (letter,) = mailbox
    assert letter["Bcc"] is None
    assert letter["Subject"].replace("= ?", "=?") == f"{name} sent a message"
    assert f"{name} wrote: “{MARKUP}”" in text_of(letter)
    assert f"{escape(name)} wrote: “{escape(MARKUP)}”" in text_of(letter, "html")


def test_a_refused_address_or_connection_costs_nobody_else_their_email(mailbox, wall, family):
    enrol(wall, "Aaron", email="nobody@example.org")
    family.ann.say("One")
    with pytest.raises(mail.Undelivered, match="STARTTLS"):
        letters.send_daily(wall, replace(wall.settings.smtp, security="starttls"))
    assert daily(wall) == 1


def test_a_letter_that_is_put_off_or_has_the_wrong_sender_is_not_lost(mailbox, wall, family):
    enrol(wall, "Grey", email="grey@example.org")
    family.ann.say("One")
    smtp, now = wall.settings.smtp, time.time()
    with pytest.raises(mail.Undelivered, match="Not your address"):
        letters.send_daily(wall, replace(smtp, sender="nobody@example.org"), now)
    assert [letters.send_daily(wall, smtp, now + wait) for wait in (0, 60, 901)] == [1, 0, 1]
    assert [letter["To"] for letter in mailbox] == ["gran@example.org", "grey@example.org"]


def test_mail_to_another_computer_is_encrypted_by_default(mailbox, settings):
    remote = replace(settings["smtp"], host="smtp.example.org")
    assert (remote.encryption, replace(remote, port=465).encryption) == ("starttls", "tls")


def test_without_a_mail_server_nothing_offers_email(family, browser):
    assert "Email me" not in browser().get("/forgot").text
    reply = family.ann.submit("/people/new", name="Bob", animal="dog", email="bob@example.org")
    assert "A password needs" in reply.text
