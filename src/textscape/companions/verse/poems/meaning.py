"""What lines are about, by word vectors that are learned from the posts themselves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.numerics.arrays import Floats
from textscape.numerics.parallel import cores
from textscape.numerics.sparse import Sparse
from textscape.text.counts import count_terms
from textscape.text.tokens import tokenize
from textscape.text.vocabulary import is_content, numbered, places_in, vocabulary_of
from textscape.vectors.embedding import Embedding, learn_embedding

SAMPLE = 30_000
LONGEST_TEXT = 1000  # characters of each post in the sample
_MOST_TERMS = 30_000


class Meaning(NamedTuple):
    terms: pl.Series
    # None if the posts have no word with a meaning.
    embedding: Embedding | None

    def vectors(self, texts: pl.Series) -> Floats:
        """A unit vector for each text, or zeros if it has no known word."""
        if self.embedding is None:
            return np.zeros((len(texts), 1), np.float32)
        counts, _ = _counts(texts, self.terms)
        with cores():
            return self.embedding.embed(counts) * (np.diff(counts.offsets) > 0)[:, None]

    def relevance(self, texts: pl.Series, vectors: Floats, subjects: Sequence[str]) -> Floats:
        """By text and subject: their cosine, and a half more if the text uses one of its words."""
        found = np.zeros((len(texts), max(len(subjects), 1)), np.float32)
        for at, subject in enumerate(subjects):
            about = self.vectors(pl.Series([subject]))[0]
            found[:, at] = (vectors * about).sum(axis=1) + 0.5 * mentions(texts, subject)
        return found


def learn_meaning(texts: pl.Series) -> Meaning:
    counts, terms = _counts(texts)
    kept = np.zeros(len(terms), np.bool_)
    kept[np.argsort(-counts.column_sizes(), kind="stable")[:_MOST_TERMS]] = True
    if not len(counts.values):
        return Meaning(terms, None)
    with cores():
        embedding, _ = learn_embedding(counts.with_columns(kept), np.random.default_rng(0))
    return Meaning(terms.filter(kept), embedding)


def mentions(texts: pl.Series, subject: str) -> Floats:
    """By text, 1 if it has some form of one of the subject's words."""
    counts, _ = _counts(texts, _counts(pl.Series([subject]))[1])
    return (np.diff(counts.offsets) > 0).astype(np.float32)


def _counts(texts: pl.Series, known: pl.Series | None = None) -> tuple[Sparse, pl.Series]:
    tokens, forms = tokenize(texts)
    vocabulary = vocabulary_of(forms, "english")
    content = is_content(vocabulary, "english", ())
    terms = numbered(vocabulary["term"].filter(content))[1] if known is None else known
    columns = np.where(content, places_in(terms, vocabulary["term"]), -1).astype(np.int32)
    return count_terms(tokens, columns, len(terms), markup=False), terms
