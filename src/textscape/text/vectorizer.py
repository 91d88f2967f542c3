"""The tokeniser as a scikit-learn transformer."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from textscape.errors import TextscapeError
from textscape.numerics.sparse import Sparse
from textscape.text.counts import count_terms
from textscape.text.language import NONE, language_named, stop_words_of
from textscape.text.tokens import Tokens, texts_of, tokenize
from textscape.text.vocabulary import numbered, places_in, vocabulary_of, words_of
from textscape.text.weighting import rarity_of, weighted


class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Raw strings in, a sparse float32 term matrix out, with terms in sorted order.

    By default it counts every folded word, as CountVectorizer does.

    `stem` and `stop_words` each take a language's name, and `stop_words` also a list of words.
    `min_df` drops terms that fewer documents hold. `weighting="tfidf"` gives what TfidfVectorizer
    does with `sublinear_tf=True`.
    """

    def __init__(
        self,
        *,
        stem: str | None = None,
        stop_words: str | Iterable[str] | None = None,
        min_df: int = 1,
        weighting: Literal["counts", "tfidf"] = "counts",
    ) -> None:
        self.stem = stem
        self.stop_words = stop_words
        self.min_df = min_df
        self.weighting = weighting

    def fit(self, texts: Iterable[str | None], y: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str | None], y: object = None) -> csr_matrix:
        if self.weighting not in ("counts", "tfidf"):
            raise TextscapeError(f'weighting must be "counts" or "tfidf", not {self.weighting!r}.')
        if not isinstance(self.min_df, int | np.integer):
            raise TextscapeError(f"min_df must be a number of documents, not {self.min_df!r}.")
        tokens, form_terms = self._read(texts)
        columns, terms = numbered(form_terms)
        counts = count_terms(tokens, columns, len(terms))
        if self.min_df > 1:
            common = counts.column_sizes() >= self.min_df
            counts, terms = counts.with_columns(common), terms.filter(common)
        if not len(terms):
            raise TextscapeError("The texts hold no terms. Try fewer stop words or a lower min_df.")
        self.terms_ = terms
        self.__dict__.pop("vocabulary_", None)
        if self.weighting == "tfidf":
            self.idf_ = rarity_of(counts)
        return self._matrix(counts)

    def transform(self, texts: Iterable[str | None]) -> csr_matrix:
        check_is_fitted(self)
        tokens, form_terms = self._read(texts)
        columns = places_in(self.terms_, form_terms)
        return self._matrix(count_terms(tokens, columns, len(self.terms_)))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return self.terms_.to_numpy()

    @cached_property
    def vocabulary_(self) -> dict[str, int]:
        """Each term's column."""
        return {term: column for column, term in enumerate(self.terms_)}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _read(self, texts: Iterable[str | None]) -> tuple[Tokens, pl.Series]:
        """The tokens, and each form's term, which is null for a stop word."""
        tokens, forms = tokenize(texts_of(texts), flag_markup=False)
        vocabulary = vocabulary_of(forms, language_named(self.stem or NONE))
        if isinstance(self.stop_words, str):
            stopped = list(stop_words_of(language_named(self.stop_words)))
        else:
            stopped = words_of(" ".join(() if self.stop_words is None else self.stop_words))
        terms = pl.when(~pl.col("word").is_in(stopped)).then("term") if stopped else "term"
        return tokens, vocabulary.select(terms).to_series()

    def _matrix(self, counts: Sparse) -> csr_matrix:
        rows = weighted(counts, self.idf_) if self.weighting == "tfidf" else counts
        return csr_matrix((rows.values, rows.columns, rows.offsets), (rows.height, rows.width))
