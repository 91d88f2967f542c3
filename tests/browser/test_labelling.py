from playwright.sync_api import expect

import textscape
from tests.generated import news_frame

MARKUP = "<img src=x onerror=alert(1)>"


def settled(page, caption):
    expect(page.locator(".labelling > header")).to_contain_text(caption)
    expect(page.locator(".labelling")).to_have_attribute("aria-busy", "false")


def test_classes_are_made_and_a_key_labels_skips_and_undoes(explore, build, axe):
    collection = build(news_frame(60))
    page = explore(collection, "#view=label")
    for name in ("first 1", MARKUP):
        page.get_by_label("New class").fill(name)
        page.keyboard.press("Enter")
        settled(page, f'Made the class "{name}"')
    page.keyboard.press("Escape")
    sheet = page.get_by_label("Document to label").get_by_role("article")
    first = sheet.get_attribute("data-id")

    page.keyboard.press("2")
    settled(page, "Labelled 1 document")
    assert textscape.open(collection.path).labels() == {first: MARKUP}
    expect(sheet).not_to_have_attribute("data-id", first)
    axe(page)

    page.keyboard.press("u")
    settled(page, "0 labels")
    expect(sheet).to_have_attribute("data-id", first)
    page.keyboard.press("s")
    expect(sheet).not_to_have_attribute("data-id", first)
    assert collection.labels() == {}


def test_a_selection_is_labelled_whole_and_the_map_shows_predictions(explore, build):
    collection = build(news_frame(60))
    collection.label("land", "n0")
    collection.label("sky")
    page = explore(collection, "#view=label&q=label%3Aspace")
    page.get_by_label("Class for the selection").select_option("sky")
    page.get_by_role("button", name="Label the 10 documents selected").click()
    settled(page, 'Labelled 10 documents "sky"')
    assert collection.labels(where="label:space") == {f"n{n}": "sky" for n in range(1, 60, 6)}
    page.get_by_role("button", name="Show on the map").click()
    expect(page.get_by_label("Legend").get_by_role("button")).to_have_text(["land", "sky"])


def test_a_likely_mislabel_is_opened_and_put_right(explore, build):
    collection = build(news_frame(60))
    collection.label_from("label")
    collection.label("music", "n3")
    page = explore(collection, "#view=label")
    expect(page.get_by_text("estimated accuracy")).to_contain_text("98%")
    page.get_by_label("Likely mislabels").get_by_role("button").click()
    expect(page.locator(".labelling article")).to_have_attribute("data-id", "n3")
    page.keyboard.press("1")
    expect(page.get_by_text("estimated accuracy")).to_contain_text("100%")
    assert collection.labels()["n3"] == "banking"
