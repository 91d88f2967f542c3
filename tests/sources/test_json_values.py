import json

import pandas as pd
import pytest

from tests.sources.loading import load, refusal

ROWS = [{"text": "Rain is due", "n": 1}, {"text": "It froze", "n": 2}]
TEXTS = [row["text"] for row in ROWS]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_an_array_gives_a_document_an_item(save, indent, name):
    assert load(save(name, json.dumps(ROWS, indent=indent), "utf-8-sig")).texts == TEXTS
    assert load(save(name, json.dumps(TEXTS, indent=indent))).texts == TEXTS


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_a_frame_is_read_however_pandas_saved_it(save, orient):
    found = load(save("a.json", pd.DataFrame(ROWS).to_json(orient=orient)))
    assert (found.texts, found["n"]) == (TEXTS, [1, 2])


def test_a_saved_reply_gives_its_records_with_dotted_names(save):
    reply = {"response": {"total": 2, "results": [{"fields": {"bodyText": t}} for t in TEXTS]}}
    path = save("a.json", json.dumps(reply))
    for options in ({}, {"text": "response.results[].fields.bodyText"}):
        found = load(path, **options)
        assert (found.columns.text, found.texts) == (("fields.bodyText",), TEXTS)
    assert "Try --records response.results" in refusal(path, records="data")
    for several in (json.dumps([reply] * 2), json.dumps(reply, indent=1) * 2):
        assert load(save("b.json", several)).texts == TEXTS * 2
    lines = save("c.jsonl", f"{json.dumps(reply)}\n" * 2)
    assert load(lines, records="response.results").texts == TEXTS * 2


def test_one_document_is_not_mistaken_for_its_list_of_authors(save):
    authors = [{"name": "A writer with a long name"}] * 5
    assert load(save("a.json", json.dumps({**ROWS[0], "authors": authors}))).texts == TEXTS[:1]


def test_bad_json_is_refused_with_the_cause(save):
    assert "a.json line 3 is not valid" in refusal(save("a.json", '[\n{"text": "a"},\n{"te'))
    assert "nested over 100" in refusal(save("a.json", "[" * 100_000))


def test_lists_of_objects_keep_every_field(save, small_batches):
    lists = [[]] * 9 + [[{"a": 1}]] * 9 + [[{"b": "x", "a": 1.5}]]
    path = save("a.jsonl", "\n".join(json.dumps({"text": "w" * 50, "of": of}) for of in lists))
    assert load(path)["of"][::9] == [[], [{"a": 1, "b": None}], [{"a": 1.5, "b": "x"}]]


@pytest.mark.parametrize(
    "around",
    ["```json\n[{}]\n```", "// saved today\n[{}, // the end\n]", "window.all.part0 = [{}];\n"],
)
def test_what_surrounds_pasted_json_is_passed_over(save, around):
    content = around.format(json.dumps(ROWS, indent=1)[1:-1])
    assert load(save("a.json", content)).texts == TEXTS
    line = content[: content.index("froze")].count("\n") + 1
    assert f"line {line} is not valid" in refusal(save("a.json", content.replace('"It', "It")))


@pytest.mark.parametrize(
    ("value", "column", "values"),
    [
        ({"d1": TEXTS[0], "d2": TEXTS[1]}, "id", ["d1", "d2"]),
        ({"wet": TEXTS[:1], "cold": TEXTS[1:], "hot": []}, "label", ["wet", "cold"]),
        ([[TEXTS[0], 1], [TEXTS[1], 2]], "column_2", [1, 2]),
        ({"range": "A1:B3", "values": [["n", "text"], *enumerate(TEXTS)]}, "n", [0, 1]),
    ],
)
def test_texts_may_be_under_their_ids_or_labels_or_in_rows(save, value, column, values):
    found = load(save("a.json", json.dumps(value)))
    assert (found.texts, found[column]) == (TEXTS, values)


def test_an_array_on_each_line_is_a_row(save):
    found = load(save("a.jsonl", "".join(json.dumps([text, "wet"]) + "\n" for text in TEXTS)))
    assert (found.texts, found["column_2"]) == (TEXTS, ["wet"] * 2)


def test_a_text_in_styled_runs_is_one_text(save):
    runs = ["It ", {"type": "bold", "text": "froze"}]
    assert load(save("a.json", json.dumps([ROWS[0], {"text": runs}]))).texts == TEXTS


def test_the_turns_of_a_conversation_are_its_text(save):
    turns = [{"role": "user", "content": text} for text in TEXTS]
    path = save("a.jsonl", json.dumps({"source": "web", "messages": turns}))
    assert load(path).texts == ["\n\n".join(TEXTS)]


def test_classes_of_the_same_size_are_not_columns(save):
    value = {"good": ["It was very fine", "We loved it all"], "bad": ["It broke at once"] * 2}
    found = load(save("a.json", json.dumps(value)))
    assert found.texts == value["good"] + value["bad"]
    assert found["label"] == ["good", "good", "bad", "bad"]


@pytest.mark.parametrize("name", ["a.json", "a.csv"])
def test_a_first_row_whose_class_is_a_usual_name_is_kept(save, name):
    rows = [["question", "How do I reset it?"], ["complaint", "It broke"], ["question", "Why so?"]]
    content = json.dumps(rows) if name == "a.json" else "".join(f"{a},{b}\n" for a, b in rows)
    assert load(save(name, content)).texts == [text for _, text in rows]
