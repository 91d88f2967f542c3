import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import textscape

# Keeps the picture after it is shown, so that a test can read it back.
READABLE_CANVAS = """
const original = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return original.call(this, kind, { ...options, preserveDrawingBuffer: true });
};
"""
NO_WEBGL = """
const original = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) {
  return kind === "2d" ? original.call(this, kind) : null;
};
"""
# The number of solid pixels on the map: those of lit points.
LIT_PIXELS = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const map = document.querySelector("canvas");
  const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
  copy.drawImage(map, 0, 0);
  const { data } = copy.getImageData(0, 0, map.width, map.height);
  let lit = 0;
  for (let at = 0; at < data.length; at += 4) {
    const colour = data.subarray(at, at + 3);
    lit += data[at + 3] > 200 && Math.max(...colour) - Math.min(...colour) > 60;
  }
  return lit;
}"""


@pytest.fixture
def word(news):
    return news.clusters()[0].words[0].split()[0]


@pytest.fixture
def build_case(cases, tmp_path):
    return lambda name: textscape.build(cases / name, tmp_path / "case.textscape")


def heading(page):
    return page.locator(".listing .panel-heading h2")


def assert_names_are_apart(page):
    boxes = page.locator(".name").evaluate_all(
        "names => names.map(name => name.getBoundingClientRect().toJSON())"
    )
    assert boxes
    for a, b in combinations(boxes, 2):
        across = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert across or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_search_lights_its_matches_and_leads_to_the_reader(explore, news, word):
    page = explore(news, script=READABLE_CANVAS)
    expect(heading(page)).to_have_text(f"{len(news)} documents")
    expect(page.locator(".name").first).to_be_visible()
    everything = page.evaluate(LIT_PIXELS)

    page.keyboard.press("/")
    page.keyboard.type(word)
    expect(heading(page)).to_have_text(f"{news.matches(word).sum()} documents")
    expect(page.get_by_text("Matches", exact=True)).to_be_visible()
    expect(page.locator(".entry mark").first).to_be_visible()
    assert 0 < page.evaluate(LIT_PIXELS) < everything * 0.8

    first, second = (hit.document for hit in news.search(word, k=2))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("article .text")).to_have_text(first.text)
    expect(page.locator("article mark").first).to_be_visible()
    expect(page.locator("article dt")).to_have_text(list(first.columns))
    hit = news.search(word, k=1, explain=True)[0]
    expect(page.get_by_title("bm25")).to_contain_text(f"{hit.signals['bm25'] / hit.score:.0%}")
    page.keyboard.press("ArrowRight")
    expect(page.locator("article .text")).to_have_text(second.text)

    page.keyboard.press("Escape")
    expect(page.locator(".entry").nth(1)).to_be_focused()
    page.keyboard.press("Escape")
    expect(heading(page)).to_have_text(f"{len(news)} documents")
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_the_address_keeps_the_search_cluster_and_document(explore, news, word):
    cluster = news.clusters()[0]
    page = explore(news)
    page.get_by_title(cluster.name, exact=True).click()
    expect(heading(page)).to_have_text(f"{cluster.size} documents")
    page.get_by_role("searchbox").fill(word)
    page.locator(".entry:has(mark)").first.click()
    text = page.locator("article .text").text_content()

    page.reload()
    expect(page.locator("article .text")).to_have_text(text)
    expect(page.get_by_role("searchbox")).to_have_value(word)
    expect(page.locator(".cluster[aria-current=true]")).to_have_attribute("title", cluster.name)
    page.go_back()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")
    expect(heading(page)).to_have_text(f"{cluster.size} documents")


def test_names_stay_apart_and_refine_on_zoom(explore, news):
    page = explore(news)

    expect(page.locator(".name").first).to_have_attribute("data-level", "0")
    assert_names_are_apart(page)
    page.locator(".name").first.click()
    expect(page).to_have_url(re.compile("#cluster="))
    expect(page.locator(".name[data-level='1']").first).to_be_visible()
    assert_names_are_apart(page)


def test_a_lone_document_can_be_previewed_and_opened_from_the_map(explore, build_case):
    collection = build_case("one-document.jsonl")
    page = explore(collection)
    text = collection.documents([0])[0].text
    page.locator("canvas").hover()
    expect(page.get_by_role("tooltip")).to_contain_text(text[:20])
    page.locator("canvas").click()
    expect(page.locator("article .text")).to_have_text(text)


def test_markup_shows_as_typed(explore, build_case):
    page = explore(build_case("markup.jsonl"), "#q=words")
    title = '<img src=x onerror="document.title=1">'
    page.get_by_text(title).click()
    expect(page.locator("article h2")).to_have_text(title)
    expect(page.locator("article .text")).to_have_text("</script><b>bold</b> words")
    expect(page.locator(".right img, .right b")).to_have_count(0)


def test_documents_without_text_have_a_group_on_a_narrow_dark_screen(explore, build_case):
    phone = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}
    page = explore(build_case("missing-text.jsonl"), **phone)
    page.get_by_title("No text").click()
    expect(heading(page)).to_have_text("3 documents")
    page.locator(".entry").first.click()
    expect(page.get_by_text("This document has no text.")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.get_by_label("Use the light theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_without_webgl_the_rest_works(explore, news):
    page = explore(news, "#q=qqqzzz", script=NO_WEBGL)
    expect(page.get_by_text("This browser cannot draw the map")).to_be_visible()
    expect(page.get_by_text("No document matches")).to_be_visible()
    page.get_by_label("Clear the search").click()
    page.locator(".entry").first.click()
    expect(page.locator("article .text")).to_be_visible()


def test_failures_are_explained_and_can_be_retried(explore, news, word):
    page = explore(news, "#cluster=99999&doc=gone", allow="Failed to load resource")
    expect(page.get_by_label("Reader")).to_contain_text("gone")

    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("searchbox").fill(word)
    expect(page.get_by_text("The documents did not load")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The server does not answer")).to_be_visible()
    page.unroute("**/api/**")
    page.get_by_text("Try again").click()
    expect(page.locator(".entry mark").first).to_be_visible()


def test_an_open_page_follows_a_commit(explore, build_case):
    collection = build_case("missing-text.jsonl")
    page = explore(collection, allow="409")
    expect(heading(page)).to_contain_text("5 documents")
    textscape.open(collection.path).add([{"id": "f", "text": "A lighthouse by the harbour."}])
    page.get_by_role("searchbox").fill("harbour")
    expect(heading(page)).to_contain_text("2 documents")
    page.get_by_role("searchbox").fill("")
    expect(heading(page)).to_contain_text("6 documents")
