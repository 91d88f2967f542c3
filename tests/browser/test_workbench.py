import json
import re
import shutil
import struct
from datetime import date
from urllib.parse import parse_qs, urlsplit

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect

import textscape
from tests.generated import news_frame


@pytest.fixture(scope="module")
def wire(tmp_path_factory):
    """Like a newswire: dates, a category, a list and a number."""
    frame = news_frame(400).with_row_index("n")
    places = [["usa", "uk", "japan"][: number % 4] for number in range(400)]
    links = ["javascript:alert(1)", "https://example.com/a"] * 200
    frame = frame.with_columns(places=pl.Series(places), link=pl.Series(links))
    path = tmp_path_factory.mktemp("wire") / "wire.textscape"
    return textscape.build(frame.with_columns(pl.col("n") % 7), path)


def drag(page, target, *shares):
    box = target.bounding_box()
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=2)
    page.mouse.up()


def in_address(page, name):
    expect(page).to_have_url(re.compile(f"[#&]{name}="))
    return json.loads(parse_qs(urlsplit(page.url).fragment)[name][0])


def expect_selected(page, mask):
    assert mask.any()
    expect(page.locator(".tally b")).to_have_text(str(mask.sum()))


def download(page, name):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        page.get_by_role("dialog").get_by_text(name, exact=True).click()
    return started.value.path()


def test_a_days_work_from_search_to_export(explore, axe, wire, tmp_path):
    wire = textscape.open(shutil.copytree(wire.path, tmp_path / "mine"))
    table, page = wire.table(), explore(wire)
    page.get_by_role("searchbox").fill("report")
    mask = wire.matches("report")
    expect_selected(page, mask)

    page.get_by_label("Lasso").click()
    drag(page, page.locator(".stage"), (0.02, 0.02), (0.98, 0.02), (0.98, 0.55), (0.02, 0.55))
    xs, ys = np.reshape(in_address(page, "lasso"), (-1, 2)).T
    inside = table["x"].is_between(xs.min(), xs.max()) & table["y"].is_between(ys.min(), ys.max())
    assert not inside.all()
    expect_selected(page, mask := mask & inside.to_numpy())

    mask &= table["places"].list.contains("uk").to_numpy()
    page.get_by_role("checkbox", name=f"uk {mask.sum()}", exact=True).click()
    expect_selected(page, mask)

    drag(page, page.get_by_label("Range of date"), (0.105, 0.5), (0.795, 0.5))
    expect(page.get_by_title("Remove the filter on date")).to_contain_text(
        re.compile("Jan 10.*Mar 12")
    )
    mask &= table["date"].is_between(date(2024, 1, 10), date(2024, 3, 12)).to_numpy()
    expect_selected(page, mask)
    page.get_by_label("Colour").select_option("label")
    expect(page.get_by_label("Legend").get_by_role("button")).to_have_count(6)
    axe(page)

    page.locator(".entry").first.click()
    expect(page.locator("article .text mark").first).to_have_text("report")
    expect(page.locator(".similar .entry")).to_have_count(5)
    axe(page)
    page.keyboard.press("Escape")

    cluster = table.filter(mask)["cluster"][0]
    page.get_by_title(table.filter(mask)["cluster_name"][0], exact=True).click()
    expect_selected(page, mask := mask & wire.members(cluster))
    page.get_by_label("Rename the cluster").click()
    page.get_by_label("Name", exact=True).fill("<b>Mine</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_title("Remove the cluster")).to_have_text("<b>Mine</b>")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Name", exact=True).fill("Keep")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Keep")).to_be_visible()

    page.reload()
    expect(page.locator(".chip")).to_have_count(5)
    expect_selected(page, mask)
    exported = pl.read_csv(download(page, "CSV"))
    assert exported["id"].to_list() == table.filter(mask)["id"].to_list()
    assert set(exported["cluster_name"]) == {"<b>Mine</b>"}
    assert textscape.open(wire.path).table(selection="Keep")["id"].equals(exported["id"])
    picture = download(page, "Image").read_bytes()
    assert (
        struct.unpack(">I", picture[16:20])[0] == 2 * page.locator(".view").bounding_box()["width"]
    )
    assert len(picture) > 30_000

    page.go_back()
    expect(page.locator(".chip")).to_have_count(4)
    page.get_by_text("Clear all").click()
    page.get_by_role("searchbox").fill("orbitt rocket")
    page.get_by_label("Search by").select_option("meaning")
    expect_selected(page, wire.near("orbitt rocket"))
    page.get_by_role("button", name="orbit rocket", exact=True).click()
    expect(page.locator(".chip")).to_have_text(["orbit rocket"])


def test_a_selection_is_described_on_a_narrow_dark_screen(explore, axe, wire):
    phone = {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark"}
    page = explore(wire, "#q=label:space", **phone)
    page.get_by_role("button", name="What is this?").click()
    phrase = wire.describe(where="label:space").phrases[0].text
    expect(page.locator(".phrases button").first).to_contain_text(phrase)
    axe(page)
    page.locator(".phrases button").first.click()
    expect_selected(page, wire.matches("label:space") & wire.matches(f'"{phrase}"'))
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_only_web_addresses_are_links_and_keys_move_a_range(explore, wire):
    page = explore(wire, "#doc=n0")
    expect(page.locator("article dl")).to_contain_text("javascript:alert(1)")
    expect(page.locator("a")).to_have_count(0)
    page.evaluate("location.hash = 'doc=n1'")
    expect(page.locator("article a")).to_have_attribute("href", "https://example.com/a")

    page.get_by_label("Range of n.").focus()
    for key, chip in [("ArrowRight", "n0"), ("ArrowRight", "n1"), ("Shift+ArrowRight", "n1 to 2")]:
        page.keyboard.press(key)
        expect(page.locator(".chip")).to_have_text(chip)
    expect_selected(page, wire.matches("n:1..2"))


def test_a_long_list_keeps_only_the_entries_near_the_screen(explore, news):
    page = explore(news)
    expect(page.locator(".entry").first).to_be_visible()
    page.locator(".entries").evaluate("list => { setInterval(() => list.scrollBy(0, 1e4), 20) }")
    expect(page.locator(".entries > ol").nth(6)).to_be_attached()
    expect(page.locator(".entries > ol").first).to_be_empty()


def test_an_exported_page_works_from_a_file_and_shows_markup_as_typed(
    chromium, axe, build, cases, tmp_path
):
    collection = build(cases / "markup.jsonl")
    collection.rename(collection.clusters()[0].id, "</script><i>Mine")
    collection.export(tmp_path / "map.html")
    problems, address = [], (tmp_path / "map.html").as_uri()
    with chromium.new_context(offline=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda it: it.type == "error" and problems.append(it.text))
        page.on("request", lambda it: it.url.startswith((address, "data:")) or problems.append(it))
        page.goto(address)
        expect(page.locator(".name", has_text="</script><i>Mine")).to_be_visible()
        expect(page.locator(".entry")).to_have_count(3)
        page.get_by_role("searchbox").fill("BOLD")
        expect(page.locator(".entry")).to_have_count(1)
        page.locator(".entry").click()
        expect(page.locator("article .text")).to_have_text("</script><b>bold</b> words")
        expect(page.locator("article h2")).to_have_text('<img src=x onerror="document.title=1">')
        expect(page.locator("article mark")).to_have_text("bold")
        assert problems == []
        axe(page)


def test_the_workbench_shows_in_a_frame_of_another_origin(chromium, news, tmp_path):
    shown = news.show()
    (tmp_path / "notebook.html").write_text(shown._repr_html_())
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "notebook.html").as_uri())
        expect(page.frame_locator("iframe").locator(".entry").first).to_be_attached()
    shown.close()


def test_copies_are_folded_with_a_count(explore, build, cases):
    collection = build(cases / "all-the-same.jsonl")
    page = explore(collection, f"#q={collection.documents([0])[0].text}")
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator(".entry")).to_contain_text("+99 copies")
