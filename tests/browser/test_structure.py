import re

import numpy as np
import pytest
from playwright.sync_api import expect

import textscape
from tests.films import films_frame


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    return textscape.build(films_frame(), tmp_path_factory.mktemp("films") / "it", language="none")


def settled(page):
    expect(page.locator(".structure")).to_have_attribute("aria-busy", "false")


def test_a_topic_selects_its_documents_and_a_document_shows_its_mix(explore, news, axe):
    page = explore(news, "#view=topics")
    expect(page.locator(".lead")).to_have_count(10)
    page.get_by_role("combobox", name="Topics").select_option("5")
    expect(page.get_by_role("img", name="Topics over time").locator("path")).to_have_count(5)
    topic = news.topics(5)[1]
    page.get_by_role("button", name=topic.name).click()
    expect(page.locator(".selection")).to_contain_text(f"{topic.size} of 600")
    page.reload()
    page.locator(".heaviest > button").first.click()
    expect(page).to_have_url(re.compile(f"doc={topic.documents[0]}(&|$)"))
    expect(page.get_by_role("region", name="Mix of topics")).to_contain_text(topic.name)
    axe(page)
    page.locator(".themes .word").first.click()
    expect(page.get_by_role("searchbox")).to_have_value(news.topics(5)[0].words[0])


def test_the_dendrogram_folds_finds_explains_and_exports(explore, news, axe, tmp_path):
    page, tree = explore(news, "#view=dendrogram"), news.dendrogram()
    lines = page.get_by_role("list", name="Branches").get_by_role("listitem")
    page.get_by_role("button", name="Branch All", exact=True).click()
    expect(lines).to_have_count(1)

    leaf, parent = tree.path_to(0)[:2]
    page.get_by_label("Find in the tree").fill(leaf.name.upper())
    expect(page.locator(".limbs [aria-current=true] mark")).to_have_text(leaf.name)
    page.locator(f'[data-branch="{parent.id}"] .label').click()
    expect(page.locator(".selection")).to_contain_text(f"{parent.size} of 600")
    words = news.explain(*tree.documents(parent.id)).words
    expect(page.get_by_role("region", name="Why this branch")).to_contain_text(words[0])
    axe(page)
    page.locator(f'[data-branch="{leaf.id}"] .label').click()
    expect(page.get_by_role("region", name="Reader")).to_contain_text(leaf.name)

    page.get_by_role("combobox", name="Linkage").select_option("average")
    saved = {}
    for name in ("Linkage matrix", "SVG"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        saved[name] = download.value.path()
    expected = news.dendrogram(linkage="average")
    np.testing.assert_array_equal(np.load(saved["Linkage matrix"]), expected.linkage)
    assert saved["SVG"].read_text() == expected.svg()


def test_reasons_warn_of_a_rare_word_which_is_a_click_from_its_search(explore, films, axe):
    page = explore(films, "#view=reasons&q=odd:true")
    expect(page.get_by_role("alert")).to_contain_text('rare word "angels"')
    expect(page.get_by_role("region", name="Went elsewhere")).to_contain_text(
        "Has angels, but went"
    )
    axe(page)
    page.get_by_role("region", name="Words that tie them").get_by_role("button").first.click()
    expect(page.get_by_role("searchbox")).to_have_value("angels")
    expect(page.get_by_role("heading", name="these 7 documents")).to_be_visible()


def test_two_documents_are_compared_from_the_reader(explore, films):
    page = explore(films, "#q=odd:true&doc=f0")
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("button", name="Close the document").click()
    page.locator('.entry[data-id="f1"]').click()
    page.get_by_role("button", name="Explain the pair").click()
    expect(page.get_by_role("heading", name="these two")).to_be_visible()
    expect(page.locator(".tie.fragile")).to_contain_text("angels100%")


def test_the_hierarchy_orbits_and_leads_down_to_a_document_and_back(explore, news, axe):
    page, found = explore(news, "#view=hierarchy"), news.hierarchy()
    spheres, crumbs = page.locator(".sphere"), page.get_by_role("navigation", name="Breadcrumbs")
    expect(spheres).to_have_count(len(found.children(None)))
    settled(page)
    axe(page)
    before = spheres.first.get_attribute("style")
    spheres.first.hover(force=True)
    page.mouse.down()
    page.mouse.move(500, 300, steps=8)
    page.mouse.up()
    expect(spheres.first).not_to_have_attribute("style", before)
    expect(crumbs).to_have_text("All")

    cluster = None
    for depth in range(len(found.levels())):
        cluster = found.children(cluster and cluster.id)[0]
        spheres.first.press("Enter")
        expect(crumbs.get_by_role("button")).to_have_count(depth + 2)
    expect(spheres).to_have_count(cluster.size)
    expect(page.locator(".selection")).to_contain_text(f"{cluster.size} of 600")
    spheres.first.hover(force=True)
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("region", name="Reader")).to_be_visible()
    crumbs.get_by_role("button", name="All", exact=True).click()
    expect(spheres).to_have_count(len(found.children(None)))


def test_every_view_says_so_when_nothing_is_selected(explore, news):
    page = explore(news, "#q=zebra")
    notices = {"Topics": "No topics", "Dendrogram": "No tree", "Reasons": "Nothing to tie"}
    for view, notice in (notices | {"Hierarchy": "Nothing here"}).items():
        page.get_by_role("navigation", name="Views").get_by_role("button", name=view).click()
        expect(page.get_by_role("heading", name=notice)).to_be_visible()


def test_the_limits_of_the_hierarchy_are_set_in_the_page(explore, news):
    page, found = explore(news, "#view=hierarchy"), news.hierarchy(budget=12)
    page.get_by_label("Prototypes").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_label("MAF")).to_have_attribute("placeholder", str(found.levels()[0]["maf"]))
    page.locator(".sphere").first.press("Enter")
    expect(page.locator(".selection")).to_contain_text(f"{found.children(None)[0].size} of 600")


def test_a_view_can_have_the_whole_page(explore, news):
    page = explore(news, "#view=dendrogram")
    page.get_by_label("Give the view the whole page").click()
    expect(page.get_by_role("main")).to_have_css("width", "1280px")

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.get_by_role("main").bounding_box()["height"] > 500
    page.get_by_role("button", name="Documents", exact=True).click()
    expect(page.locator(".entry").first).to_be_in_viewport()
