import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.loading import CASES, QUICK, load, refusal
from textscape.columns import ID
from textscape.sources import json_lines


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_documents_without_text_are_kept():
    found = load(CASES / "missing-text.jsonl")
    assert found[ID] == list("abcde")
    assert [bool(text) for text in found.texts] == [True, False, False, False, True]


def test_a_nul_is_kept_and_a_lone_surrogate_is_replaced(save):
    found = load(CASES / "nul-and-surrogate.jsonl")
    assert found.texts == ["before\0after", "broken \ufffd pair", "plain words"]
    assert load(save("a.jsonl", lines({"text": "cut \ud83d off"}))).texts == ["cut \ufffd off"]


def test_the_same_id_twice_is_refused_with_both_lines():
    path = CASES / "same-id-twice.jsonl"
    assert f'"7" is at both {path} line 1 and {path} line 2' in refusal(path)
    assert load(path, id="none")[ID] == ["0", "1", "2"]


def test_blank_lines_are_passed_over_but_counted(save):
    path = save("a.jsonl", '\n{"id": 1, "text": "a"}\r\n  \r\n{"id": 1, "text": "b"}')
    assert f"line 2 and {path} line 4" in refusal(path)


def test_markup_stays_as_typed():
    typed = [json.loads(line) for line in (CASES / "markup.jsonl").read_text().splitlines()]
    assert load(CASES / "markup.jsonl").frame.select("id", "title", "text").to_dicts() == typed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut sho', "is not valid JSON"),
        ("7", "is not a JSON object"),
        ('[{"text": "a"}]', "starts a JSON array"),
        ('{"a":' * 900 + "1" + "}" * 900, "is nested over 100 levels"),
    ],
    ids=range(4),
)
def test_a_malformed_line_is_refused_by_its_number(save, small_batches, line, cause):
    path = save("a.jsonl", lines({"text": "fine"}) * 40 + line)
    assert f"{path} line 41 {cause}" in refusal(path)


def test_brackets_in_a_text_are_not_nesting(save):
    assert load(save("a.jsonl", lines({"text": '"[{' * 200}))).texts == ['"[{' * 200]


def test_keys_and_types_that_appear_late_are_kept(save, small_batches):
    early = {"text": "a", "n": 1, "code": 1, "tags": []}
    late = {"text": "b", "n": 1.5, "code": "x", "tags": ["t"], "new": True}
    found = load(save("a.jsonl.gz", gzip.compress(lines(*[early] * 30, late).encode())))
    assert found.batches > 2
    assert found.frame.select(*late).gather_every(30).to_dicts() == [
        {**early, "code": "1", "new": None},
        late,
    ]


@pytest.mark.parametrize("score", [1.5, float("nan")], ids=["strict JSON", "Python's JSON"])
def test_nested_fields_get_dotted_names(save, score):
    record = {"fields": {"bodyText": "Rain is due"}, "links": [{"to": 1}], "score": score, "e": {}}
    found = load(save("a.jsonl", lines(record)))
    assert found.columns.text == ("fields.bodyText",)
    assert found["links"][0] == [{"to": 1}]


def test_a_key_in_two_letter_cases_is_one_column_unless_a_line_has_both(save):
    found = load(save("a.jsonl", lines({"Text": "a", "x": 1, "X": 2}, {"text": "b"})))
    assert (found.texts, found["x"], found["X"]) == (["a", "b"], [1, None], [2, None])


def test_numeric_ids_keep_every_digit(save):
    ids = [1, 2**53 + 1, 2**64 - 1, 10**30]
    path = save("a.jsonl", lines(*({"id": id, "text": "a"} for id in ids)))
    assert load(path)[ID] == list(map(str, ids))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("pq"), inner),
    max_leaves=4,
)


@QUICK
@given(st.lists(st.tuples(st.text(), st.dictionaries(st.sampled_from("ab"), VALUES)), min_size=1))
def test_texts_survive_whatever_the_other_fields_hold(save, small_batches, rows):
    records = [{"text": text, **others} for text, others in rows]
    for source in (save("a.jsonl", lines(*records)), records):
        assert load(source).texts == [text for text, _ in rows]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
@pytest.mark.parametrize(
    "content",
    [
        "```jsonl\n{0}\n{1}\n```\n",
        "// exported today\n{0}\n# and then\n{1} /* the last */\n",
        "{0},\n{1},\n",
        '{0}\n{{"text": "a, ] # b", "tags": [1,],}}',
        "{0}\n\ufeff{1}",
    ],
)
def test_comments_fences_and_trailing_commas_are_no_documents(save, name, content):
    texts = ["see http://a.example /* b */", "a, ] # b"]
    path = save(name, content.format(*(json.dumps({"text": text}) for text in texts)))
    assert load(path).texts == texts


def test_a_line_may_be_only_its_text(save):
    assert load(save("a.jsonl", lines("Rain is due", "It froze"))).texts[1] == "It froze"


@pytest.mark.parametrize("colon", [":", ": ", " : ", "  :\t"])
@pytest.mark.parametrize("key", ["new", "ends in \\", 'quote"'])
@pytest.mark.parametrize("inside", [None, "o", "list"])
def test_a_key_is_kept_even_if_it_only_stands_in_for_another(save, colon, key, inside):
    """The last line has as many values as the others, from which Polars first takes the keys."""
    fields = [{"old": 1}] * 300 + [{key: 2}]
    wrapped = {None: fields, "o": [{"o": f} for f in fields], "list": [{"o": [f]} for f in fields]}
    records = (json.dumps({"text": "a", **f}, separators=(",", colon)) for f in wrapped[inside])
    last = load(save("a.jsonl", "\n".join(records))).frame.row(-1, named=True)
    assert (last["o"][0][key] if inside == "list" else last[f"o.{key}" if inside else key]) == 2


@QUICK
@given(st.lists(st.dictionaries(st.sampled_from("ab"), VALUES), min_size=1))
def test_keys_from_the_first_line_give_what_keys_from_all_would(save, monkeypatch, rows):
    path = save("a.jsonl", lines(*({"text": 'a": :', **others} for others in rows)))
    found = []
    for first in (1, None):
        monkeypatch.setattr(json_lines, "_LINES_FOR_KEYS", first)
        frame = load(path).frame
        found.append({c.name: c.to_list() for c in frame if c.null_count() < len(c)})
    assert _without_nulls(found[0]) == _without_nulls(found[1])


def _without_nulls(value):
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def test_a_damaged_byte_is_replaced_and_named(save):
    found = load(save("a.jsonl", '{"text": "Très bon café"}\n'.encode() + b'{"text": "a\xc3"}'))
    assert found.texts == ["Très bon café", "a\ufffd"]
    assert "a.jsonl line 2" in found.notes
