"""Pages that are opened from a file, with no server."""

import base64
import gzip
import json
import re

import pytest
from playwright.sync_api import expect

import textscape
from tests.stories.saga import saga_frame

CARDS = "cards => cards.map(it => [it.dataset.id, it.parentNode.style.cssText.split('left')[1]])"


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    return textscape.build(saga_frame(), tmp_path_factory.mktemp("saga") / "it", text="text")


@pytest.fixture
def receive(chromium):
    problems = []
    with chromium.new_context(offline=True, reduced_motion="reduce", locale="en-US") as context:

        def receive(path, fragment=""):
            page = context.new_page()
            page.on("pageerror", problems.append)
            page.on("console", lambda it: it.type == "error" and problems.append(it.text))
            page.goto(path.as_uri() + fragment)
            return page

        yield receive
    assert problems == []


def held_by(path):
    packed = re.search(r'id="collection">([^<]*)', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def test_a_story_is_received_as_it_was_opened(explore, receive, saga, axe, tmp_path):
    page = explore(saga, "#view=stories&story=quake")
    page.locator(".article").nth(1).click()
    expect(page.locator(".article").nth(4)).to_be_attached()
    page.get_by_role("button", name="What led to this?").click()
    expect(page.locator('.article[data-id="warning"]')).to_be_attached()
    sent = page.locator(".article").evaluate_all(CARDS)
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="This story").click()
    download.value.save_as(file := tmp_path / "story.html")

    page = receive(file)
    expect(page.locator(".article")).to_have_count(len(sent))
    assert page.locator(".article").evaluate_all(CARDS) == sent
    page.locator('.article[data-id="warning"]').click()
    expect(page.locator("article .text")).to_contain_text("seismologists")
    axe(page)


def test_a_story_page_holds_nothing_of_other_articles(cli, saga, tmp_path):
    file = tmp_path / "story.html"
    branches = json.loads(cli("story", saga.path, "quake", "-o", file, "--json").out)
    held = held_by(file)
    assert {id for id, *_ in held["documents"]} == {"quake", *(it["id"] for it in branches)}
    del held["clusters"]  # Their names come from the whole collection.
    assert not re.search("origami|example.org/alone", json.dumps(held))


def test_filters_and_inflections_select_what_the_server_does(receive, news, tmp_path):
    news.export(file := tmp_path / "map.html")
    page = receive(file, "#colour=column:label")
    heading = page.locator(".listing .panel-heading h2")
    page.get_by_role("checkbox", name="space").check()
    expect(heading).to_have_text(f"{news.matches('label:space').sum()} documents")
    for query in ("the comets", "+orbiting -comet"):
        page.get_by_role("searchbox").fill(query)
        count = news.matches(f"{query} label:space").sum()
        assert count > 1
        expect(heading).to_have_text(f"{count} documents")
    expect(page.locator(".categories li", has_text="space")).to_have_text(f"space{count}")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("space")
    page = receive(file, '#facets={"date":[1706745600000,1709251200000]}')
    february = news.matches("date:2024-02").sum()
    expect(page.locator(".listing .panel-heading h2")).to_have_text(f"{february} documents")


def test_a_word_with_a_dotted_capital_is_found(receive, build, tmp_path):
    build(["İstanbul is large", "Ankara is high"]).export(file := tmp_path / "map.html")
    page = receive(file, "")
    page.get_by_role("searchbox").fill("İstanbul")
    expect(page.locator(".listing .panel-heading h2")).to_have_text("1 document")
