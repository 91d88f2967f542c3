"""Keyword search over the segments: which documents match, and their BM25 scores."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import log

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Floats, Ids, Offsets, offsets_of, ranges
from textscape.numerics.kernel import kernel
from textscape.search.index import K1, B, Index
from textscape.search.query import Need, Pattern, Phrase, Query, parse
from textscape.text.characters import is_unspaced
from textscape.text.language import stop_words_of

_TELLING_WORDS = 25
# Documents of a segment, rising, and how often each holds a clause.
_Occurrences = tuple[NDArray[np.integer], NDArray[np.integer]]


class Searcher:
    """Answers by row, across segments. Document frequencies are those of the whole collection."""

    def __init__(self, indexes: Sequence[Index]) -> None:
        self.indexes = indexes
        self.starts = offsets_of(np.array([index.size for index in indexes]))
        self.size = int(self.starts[-1])

    def admitted(self, query: Query) -> tuple[Bools, Floats]:
        """Whether each row holds all that is required and nothing excluded, and its score."""
        # Summed in double precision, so that the order of the words cannot decide a tie.
        scores = np.zeros(self.size)
        matched = np.ones(self.size, np.bool_)
        for clause in query.clauses:
            rows, counts = self._occurrences(clause)
            if clause.need is Need.EXCLUDED:
                matched[rows] = False
                continue
            scores[rows] += rarity(self.size, len(rows)) * counts / (counts + self.saturation[rows])
            if clause.need is Need.REQUIRED:
                held = np.zeros_like(matched)
                held[rows] = True
                matched &= held
        return matched, scores.astype(np.float32)

    def like(self, row: int, language: str) -> Query:
        """A query of the document's most telling words, among those that others hold too."""
        segment = int(np.searchsorted(self.starts, row, side="right")) - 1
        index, document = self.indexes[segment], row - self.starts[segment]
        forms = index.tokens.ids[
            index.tokens.offsets[document] : index.tokens.offsets[document + 1]
        ]
        terms, firsts, counts = np.unique(
            index.form_terms[forms], return_index=True, return_counts=True
        )
        held = index.postings.offsets[terms + 1] - index.postings.offsets[terms]
        telling = np.log1p(counts) * np.log1p(index.size / held) * (held > 1)
        words = map(index.words.at, forms[firsts[np.argsort(-telling, kind="stable")]].tolist())
        content = (word for word in words if word not in stop_words_of(language))
        return parse(" ".join(islice(content, _TELLING_WORDS)), language)

    def fitting(self, segment: int, pattern: Pattern) -> Bools:
        """Whether each of a segment's forms fits the pattern."""
        words = self._words[segment].str
        if is_unspaced(pattern.stretch):
            return words.contains(pattern.stretch, literal=True).to_numpy()
        return words.starts_with(pattern.stretch).to_numpy()

    @cached_property
    def saturation(self) -> NDArray[np.float64]:
        """By row, the count at which a word earns half of what it can."""
        lengths = np.concatenate([index.lengths for index in self.indexes])
        return K1 * (1 - B + B * lengths / (lengths.mean() or 1))

    @cached_property
    def _words(self) -> list[pl.Series]:
        return [index.words.series() for index in self.indexes]

    def _occurrences(self, clause: Phrase | Pattern) -> tuple[Offsets, NDArray[np.float64]]:
        """The rows that hold the clause, rising, and how often each does."""
        rows, counts = [], []
        for segment, index in enumerate(self.indexes):
            documents, times = (
                _phrase_in(index, clause.terms)
                if isinstance(clause, Phrase)
                else _pattern_in(index, self.fitting(segment, clause))
            )
            rows.append(documents + self.starts[segment])
            counts.append(times)
        return np.concatenate(rows), np.concatenate(counts).astype(np.float64)


def rarity(size: int, held: float) -> float:
    """The inverse document frequency in Lucene's form, which is never negative."""
    return log(1 + (size - held + 0.5) / (held + 0.5))


def best_rows(matched: Bools, scores: Floats, count: int) -> Offsets:
    """The matched rows with the highest scores, best first. Earlier rows win ties."""
    rows = np.flatnonzero(matched)
    return rows[best_places(scores[rows], count)]


def best_places(scores: Floats, count: int) -> Offsets:
    """Where the highest scores stand, best first. Earlier places win ties."""
    bar = np.partition(scores, -count)[-count] if len(scores) > count > 0 else -np.inf
    places = np.flatnonzero(scores >= bar)
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _phrase_in(index: Index, terms: tuple[str, ...]) -> _Occurrences:
    ids = np.array([index.terms.find(term) for term in terms], np.int32)
    if ids.min() < 0:
        return ids[:0], ids[:0]
    offsets, documents, counts = index.postings
    rarest, *others = sorted(set(ids.tolist()), key=lambda id: offsets[id + 1] - offsets[id])
    entries = slice(offsets[rarest], offsets[rarest + 1])
    candidates = documents[entries]
    if len(ids) == 1:
        return candidates, counts[entries]
    for id in others[:1]:
        holds = np.zeros(index.size, np.bool_)
        holds[documents[offsets[id] : offsets[id + 1]]] = True
        candidates = candidates[holds[candidates]]
    times = _count(index, candidates, index.form_terms, ids)
    return candidates[times > 0], times[times > 0]


def _pattern_in(index: Index, fits: Bools) -> _Occurrences:
    fitting, mixed = np.zeros((2, index.terms.size), np.bool_)
    fitting[index.form_terms[fits]] = True
    # A term may also stand for words that do not fit: "organ" for "organic" and "organized".
    # Its postings then count too many, so the documents are read.
    mixed[index.form_terms[~fits]] = True
    times = _summed(index, fitting & ~mixed)
    read = np.flatnonzero(_summed(index, fitting & mixed)).astype(np.int32)
    times[read] = _count(index, read, fits.astype(np.int32), np.ones(1, np.int32))
    return np.flatnonzero(times), times[times > 0]


def _summed(index: Index, terms: Bools) -> Offsets:
    """By document, how often it holds any of the terms."""
    offsets, documents, counts = index.postings
    starts = offsets[:-1][terms]
    entries = ranges(starts, offsets[1:][terms] - starts)
    return np.bincount(documents[entries], counts[entries], index.size).astype(np.int64)


def _count(index: Index, documents: Ids, form_codes: Ids, phrase: Ids) -> Ids:
    """How often forms with the phrase's codes stand in a row in each document."""
    times = np.zeros(len(documents), np.int32)
    forms, _, offsets = index.tokens
    _count_phrase(forms, offsets, index.title_lengths, form_codes, phrase, documents, times)
    return times


@kernel
def _count_phrase(
    forms: Ids,
    offsets: Offsets,
    title_lengths: Ids,
    form_codes: Ids,
    phrase: Ids,
    documents: Ids,
    times: Ids,
) -> None:
    for place in range(len(documents)):
        document = documents[place]
        text_start = offsets[document] + title_lengths[document]
        for start in range(offsets[document], offsets[document + 1] - len(phrase) + 1):
            if form_codes[np.uint32(forms[np.uint64(start)])] != phrase[0]:
                continue
            same = 1
            while same < len(phrase) and form_codes[forms[start + same]] == phrase[same]:
                same += 1
            if same == len(phrase) and not start < text_start < start + same:
                times[place] += 1
