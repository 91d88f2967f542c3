"""The grammar of documents that are not in the collection's language, which must not name them."""

import numpy as np
import polars as pl

from textscape.numerics.arrays import Bools, Offsets, offsets_of, ranges
from textscape.text.language import NONE, stop_words_of
from textscape.text.tokens import Tokens

_LIKELY = ("english", "spanish", "french", "german", "portuguese", "italian", "dutch", "russian")
# In running text, at least this share of the words are stop words of its language.
_GRAMMAR_SHARE = 0.25
_FEWEST_WORDS = 3


def foreign_grammar(tokens: Tokens, words: pl.Series, language: str) -> Bools:
    """By token, whether it is a stop word of its own document's other language.

    "die" is grammar in a German document, and a subject in an English one.
    """

    def stopped(some: Tokens, language: str) -> tuple[Bools, Offsets]:
        found = words.is_in(list(stop_words_of(language))).to_numpy().take(some.ids)
        return found, np.diff(offsets_of(found)[some.offsets])

    flags, lengths = np.zeros(len(tokens.ids), np.bool_), np.diff(tokens.offsets)
    if language == NONE:
        return flags
    least = np.maximum(_GRAMMAR_SHARE * lengths, _FEWEST_WORDS)
    rows = np.flatnonzero(stopped(tokens, language)[1] < least)
    if not len(rows):
        return flags
    doubtful, most = tokens.take(rows, len(flags)), least[rows] - 1e-6
    chosen = np.zeros(len(doubtful.ids), np.bool_)
    for other in _LIKELY:
        found, counts = stopped(doubtful, other)
        chosen = np.where((counts > most).repeat(lengths[rows]), found, chosen)
        most = np.maximum(most, counts)
    flags[ranges(tokens.offsets[rows], lengths[rows])] = chosen
    return flags
