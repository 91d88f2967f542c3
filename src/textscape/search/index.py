"""One segment's index: its tokens in order, and the documents that hold each term."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Ids, Offsets
from textscape.text.counts import count_terms
from textscape.text.language import stop_words_of
from textscape.text.strings import Strings, strings_of
from textscape.text.tokens import Tokens, tokenize
from textscape.text.vocabulary import numbered, vocabulary_of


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
    postings = count_terms(tokens, form_terms, len(terms)).transposed()
    stopped = vocabulary["word"].is_in(list(stop_words_of(language))).to_numpy()
    counted = np.flatnonzero(~stopped.take(tokens.ids))
    return Index(
        ids=strings_of(ids),
        has_text=(titles.str.contains(r"\S") | texts.str.contains(r"\S")).to_numpy(),
        tokens=tokens,
        title_lengths=np.diff(fields.offsets)[::2].astype(np.int32),
        lengths=np.diff(np.searchsorted(counted, tokens.offsets)).astype(np.int32),
        forms=strings_of(vocabulary["form"]),
        words=strings_of(vocabulary["word"]),
        form_terms=form_terms,
        terms=strings_of(terms),
        postings=Postings(
            postings.offsets, postings.columns, postings.values.clip(max=65535).astype(np.uint16)
        ),
    )
