from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull, Delaunay

import textscape
from tests.generated import SUBJECTS
from textscape.reports.bins import date_edges, number_edges
from textscape.reports.lasso import Lasso


@pytest.mark.parametrize("seed", range(5))
def test_a_lasso_agrees_with_a_triangulation(seed):
    rng = np.random.default_rng(seed)
    xy, corners = rng.normal(size=(2000, 2)).astype(np.float32), rng.normal(size=(9, 2))
    inside = Lasso(xy).inside(corners[ConvexHull(corners).vertices])
    np.testing.assert_array_equal(inside, Delaunay(corners).find_simplex(xy) >= 0)


def test_a_lasso_leaves_out_its_bay():
    shape = [0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3]
    assert Lasso(np.float32([[0.5, 2], [1.5, 2], [1.5, 0.5]])).inside(shape).tolist() == [1, 0, 1]


@given(st.lists(st.floats(-1e15, 1e15, width=64) | st.integers(0, 50), min_size=1))
def test_a_few_rising_edges_hold_every_number(numbers):
    values = np.array(numbers, np.float64)
    edges = number_edges(values, bool((values == values.round()).all()))
    assert edges[0] <= values.min() <= values.max() < edges[-1]
    assert (np.diff(edges) > 0).all()
    assert len(edges) < 40


@given(st.lists(st.datetimes(datetime(1, 2, 1), datetime(9000, 1, 1)), min_size=1))
def test_calendar_edges_hold_every_date(moments):
    dates = pl.Series(moments)
    _, edges = date_edges(dates)
    assert edges[0] <= dates.dt.epoch("ms").min() <= dates.dt.epoch("ms").max() < edges[-1]
    assert len(edges) < 255


def test_months_start_on_their_first_day():
    unit, edges = date_edges(pl.Series([datetime(2010, 1, 15), datetime(2020, 3, 2)]))
    assert unit == "month"
    assert {datetime.fromtimestamp(edge / 1000, UTC).day for edge in edges} == {1}


def test_every_type_of_column_is_counted_or_passed_over(typed):
    everything = typed.matches(None)
    totals = {facet.column: facet.count(everything).sum() for facet in typed.facets()}
    assert totals == {
        "date": 2, "seen": 1, "stars": 2, "score": 2, "price": 2, "open": 3, "Home Town": 3,
        "kind": 3, "tags": 4, "sizes": 4, "Stars": 3,
    }  # fmt: skip
    assert typed.facet("tags").select(["red", "Blue"]).tolist() == [True, False, False]
    assert typed.facet("tags").select([""]).tolist() == [False, True, True]
    assert typed.facet("stars").select([1, 5]).tolist() == [True, False, False]


def test_a_description_finds_the_subject_with_true_shares(news):
    found, table = news.describe(where="label:space"), news.table()
    assert found.documents == found.sampled == 100
    assert len(found.phrases) > 5
    for phrase in found.phrases:
        assert phrase.text in SUBJECTS["space"]
        assert phrase.inside == pytest.approx(news.matches(f'"{phrase.text}"').sum() / 100)
        assert phrase.outside == 0
    assert table["label"].gather(found.typical).to_list() == ["space"] * 5
    assert news.describe(where="qqqzzz").phrases == []


def test_every_awkward_case_can_be_counted_described_and_exported(cases, tmp_path):
    for name in ("one-document", "only-stop-words", "missing-text", "nul-and-surrogate", "scripts"):
        collection = textscape.build(cases / f"{name}.jsonl", tmp_path / name)
        assert collection.describe().documents == len(collection)
        assert collection.describe(within=np.arange(len(collection)) == 0).documents == 1
        assert all(facet.shades().shape == (len(collection),) for facet in collection.facets())
        for file in ("out.html", "out.xlsx"):
            assert collection.export(tmp_path / file) == len(collection)


def test_a_column_in_which_nothing_repeats_is_no_facet(build):
    rows = [
        {"text": "oak", "url": f"page{n}" if n < 8 else None, "kind": "ab"[n % 2]}
        for n in range(30)
    ]
    assert [facet.column for facet in build(rows, text="text", id="none").facets()] == ["kind"]


def test_a_snippet_does_not_repeat_the_title(build):
    rows = [
        {"title": "Oak trees", "text": text} for text in ("# Oak trees\n\nAn oak.", "Oak trees\n")
    ]
    headed, bare = build(rows).documents([0, 1], "oak")
    assert (headed.snippet, headed.snippet_marks, bare.snippet) == (
        "An oak.",
        ((3, 6),),
        "Oak trees",
    )
