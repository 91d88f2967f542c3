import networkx as nx
import pytest
from playwright.sync_api import expect

import textscape
from tests.stories.saga import saga_frame, site_frame

PLACES = "cards => cards.map(it => [it.parentNode.offsetLeft, it.parentNode.offsetTop])"


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    return textscape.build(saga_frame(), tmp_path_factory.mktemp("saga") / "it", text="text")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return textscape.build(site_frame(), tmp_path_factory.mktemp("site") / "it", links="links")


def test_a_story_is_found_by_search_and_grows_without_moving(explore, saga, axe):
    page = explore(saga, "#view=stories", viewport={"width": 1400, "height": 1100})
    page.get_by_role("searchbox").fill("+overnight -corrected")
    offered = page.get_by_role("list", name="Articles to start from").get_by_role("button")
    expect(offered).to_have_count(1)
    offered.click()
    cards = page.locator(".article")
    expect(cards).to_have_count(4)
    ids = cards.evaluate_all("cards => cards.map(it => it.dataset.id)")
    assert ids == ["quake", *(it.id for it in saga.story("quake"))]

    before = cards.evaluate_all(PLACES)
    cards.nth(1).click()
    expect(cards.nth(4)).to_be_visible()
    page.get_by_role("button", name="What led to this?").click()
    expect(page.locator('.article[data-id="warning"]')).to_contain_text("earlier")
    grown = cards.evaluate_all(PLACES)
    assert grown[:4] == before
    assert grown[-1][1] < grown[0][1] < grown[1][1] < grown[4][1]
    axe(page)

    page.reload()
    expect(cards).to_have_count(len(grown))
    assert cards.evaluate_all(PLACES) == grown


def test_the_reader_starts_a_story_and_a_dead_end_says_so(explore, saga):
    page = explore(saga, "#doc=alone")
    page.get_by_role("button", name="Follow this story").click()
    expect(page.get_by_text("Nothing related followed")).to_be_visible()


def test_without_dates_the_views_name_the_option(explore, site):
    page = explore(site, "#view=stories")
    expect(page.get_by_role("main")).to_contain_text("--date")
    page.get_by_role("button", name="Trends").click()
    expect(page.get_by_role("main")).to_contain_text("Trends need dates")


def test_the_mosaic_follows_the_selection_and_opens_a_tile(explore, saga, axe):
    spy = "window.open = (address) => { document.body.dataset.opened = address }"
    page = explore(saga, "#view=mosaic", script=spy)
    expect(page.get_by_text(f"{len(saga)} tiles")).to_be_visible()
    page.get_by_label("Emphasise").select_option("points")
    page.get_by_label("By", exact=True).select_option("Lightness")
    axe(page)
    page.get_by_role("searchbox").fill("origami")
    expect(page.locator(".captions p")).to_have_text(["origami cranes folded from washi"])
    canvas = page.locator(".mosaic canvas")
    canvas.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("origami")
    canvas.click()
    expect(page.get_by_role("button", name="Follow this story")).to_be_visible()
    page.get_by_label("Open", exact=True).select_option("Source page")
    canvas.click()
    expect(page.locator("body")).to_have_attribute("data-opened", "https://example.org/alone")


def test_a_trend_leads_to_its_documents(explore, saga, axe):
    page = explore(saga, "#view=trends")
    page.get_by_label("From", exact=True).fill("2024-03-20")
    expect(page.get_by_role("main").get_by_role("heading", level=2)).to_contain_text("Mar 20")
    best = saga.trends("2024-03-20").phrases[0]
    page.get_by_role("region", name="Phrases").get_by_role("button").first.click()
    expect(page.locator(".examples .entry")).to_have_count(3)
    axe(page)
    page.get_by_role("button", name=f"Select all {best.documents} documents").click()
    expect(page.get_by_text(f"{best.documents} tiles")).to_be_visible()


def test_the_graph_hides_small_components_and_downloads_what_it_shows(explore, site, axe):
    page = explore(site, "#view=graph")
    expect(page.get_by_text("7 nodes, 6 edges")).to_be_visible()
    page.get_by_label("Components").select_option("2 or more")
    expect(page.get_by_text("6 nodes, 6 edges")).to_be_visible()
    axe(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="GraphML").click()
    assert len(nx.read_graphml(download.value.path())) == 6
    page.get_by_role("searchbox").fill("piano")
    expect(page.get_by_text("Nothing to draw")).to_be_visible()
    page.get_by_label("Components").select_option("All")
    expect(page.get_by_text("1 node, 0 edges")).to_be_visible()
    page.locator(".graph canvas").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("piano")
