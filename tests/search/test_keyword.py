import math
import random
import re

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textscape
from textscape.search.index import K1, B, index_documents
from textscape.search.keyword import Searcher
from textscape.search.query import parse
from textscape.search.snippets import SNIPPET_LENGTH, find_matches, marks_of, snippet_of

TEXTS = ["grain exports rose", "exports of grain", "organ music", "organic grain", "図書館", "the"]
queries = st.lists(
    st.sampled_from([*'+-*:"“ <>=.', "..", "date:", "id:", "cluster:", "goal", "2024", "\udcb2"])
    | st.text(max_size=3),
    max_size=8,
).map("".join)


def searcher_of(texts, size, title=""):
    parts = [pl.Series(texts[at : at + size]) for at in range(0, len(texts), size)]
    return Searcher(
        [index_documents(it, pl.Series([title] * len(it)), it, "english") for it in parts]
    )


def matches(searcher, query):
    allowed, scores = searcher.admitted(parse(query, "english"))
    return (allowed & (scores > 0)).nonzero()[0].tolist()


@pytest.mark.parametrize("segment", [7, 50])
def test_scores_are_those_of_a_plain_bm25(segment):
    rng, words = random.Random(0), ["oak", "ash", "elm", "yew", "fir"]
    documents = [rng.choices(words, [9, 5, 3, 1, 1], k=rng.randint(1, 12)) for _ in range(50)]
    mean = sum(map(len, documents)) / 50

    def score(document, word):
        held, count = sum(word in each for each in documents), document.count(word)
        rarity = math.log(1 + (50 - held + 0.5) / (held + 0.5))
        return rarity * count / (count + K1 * (1 - B + B * len(document) / mean))

    searcher = searcher_of(list(map(" ".join, documents)), segment)
    _, scores = searcher.admitted(parse("ash yew", "english"))
    expected = [score(each, "ash") + score(each, "yew") for each in documents]
    assert scores.tolist() == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("segment", [1, 10])
@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("EXPORTING music", [0, 1, 2]),
        ('"grain exports"', [0]),
        ("“exports of grain”", [1]),
        ("+grain rose", [0, 1, 3]),
        ('grain -"grain exports" -organic', [1]),
        ("orga*", [2, 3]),
        ("organ* -organi*", [2]),
        ("the music", [2]),
        ("the", [5]),
        ("書", [4]),
        ('"図書館"', [4]),
        ("note:music", [2]),
    ],
)
def test_operators_select_documents(segment, query, rows):
    assert matches(searcher_of(TEXTS, segment), query) == rows


@pytest.mark.parametrize("segment", [1, 10])
def test_a_prefix_matches_spellings_and_not_all_that_share_their_stem(segment):
    query = parse("runn*", "english")
    assert matches(searcher_of(["run", "running"], segment), "runn*") == [1]
    assert marks_of(find_matches("run running", query, "english")) == ((4, 11),)


def test_a_prefix_scores_as_one_word_would_in_place_of_all_that_fit_it():
    words, rng = ["run", "running", "runs", "runner", "runway", "oak"], random.Random(0)
    texts = [" ".join(rng.choices(words, k=rng.randint(1, 6))) for _ in range(40)]
    replaced = [re.sub(r"runn\w*", "elm", text) for text in texts]
    _, scores = searcher_of(texts, 15).admitted(parse("runn*", "english"))
    _, expected = searcher_of(replaced, 15).admitted(parse("elm", "english"))
    assert scores.tolist() == expected.tolist()


def test_a_phrase_does_not_run_from_the_title_into_the_text():
    searcher = searcher_of(["exports", "grain exports"], 9, title="grain")
    assert matches(searcher, '"grain exports"') == [1]


@given(query=queries)
def test_every_string_is_a_query_whose_hits_match_it(news, query):
    assert all(news.matches(query)[hit.row] for hit in news.search(query, 2))


def test_hits_come_best_first_and_within_the_selection(news):
    hits = news.search("wheat rocket", 500, where="label:space")
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert len(hits) == news.matches("+rocket label:space").sum() > 0
    assert news.search_many(["goal", "loan"], 3) == [news.search("goal", 3), news.search("loan", 3)]


@pytest.mark.parametrize("options", [{"k": 0}, {"mode": "psychic"}])
def test_a_bad_option_is_named(news, options):
    with pytest.raises(textscape.TextscapeError, match=r"-k must|psychic"):
        news.search("goal", **options)


@given(st.lists(st.sampled_from(["Cafés", "😀", "\n\n", "filler " * 20, "x" * 300, "é", "\0"])))
def test_a_snippet_is_one_short_line_whose_marks_are_the_matches(pieces):
    text = " ".join(pieces)
    matches = find_matches(text, parse("cafe", "english"), "english")
    snippet, marks = snippet_of(text, matches)
    assert [text[a:b] for a, b in marks_of(matches)] == ["Cafés"] * pieces.count("Cafés")
    assert {snippet[a:b] for a, b in marks} == {"Cafés"} & set(pieces)
    assert len(snippet) <= SNIPPET_LENGTH + len("…Cafés…")
    assert snippet.isprintable()


def test_a_snippet_shows_the_passage_with_the_most_different_words():
    text = "oak oak oak " + "filler " * 80 + "oak and ash " + "filler " * 80
    snippet, marks = snippet_of(text, find_matches(text, parse("oak ash", "english"), "english"))
    assert [snippet[a:b] for a, b in marks] == ["oak", "ash"]
    assert snippet.startswith("…filler")
    assert snippet.endswith("filler…")
