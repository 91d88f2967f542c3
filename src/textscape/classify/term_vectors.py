"""A vector for each term of a matrix: learned from the texts, or from words that have one."""

from collections.abc import Callable

import numpy as np
import polars as pl

from textscape.classify.features import Corpus, Features
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats, unit_rows
from textscape.numerics.kmeans import sums_by
from textscape.numerics.sparse import Sparse
from textscape.text.vocabulary import places_in
from textscape.vectors.embedding import learn_embedding

# Gives a row for each of some distinct, folded words: zeros for a word that it does not know.
Lookup = Callable[[list[str]], Floats]

_MOST_DOCUMENTS = 50_000


def learned_vectors(counts: Sparse, rng: np.random.Generator) -> Floats:
    """Unit vectors as a build learns them, or zeros for a term that only one document holds."""
    if counts.height > _MOST_DOCUMENTS:
        counts = counts.take(np.sort(rng.permutation(counts.height)[:_MOST_DOCUMENTS]))
    shared = counts.column_sizes() > 1
    if not shared.any():
        return np.zeros((counts.width, 1), np.float32)
    found = learn_embedding(counts if shared.all() else counts.with_columns(shared), rng)[0].words
    vectors = np.zeros((counts.width, found.shape[1]), np.float32)
    vectors[shared] = found
    return vectors


def given_vectors(corpus: Corpus, features: Features, lookup: Lookup) -> Floats:
    """Unit vectors from outside. A stem has the mean of its words'."""
    words = corpus.vocabulary.select("word", key=corpus.keys(features.unit))
    words = words.filter(pl.col("key").is_in(features.terms.implode())).unique().sort("word")
    columns = places_in(features.terms, words["key"])
    found = np.array(lookup(words["word"].to_list()), np.float32, ndmin=2)
    if len(found) != len(words) or not np.isfinite(found).all():
        raise TextscapeError(f"Expected a row of finite numbers for each of {len(words):,} words.")
    if not found.any():
        raise TextscapeError(
            "The word vectors hold none of the texts' words. Give vectors of the same language."
        )
    return unit_rows(sums_by(columns, unit_rows(found), len(features.terms)))
