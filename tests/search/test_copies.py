import itertools
import json
import random

import numpy as np
import polars as pl
import pytest

import textscape
from textscape.building import pipeline
from textscape.search.copies import Copies
from textscape.search.index import index_documents


def jaccard(one, other):
    one, other = ({*zip(it, it[1:], it[2:], strict=False)} for it in (one.split(), other.split()))
    return len(one & other) / len(one | other)


def test_groups_are_those_of_comparing_every_pair_across_segments(build, monkeypatch):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", 50)
    rng, words = random.Random(0), [f"w{number}" for number in range(2000)]
    originals = [rng.choices(words, k=100) for _ in range(60)]
    edited = [list(original) for original in originals]
    for number, text in enumerate(edited):
        for place in rng.sample(range(100), number % 8):
            text[place] = "changed"
    texts = list(map(" ".join, originals + edited))
    expected = {
        (a, b): similarity
        for a, b in itertools.combinations(range(120), 2)
        if (similarity := jaccard(texts[a], texts[b])) >= 0.8
    }
    collection = build(texts)
    groups = collection.duplicates()
    assert 20 < len(expected) < 50
    assert {tuple(map(collection.row_of, it)): it.similarity for it in groups} == expected


def test_the_copies_of_many_rows_are_those_of_comparing_every_sketch():
    rng, words = random.Random(0), [f"w{number}" for number in range(2000)]
    originals = [rng.choices(words, k=150) for _ in range(10)]
    edited = (["x" if rng.random() < 0.01 else word for word in it] for it in originals * 12)
    texts = pl.Series([*map(" ".join, edited), "", ""])
    parts = [texts[:50], texts[50:]]
    indexes = [index_documents(it, it.str.head(0), it, "english") for it in parts]
    sketches, among = np.vstack([it.sketches for it in indexes]), np.arange(122) % 7 > 0
    rows = np.arange(122)[~among]
    expected = [
        np.flatnonzero(among & ((sketches == sketches[row]).sum(axis=1) >= 58)).tolist()
        for row in rows
    ]
    assert 20 < sum(map(len, expected)) < 150
    assert [found.tolist() for found in Copies(indexes).of(rows, among)] == expected


def test_a_hundred_copies_are_one_group_and_one_hit(build, cases, cli):
    collection = build(cases / "all-the-same.jsonl")
    (group,) = json.loads(cli("duplicates", collection.path, "--json").out)
    query = collection.documents([0])[0].text
    for mode in ("keyword", "hybrid"):
        (hit,) = collection.search(query, mode=mode)
        assert [hit.id, *hit.copies] == group
        assert len(collection.search(query, 200, mode=mode, fold=False)) == len(group) == 100


@pytest.mark.parametrize("mode", ["keyword", "hybrid"])
@pytest.mark.parametrize("copies", [5, 1200])
def test_folding_still_fills_the_top(build, mode, copies):
    collection = build(["Oak, oak tree."] * copies + ["an oak in a field", "the oak by the road"])
    assert len(collection.search("oak", 3, mode=mode)) == 3
    assert collection.search_many(["oak"], 3, mode=mode) == [collection.search("oak", 3, mode=mode)]


def test_documents_without_words_are_no_copies_of_each_other(build):
    collection = build(["", "", "?", "one text", "ONE text!", "another"])
    assert [list(map(collection.row_of, it)) for it in collection.duplicates()] == [[3, 4]]
    assert collection.duplicates(where="another") == []
    assert len(collection.search("-text")) == 4
    with pytest.raises(textscape.TextscapeError, match="--similarity"):
        collection.duplicates(80)
