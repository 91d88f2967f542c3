"""From the forms that were typed to words (folded) and terms (stemmed), and which of them count."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from textscape.numerics.arrays import Bools, Ids
from textscape.text.characters import UNSPACED_RANGES, fold
from textscape.text.language import FOREIGN_GRAMMAR, NONE, stem, stop_words_of
from textscape.text.tokens import locate

# Longer runs are encoded data or keys, in any language that has spaces.
_LONGEST_WORD = 40

# Bigrams cannot be looked up in a list of words. These characters are grammar wherever they stand.
_GRAMMAR_CHARACTERS = "[\u3041-\u309f的了是也就都而及或把被这這那我你他她它们們吗嗎呢吧]"


def vocabulary_of(forms: pl.Series, language: str) -> pl.DataFrame:
    """A row for each form, with its `word` and its `term`."""
    # For ASCII, folding is lower case, which Polars does to all at once.
    wide = (forms.str.len_bytes() != forms.str.len_chars()).arg_true()
    folded = pl.Series([fold(form) for form in forms.gather(wide).to_list()], dtype=pl.String)
    words = forms.str.to_lowercase().scatter(wide, folded)
    terms = (
        words if language == NONE else pl.Series(stem(words.to_list(), language), dtype=pl.String)
    )
    return pl.DataFrame({"form": forms, "word": words, "term": terms})


def words_of(text: str) -> list[str]:
    """The folded words of a short text, such as a query."""
    return [fold(form) for form, _, _ in locate(text)]


def numbered(terms: pl.Series) -> tuple[Ids, pl.Series]:
    """Each term's place among the distinct terms in sorted order (-1 for null), and those terms."""
    ids = terms.rank("dense").fill_null(0).to_numpy().astype(np.int32) - 1
    example = np.empty(ids.max(initial=-1) + 2, np.int64)
    example[ids] = np.arange(len(ids))
    return ids, terms.gather(example[:-1])


def places_in(known: pl.Series, terms: pl.Series) -> Ids:
    """Each term's place among the known, distinct terms, or -1."""
    places = pl.int_range(len(known), dtype=pl.Int32, eager=True)
    found = terms.replace_strict(known, places, default=-1, return_dtype=pl.Int32)
    return found.to_numpy(writable=True)


def is_content(vocabulary: pl.DataFrame, language: str, ignored: Iterable[str]) -> Bools:
    """Whether each form can say something about a subject.

    Stop words, bare numbers and single letters cannot. Nor can any form of an ignored word.
    """
    word = pl.col("word")
    ignored_terms = stem([part for text in ignored for part in words_of(text)], language)
    content = (
        word.str.contains(r"\p{L}")
        & word.str.contains(f"..|[{UNSPACED_RANGES}\uac00-\ud7af]")
        & (word.str.len_chars() <= _LONGEST_WORD)
        & ~word.str.contains(_GRAMMAR_CHARACTERS)
        & ~word.is_in(list(stop_words_of(language)))
        & ~pl.col("form").is_in(FOREIGN_GRAMMAR if language != NONE else ())
        & ~pl.col("term").is_in(ignored_terms)
    )
    return vocabulary.select(content).to_series().to_numpy(writable=True)
