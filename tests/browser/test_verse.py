import io
import re
from functools import cache

from playwright.sync_api import expect

from tests.companions.verse.verses import METRE_OF, posts
from textscape.companions.verse import Lyricist, Material
from textscape.companions.verse.app import create_app
from textscape.companions.verse.poems.live import Listener
from textscape.companions.verse.poems.stream import read_stream
from textscape.sources import ReadOptions


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_writer_rhymes_finds_and_alliterates(visit, axe, tmp_path):
    (tmp_path / "boats.txt").write_text("sail\nwhale\nkeel")
    lyricist = Lyricist(topics=tmp_path)
    lyricist.related("sea")  # Loading could outlast a wait on a busy machine.
    lyricist.words(rhyme="sea")
    page = visit(create_app(lyricist))
    expect(button(page, "chilled / fulfilled")).to_be_visible()
    axe(page)
    page.get_by_label("Sense of “cold”").select_option("cold.n.01")
    expect(button(page, "chilled / fulfilled")).to_have_count(0)
    page.get_by_label("Sense of “cold”").select_option("cold.a.01")
    button(page, "chilled / fulfilled").click()
    expect(page.get_by_label("Second line")).to_have_value("my heart grew warm and fulfilled")

    button(page, "Find words").click()
    page.get_by_label("Rhymes with", exact=True).fill("pale")
    button(page, "boats").click()
    expect(page.get_by_role("list", name="Words").get_by_role("listitem")).to_have_count(2)

    button(page, "Related words").click()
    page.get_by_role("button", name="sea", exact=True).click()
    expect(page.get_by_label("Word", exact=True)).to_have_value("sea")

    page.get_by_label("First line").fill("The huge moon was blorfing")
    expect(page.get_by_label("Your lines")).to_contain_text("blorfing (guess)")
    button(page, "Alliterate").click()
    expect(button(page, re.compile("huge → m")).first).to_be_visible()


def test_options_change_the_poem_and_credits_stay_text(visit, axe):
    rows = [post | {"author": "<b>ann</b>"} for post in posts()]
    material = cache(lambda clauses: Material(rows, clauses=clauses))
    material(False).poem()
    page = visit(create_app(Lyricist(), name="posts", material=material), "poems.html", allow="400")
    lines = page.locator(".stanza p")
    expect(lines).to_have_count(12)
    expect(lines.first).to_contain_text("<b>ann</b> · Mar")
    axe(page)
    page.get_by_label("About").fill("farmer")
    button(page, "sonnet").click()
    expect(lines.filter(has_text="farmer")).to_have_count(14)
    before = page.locator(".stanza").all_text_contents()
    button(page, "Find another").click()
    expect(page.locator(".stanza")).not_to_have_text(before)
    page.get_by_label("From").fill("2030-01-01")
    expect(page.get_by_role("alert")).to_contain_text("a wider range of dates")


def test_pasted_text_makes_a_poem(visit):
    page = visit(create_app(Lyricist()), "poems.html")
    page.get_by_label("Texts").fill("\n".join(METRE_OF))
    button(page, "limerick").click()
    expect(page.locator(".stanza p")).to_have_count(5)


def test_live_couplets_appear_as_they_are_found(visit):
    listener = Listener()
    page = visit(create_app(Lyricist(), listener=listener), "poems.html")
    for heard, line in enumerate([b"We waited for the train", b"And walked home in the rain"], 1):
        expect(page.locator(".stanza")).to_have_count(0)
        listener.hear(next(read_stream(io.BytesIO(line), ReadOptions(), None)))
        expect(page.get_by_role("status")).to_contain_text(f"{heard} read")
    expect(page.locator(".stanza")).to_contain_text("in the rain")
