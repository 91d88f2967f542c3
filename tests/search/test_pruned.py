import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textscape.search.index import index_documents
from textscape.search.keyword import Searcher, best_rows
from textscape.search.lexicon import Lexicon
from textscape.search.pruned import Pruner
from textscape.search.query import parse

WORDS = [f"w{number}" for number in range(300)]
SIZE = 14_000


@pytest.fixture(scope="module")
def engines():
    """Large segments and one of a single document, with very different mean lengths."""
    rng, indexes = random.Random(0), []
    odds = [1 / (1 + rank) ** 1.5 for rank in range(len(WORDS))]
    for size, longest in [(9000, 6), (1, 9), (SIZE - 9001, 40)]:
        drawn = (rng.choices(WORDS, odds, k=rng.randint(0, longest)) for _ in range(size))
        texts = pl.Series(list(map(" ".join, drawn)))
        indexes.append(index_documents(texts, pl.Series([""] * size), texts, "english"))
    return Lexicon(indexes, "english"), Pruner(indexes), Searcher(indexes)


@given(
    queries=st.lists(
        st.lists(st.sampled_from([*WORDS[:9] * 20, *WORDS, "unknown"]), max_size=7).map(" ".join),
        min_size=1,
        max_size=4,
    ),
    k=st.sampled_from([1, 3, 10, 200]),
    share=st.sampled_from([None, 0.5, 0.002]),
)
def test_pruned_search_gives_exactly_the_exhaustive_top(engines, queries, k, share):
    lexicon, pruner, searcher = engines
    within = share and np.random.default_rng(k).random(SIZE) < share
    found = pruner.top(list(map(lexicon.records, queries)), k, within)
    for query, rows, scores in zip(queries, *found, strict=True):
        matched, expected = searcher.admitted(parse(query, "english"))
        best = best_rows(matched & (expected > 0) & (within if share else True), expected, k)
        assert rows.tolist() == [*best, *[-1] * (k - len(best))]
        assert scores[: len(best)].tolist() == expected[best].tolist()


def test_sums_that_would_overflow_start_again_from_zero(engines):
    lexicon, pruner, _ = engines
    rows, _ = pruner.top([lexicon.records("w20 w90"), lexicon.records("w90 w31")] * 1500, 5, None)
    assert (rows.reshape(-1, 2, 5) == rows[:2]).all()


def test_a_query_of_every_word_gives_the_exhaustive_top(engines):
    lexicon, pruner, searcher = engines
    query = " ".join(WORDS * 8)
    rows, _ = pruner.top([lexicon.records(query)], 10, None)
    _, scores = searcher.admitted(parse(query, "english"))
    assert rows[0].tolist() == best_rows(scores > 0, scores, 10).tolist()


@given(
    st.lists(
        st.sampled_from(
            [
                *'+-*:"“,_ ',
                " ",
                " ",
                "goal",
                "Goals",
                "rocket",
                "the",
                "label:",
                "é",
                "書",
                "\udcb2",
            ]
        )
        | st.text(max_size=2),
        max_size=8,
    ).map("".join)
)
def test_any_string_finds_the_same_by_the_pruned_path_as_by_the_explaining_one(news, query):
    expected = news.search(query, mode="keyword", explain=True)
    assert news.search(query, mode="keyword") == expected
    assert news.search_many(["loan", query], mode="keyword")[1] == expected


def test_a_batch_of_many_chunks_keeps_its_order(news):
    queries = ["goal", "+loan", "", "wheat rocket", "the"] * 60
    found = news.search_many(queries, 3, mode="keyword")
    assert found == [news.search(query, 3, mode="keyword") for query in queries]
    assert found[0][0].id == found[5][:1][0].id == news.search("goal", mode="keyword")[0].id
    assert news.search_many([], mode="keyword") == []
