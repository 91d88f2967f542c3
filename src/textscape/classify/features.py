"""From tokens to the matrices that classifiers read: of words, of stems and of pairs of stems."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.numerics.sparse import Sparse
from textscape.text.counts import count_terms
from textscape.text.language import NONE
from textscape.text.tokens import Tokens, tokenize
from textscape.text.vocabulary import is_content, numbered, places_in, vocabulary_of
from textscape.text.weighting import weighted

# "content" is the stems that can tell of a subject: no stop words, numbers or markup.
Unit = Literal["words", "stems", "content", "pairs"]


@dataclass(frozen=True)
class Corpus:
    """Texts that have been read once."""

    tokens: Tokens
    # The `form`, `word` and `term` of each id in the tokens.
    vocabulary: pl.DataFrame
    language: str
    # Folded words that are never features.
    stop_words: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        return len(self.tokens.offsets) - 1

    @cached_property
    def stems(self) -> tuple[Ids, pl.Series]:
        """Each form's place among the sorted stems (or -1), and those."""
        return numbered(self.keys("stems"))

    def keys(self, unit: Unit) -> pl.Series:
        """By form, the term that it counts as, or null."""
        keys = self.vocabulary["word" if unit == "words" else "term"]
        dropped = self.vocabulary["word"].is_in(list(self.stop_words)).to_numpy()
        if unit == "content":
            dropped = dropped | ~self._content
        return keys.clone().scatter(np.flatnonzero(dropped), None) if dropped.any() else keys

    @cached_property
    def _content(self) -> Bools:
        return is_content(self.vocabulary, self.language, ())


class Reader(NamedTuple):
    """How texts are read, alike in training and in predicting."""

    language: str
    # Without this, each word is its own stem.
    stemmed: bool
    # Each of these, in any case, is one word, joined by underscores.
    phrases: tuple[str, ...]
    stop_words: frozenset[str]

    def read(self, texts: pl.Series) -> Corpus:
        tokens, forms = tokenize(with_phrases(texts, self.phrases))
        vocabulary = vocabulary_of(forms, self.language if self.stemmed else NONE)
        return Corpus(tokens, vocabulary, self.language, self.stop_words)


def with_phrases(texts: pl.Series, phrases: Iterable[str]) -> pl.Series:
    for words in filter(None, (phrase.lower().split() for phrase in phrases)):
        pattern = r"(?i)\b" + r"\s+".join(map(re.escape, words)) + r"\b"
        texts = texts.str.replace_all(pattern, "_".join(words).replace("$", "$$"))
    return texts


@dataclass(frozen=True)
class Features:
    """The columns of one matrix."""

    unit: Unit
    # Sorted. For pairs, these are the stems that the pairs are made of.
    terms: pl.Series
    # For pairs, `first * len(terms) + second` of each column, rising. Otherwise empty.
    pairs: Offsets
    # Each column's inverse document frequency, or empty where terms are only counted.
    rarity: Floats

    def counts(self, corpus: Corpus) -> Sparse:
        columns = self.places(corpus)
        if self.unit != "pairs":
            markup = self.unit != "content"
            return count_terms(corpus.tokens, columns, len(self.terms), markup=markup)
        codes = pl.Series(_pair_codes(corpus.tokens, columns, len(self.terms)))
        return _count_ids(corpus.tokens, places_in(pl.Series(self.pairs), codes), len(self.pairs))

    def weighted(self, counts: Sparse) -> csr_matrix:
        return as_scipy(weighted(counts, self.rarity) if len(self.rarity) else counts)

    def places(self, corpus: Corpus) -> Ids:
        """Each form's place among the terms, or -1."""
        return places_in(self.terms, corpus.keys(self.unit))

    def terms_of(self, columns: Ids) -> Sequence[Ids | Offsets]:
        """The places of the columns' terms: one array, or two for pairs."""
        return np.divmod(self.pairs[columns], len(self.terms)) if len(self.pairs) else [columns]


def find_features(
    corpus: Corpus, unit: Unit, *, fewest: int = 1, most: int | None = None
) -> tuple[Features, Sparse]:
    """The `most` commonest terms that `fewest` documents hold, unweighted, and their counts."""
    columns, terms = numbered(corpus.keys(unit)) if unit in ("words", "content") else corpus.stems
    pairs = np.empty(0, np.int64)
    if unit == "pairs":
        ids, pairs = _repeated(_pair_codes(corpus.tokens, columns, len(terms)))
        counts = _count_ids(corpus.tokens, ids, len(pairs))
    else:
        counts = count_terms(corpus.tokens, columns, len(terms), markup=unit != "content")
    if fewest > 1 or most is not None:
        documents = counts.column_sizes()
        kept = documents >= fewest
        if most is not None and np.count_nonzero(kept) > most:
            kept[np.argsort(-documents, kind="stable")[most:]] = False
        counts = counts if kept.all() else counts.with_columns(kept)
        terms, pairs = (terms, pairs[kept]) if unit == "pairs" else (terms.filter(kept), pairs)
    return Features(unit, terms, pairs, np.empty(0, np.float32)), counts


def no_words() -> TextscapeError:
    return TextscapeError("The texts hold no words to learn from. Name their column with --text.")


def as_scipy(rows: Sparse) -> csr_matrix:
    return csr_matrix((rows.values, rows.columns, rows.offsets), (rows.height, rows.width))


def _pair_codes(tokens: Tokens, columns: Ids, width: int) -> Offsets:
    """By token, a number for it and the one before, or -1."""
    ids = columns.take(tokens.ids).astype(np.int64)
    codes = np.full(len(ids) + 1, -1, np.int64)
    codes[1:-1] = np.where((ids[:-1] | ids[1:]) >= 0, ids[:-1] * width + ids[1:], -1)
    codes[tokens.offsets] = -1
    return codes[:-1]


def _repeated(codes: Offsets) -> tuple[Ids, Offsets]:
    """Each code's place among the codes that occur more than once (or -1), and those."""
    ordered = np.sort(codes)
    again = ordered[1:][(ordered[1:] == ordered[:-1]) & (ordered[1:] >= 0)]
    repeated = again[np.diff(again, prepend=-1) > 0]
    return places_in(pl.Series(repeated), pl.Series(codes)), repeated


def _count_ids(tokens: Tokens, ids: Ids, width: int) -> Sparse:
    """Count `ids`, one for each token, in place of the tokens' own."""
    shifted = tokens._replace(ids=ids + np.int32(1))
    return count_terms(shifted, np.arange(-1, width, dtype=np.int32), width)
