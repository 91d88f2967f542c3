"""One segment's index: its tokens in order, and the documents that hold each term."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Bytes, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.sketches import sketches_of
from textscape.text.counts import count_terms
from textscape.text.language import stop_words_of
from textscape.text.strings import Strings, strings_of
from textscape.text.tokens import Tokens, tokenize
from textscape.text.vocabulary import numbered, vocabulary_of

# BM25: how fast repeats of a word stop counting, and how much a document's length discounts them.
K1, B = 1.5, 0.75
IMPACTS = 256


class Postings(NamedTuple):
    """Term t occurs in `documents[offsets[t]:offsets[t + 1]]`, rising, so many times each."""

    offsets: Offsets
    documents: Ids
    counts: NDArray[np.uint16]


class Index(NamedTuple):
    """Ids of forms, terms and documents all belong to the segment."""

    ids: Strings
    has_text: Bools
    # Each document's tokens are those of its title, then those of its text. This is where
    # positions are kept: a phrase is checked by reading the tokens of the candidates.
    tokens: Tokens
    title_lengths: Ids
    # Tokens other than stop words, for BM25.
    lengths: Ids
    # By form.
    forms: Strings
    words: Strings
    form_terms: Ids
    # Sorted.
    terms: Strings
    postings: Postings
    # By posting, what BM25 gives it at a rarity of 1 and this segment's mean length, in so many
    # IMPACTS, rounded down. By term, the highest. Search skips what cannot reach the top by these.
    impacts: Bytes
    peaks: Bytes
    total_length: int
    # By document, for telling copies.
    sketches: Bytes

    @property
    def size(self) -> int:
        return len(self.lengths)

    def vocabulary(self) -> pl.DataFrame:
        """The `form`, `word` and `term` of each form."""
        terms = self.terms.series().gather(self.form_terms)
        return pl.DataFrame(
            {"form": self.forms.series(), "word": self.words.series(), "term": terms}
        )


def index_documents(ids: pl.Series, titles: pl.Series, texts: pl.Series, language: str) -> Index:
    """Read the documents once, into everything that search and the model need of them."""
    count = len(ids)
    in_turn = np.arange(2 * count).reshape(2, count).T.ravel()
    fields, forms = tokenize(pl.concat([titles, texts]).gather(in_turn))
    tokens = fields._replace(offsets=fields.offsets[::2].copy())

    vocabulary = vocabulary_of(forms, language)
    form_terms, terms = numbered(vocabulary["term"])
    counts = count_terms(tokens, form_terms, len(terms))
    stopped = vocabulary["word"].is_in(list(stop_words_of(language))).to_numpy(writable=True)
    lengths, offsets = np.empty(count, np.int32), np.zeros(len(terms) + 1, np.int64)
    _measure(tokens.ids, tokens.offsets, stopped, lengths, counts.columns, offsets)
    entries, words = len(counts.columns), strings_of(vocabulary["word"])
    postings = Postings(offsets, np.empty(entries, np.int32), np.empty(entries, np.uint16))
    impacts, peaks = np.empty(entries, np.uint8), np.zeros(len(terms), np.uint8)
    saturation = (K1 * (1 - B + B * lengths / (lengths.mean() or 1))).astype(np.float32)
    _invert(*counts[:3], saturation, offsets.copy(), *postings[1:], impacts, peaks)
    return Index(
        ids=strings_of(ids),
        has_text=(titles.str.contains(r"\S") | texts.str.contains(r"\S")).to_numpy(),
        tokens=tokens,
        title_lengths=np.diff(fields.offsets)[::2].astype(np.int32),
        lengths=lengths,
        forms=strings_of(vocabulary["form"]),
        words=words,
        form_terms=form_terms,
        terms=strings_of(terms),
        postings=postings,
        impacts=impacts,
        peaks=peaks,
        total_length=int(lengths.sum()),
        sketches=sketches_of(tokens, words),
    )


@kernel
def _measure(
    forms: Ids, bounds: Offsets, stopped: Bools, lengths: Ids, terms: Ids, offsets: Offsets
) -> None:
    """Each document's length, and where each term's postings will start."""
    for document in range(len(lengths)):
        length = bounds[document + 1] - bounds[document]
        for token in range(bounds[document], bounds[document + 1]):
            length -= stopped[np.uint32(forms[np.uint64(token)])]
        lengths[document] = length
    for entry in range(len(terms)):
        offsets[np.uint32(terms[entry] + 1)] += 1
    for term in range(1, len(offsets)):
        offsets[term] += offsets[term - 1]


@kernel
def _invert(
    bounds: Offsets, terms: Ids, times: Floats, saturation: Floats, free: Offsets,
    documents: Ids, counts: NDArray[np.uint16], impacts: Bytes, peaks: Bytes,
) -> None:  # fmt: skip
    for document in range(len(saturation)):
        for entry in range(bounds[document], bounds[document + 1]):
            term, count = np.uint32(terms[entry]), min(times[entry], 65535.0)
            impact = np.uint8(IMPACTS * count / (count + saturation[document]))
            place = np.uint64(free[term])
            documents[place], counts[place], impacts[place] = document, count, impact
            free[term] += 1
            peaks[term] = max(peaks[term], impact)
