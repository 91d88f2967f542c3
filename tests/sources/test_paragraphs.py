import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.loading import QUICK, load
from textscape.columns import ID, Columns
from textscape.sources.paragraphs import paragraphs

PROSE = [
    "The harbour froze in January, and for six weeks no ferry left the quay. People walked to the "
    "island instead, pulling their shopping behind them on sledges. Nobody could recall the like.",
    "When the thaw came it came all at once, with a noise that woke the town and sent the gulls "
    "up from every roof along the front. It was over by noon.",
    "Ferries resumed on the Monday, although the timetable took rather longer to recover.",
]
LAYOUTS = {
    "blank lines": "\n\n".join(PROSE),
    "one a line": "\n".join(PROSE),
    "wrapped": "\n \n\n".join(textwrap.fill(text, 60) for text in PROSE),
    "wrapped, short last lines": "\n".join(textwrap.fill(text, 60) for text in PROSE),
    "indented": "\n    ".join(textwrap.fill(text, 60) for text in PROSE),
    "indented by tabs": "".join(f"\t{text}\n" for text in PROSE),
    "all indented": textwrap.indent("\n\n".join(textwrap.fill(t, 60) for t in PROSE), "    "),
}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_paragraphs_are_found_in_every_layout(layout, end):
    found = paragraphs(LAYOUTS[layout].replace("\n", end))
    assert [" ".join(text.split()) for text in found] == PROSE


def test_a_stanza_stays_whole():
    stanzas = ["The tide is out,\nThe boats lie still,\nAnd all is grey.", "It turns,\nThey lift."]
    assert paragraphs("\n\n".join(stanzas)) == stanzas


def test_a_short_wrapped_text_is_not_cut_inside_its_sentence():
    text = "The ferry company, part of\nNorthern Lines, said it will cut its fares by\n5 pct."
    assert paragraphs(text) == [text]


def test_headlines_of_one_length_are_not_taken_for_wrapped_text():
    lines = [f"Council votes to close the {n}th school this year" for n in range(10, 40)]
    assert paragraphs("\n".join(lines)) == lines
    assert paragraphs("\n".join([*lines, "", *lines])) == lines * 2


@QUICK
@given(st.text("ab. \t\r\n\f\x85\u2028\u2029", max_size=200))
def test_no_word_is_lost_and_no_paragraph_is_blank(text):
    found = paragraphs(text)
    assert " ".join(found).split() == text.split()
    assert all(found)


def test_each_paragraph_is_a_document_that_remembers_its_source():
    rows = [{"id": "a", "title": "Ice", "text": "One.\n\nTwo."}, {"id": "b", "title": "Blank"}]
    found = load(rows, split="paragraphs")
    assert found.columns == Columns(("text",), "title")
    assert found.frame.select(ID, "source", "paragraph", "title", "text").rows() == [
        ("a#1", "a", 1, "Ice", "One."),
        ("a#2", "a", 2, "Ice", "Two."),
        ("b#1", "b", 1, "Blank", ""),
    ]
    assert "id" not in found.frame


def test_splitting_keeps_the_users_own_source_column():
    found = load([{"a": "One.", "b": "Two.", "source": "web"}], text=("a", "b"), split="paragraphs")
    assert (found.texts, found["source"], found["source_2"]) == (
        ["One.", "Two."],
        ["web"] * 2,
        ["0"] * 2,
    )


def test_a_fasttext_label_is_not_part_of_the_text(save):
    path = save("a.txt", "__label__good a fine film\n__label__bad dull\n__label__good I liked it\n")
    found = load(path)
    assert found.texts == ["a fine film", "dull", "I liked it"]
    assert found[found.columns.label] == ["good", "bad", "good"]
