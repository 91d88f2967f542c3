"""Suggesting a query's spelling from the collection's own words."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import polars as pl

from textscape.search.index import Index
from textscape.search.query import plain_parts
from textscape.text.characters import fold, is_unspaced
from textscape.text.language import stem, stop_words_of
from textscape.text.tokens import locate

_SHORTEST = 3
# From this length on, a word may be two slips away.
_LONG = 6
_MOST_CORRECTIONS = 10


class Speller:
    def __init__(self, indexes: Sequence[Index], language: str) -> None:
        self._indexes, self._language = indexes, language

    def suggest(self, query: str, columns: Collection[str]) -> str | None:
        """The query with each unknown word replaced by the nearest known one, if any is."""
        unknown = [
            (first + start, first + end, word)
            for first, last in plain_parts(query, columns)
            for form, start, end in locate(query[first:last])
            if query[first + end : last] != "*" and self._is_unknown(word := fold(form))
        ]
        suggested = query
        for start, end, word in reversed(unknown[:_MOST_CORRECTIONS]):
            if nearest := self._nearest(word):
                suggested = suggested[:start] + nearest + suggested[end:]
        return suggested if suggested != query else None

    def _is_unknown(self, word: str) -> bool:
        if len(word) < _SHORTEST or is_unspaced(word) or re.search(r"\d", word):
            return False
        term = stem([word], self._language)[0]
        known = any(index.terms.find(term) >= 0 for index in self._indexes)
        return not known and word not in stop_words_of(self._language)

    def _nearest(self, word: str) -> str | None:
        """The fewest slips away, and then in the most documents. A swap is one slip."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cdist

        most = 2 if len(word) >= _LONG else 1
        length = pl.col("word").str.len_chars()
        near = self._words.filter(length.is_between(len(word) - most, len(word) + most))
        slips = cdist([word], near["word"].to_list(), scorer=OSA.distance, score_cutoff=most)[0]
        near = near.with_columns(slips=slips).filter(pl.col("slips") <= most)
        best = near.sort("slips", "documents", "word", descending=[False, True, False])
        return best["word"][0] if best.height else None

    @cached_property
    def _words(self) -> pl.DataFrame:
        """The words, and how many documents hold their terms."""
        parts = []
        for index in self._indexes:
            offsets, terms = index.postings.offsets, index.form_terms
            columns = {
                "word": index.words.series(),
                "documents": offsets[terms + 1] - offsets[terms],
            }
            parts.append(pl.DataFrame(columns).unique("word"))
        return pl.concat(parts).group_by("word").sum()
