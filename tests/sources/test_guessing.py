import pytest

from tests.sources.loading import load, refusal
from textscape.columns import ID, Columns

LONG = [
    f"The {thing} arrived a week late and the box had been left in the rain by the gate"
    for thing in ("lamp", "book", "desk", "fan")
]
SHORT = ["Late lamp", "Wet book", "Broken desk", "Noisy fan"]
CLASSES = ["bad", "good", "bad", "good"]
DAYS = ["2024-01-31"] * 4
LINKS = [f"https://example.org/{'a-very-long-path/' * 9}{n}" for n in "abcd"]
NUMBERS = [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ({"Subject": SHORT, "BODY": LONG}, Columns(("BODY",), "Subject")),
        (
            {"review_title": SHORT, "reviewText": LONG, "Review Date": DAYS, "user_id": [1] * 4},
            Columns(("reviewText",), "review_title", date="Review Date"),
        ),
        ({"_id": NUMBERS, "Title": SHORT, "URL": LINKS}, Columns(("Title",), id="_id")),
        ({"text": SHORT, "description": LONG}, Columns(("text",))),
        ({"content": ["html"] * 4, "story": LONG}, Columns(("story",))),
        (
            {"tweet": SHORT, "airline_sentiment": CLASSES},
            Columns(("tweet",), label="airline_sentiment"),
        ),
        ({"a": DAYS, "b": LONG, "c": CLASSES}, Columns(("b",), date="a", label="c")),
        ({"category": SHORT, "word": list("abcd")}, Columns(("word",), label="category")),
        ({"text": LONG, "time": ["10:30"] * 4, "target": [0.5] * 4}, Columns(("text",))),
        (
            {"Email": LINKS, "Name": SHORT, "What went wrong?": LONG, "Any comments?": SHORT},
            Columns(("What went wrong?",)),
        ),
        ({"content": LONG, "reply_content": [LONG[0] * 2, "", None, None]}, Columns(("content",))),
        (
            {"product_title": ["Lamp"] * 4, "review_headline": SHORT, "review_body": LONG},
            Columns(("review_body",), "review_headline"),
        ),
        (
            {"_id.$oid": list("abcd"), "title.rendered": SHORT, "content.rendered": LONG},
            Columns(("content.rendered",), "title.rendered", "_id.$oid"),
        ),
        ({"编号": NUMBERS, "甲": ["今天天气很好", "图书馆", "公园", "下雨了"]}, Columns(("甲",))),
    ],
)
def test_columns_are_guessed_from_names_and_content(table, expected):
    assert load(table).columns == expected


def test_options_override_guesses_in_any_case_or_spacing():
    table = {
        "id": [1, 1, 2, 2],
        "Order No": NUMBERS,
        "title": SHORT,
        "text": LONG,
        "label": CLASSES,
    }
    found = load(table, text=("TITLE", "text"), id="order_no", label="none")
    assert found.columns == Columns(("title", "text"), id="Order No")
    assert found.texts[0] == f"{SHORT[0]}\n\n{LONG[0]}"


def test_a_missing_column_is_refused_with_a_suggestion(save):
    path = save("reviews.csv", "id,date,comment\n1,2024-01-31,Very late\n")
    assert refusal(path, text=("body",)) == (
        f'{path} has no column "body". Its columns are id, date, comment. Try --text comment.'
    )


def test_a_table_of_numbers_is_refused():
    assert "no column that looks like text" in refusal({"a": NUMBERS, "b": NUMBERS})


def test_a_label_never_becomes_text_or_title():
    table = {"text": LONG, "subject": CLASSES, "note": SHORT}
    assert load(table, label="text").columns == Columns(("note",), "subject", label="text")
    assert load(table, label="subject").columns.title is None
    assert "both the label and the text" in refusal(table, text=("subject",), label="Subject")


def test_text_left_out_is_pointed_out():
    assert "--text pros --text cons" in load({"pros": [t + t for t in LONG], "cons": LONG}).notes


def test_spellings_of_one_label_are_one_class():
    labels = ["café", "café", "Café ", "cafe\u0301.", "a", "A", ""]
    found = load({"text": ["words"] * 7, "label": labels})
    assert found["label"] == ["café"] * 4 + ["a", "A", None]
    assert '"Café " as "café"' in found.notes


def test_rows_without_an_id_get_one():
    found = load({"id": [1.0, None, 3.0], "text": SHORT[:3]})
    assert found[ID] == ["1", "row-1", "3"]
    assert '1 row with no "id"' in found.notes


def test_sources_with_differing_columns_make_one_table(save):
    first = save("a.csv", "Text,stars\nA late parcel,1\n")
    second = save("b.jsonl", '{"text": "A wet book", "stars": 2.5, "shop": "north"}\n')
    third = save("c.csv", "body\nA noisy fan\n")
    found = load([first, second, third])
    assert found.texts == ["A late parcel", "A wet book", "A noisy fan"]
    assert (found["stars"], found["shop"]) == ([1, 2.5, None], [None, "north", None])
    assert found[ID] == ["0", "1", "2"]
