import pytest

from tests.generated import typed_frame

EXPECTED = {
    "id:b": "b",
    "-id:b": "ac",
    "river -id:b": "a",
    "date:2024": "b",
    "date:2024-02-29": "b",
    "date:<2024-02": "a",
    "date:2023-12..2024-02": "ab",
    "date:>2023": "b",
    "date:2024-02-30": "",
    "seen:2024-01-01": "a",
    "seen:<2024-01-01T12:00": "",
    "stars:5": "b",
    "stars:>-1": "ab",
    "stars:<999": "ab",
    "stars:..1.5": "a",
    "stars:many": "",
    "-stars:5": "ac",
    f"post:{2**60 + 1}": "b",
    "post:<0": "c",
    "score:0.1": "a",
    "score:>1": "b",
    "score:<nan": "",
    "price:1.1": "a",
    "price:>=2": "b",
    "open:TRUE": "a",
    '"home town":"new york"': "a",
    '"home town":orl\u00e9ans': "b",
    "kind:Y": "b",
    "tags:blue": "a",
    "sizes:>=2": "ab",
    "at:09:30:00": "a",
    "Stars:8": "b",
    "POST:-3": "c",
    "cluster:0": "abc",
    "cluster:999999": "",
}


@pytest.mark.parametrize(("query", "ids"), EXPECTED.items())
def test_a_filter_compares_as_its_column_does(typed, query, ids):
    assert "".join(hit.id for hit in typed.search(query)) == ids


@pytest.mark.parametrize("value", ["9" * 19, "9" * 40, "1e999", "nan", "9999", "0000", "\udcb2"])
def test_a_value_that_no_row_holds_matches_nothing_in_any_column(typed, value):
    assert [name for name in typed_frame().columns if typed.search(f'"{name}":{value}')] == []
