"""The bounded sample that the model is fitted on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.numerics.arrays import Offsets, offsets_of
from textscape.search.index import Index
from textscape.text.tokens import Tokens
from textscape.text.vocabulary import places_in

MOST_DOCUMENTS = 50_000
MOST_TOKENS = 12_000_000
# However long the documents are, take at least so many. They are then cut to fit.
_FEWEST_DOCUMENTS = 2000


class Sample(NamedTuple):
    tokens: Tokens
    # The `form`, `word` and `term` of each id in the tokens, in order of form.
    vocabulary: pl.DataFrame
    # The documents drawn, rising.
    rows: Offsets


def draw_sample(indexes: Sequence[Index], rng: np.random.Generator) -> Sample:
    """Random documents with text, in input order. How they were cut into segments has no effect."""
    lengths = np.concatenate([np.diff(index.tokens.offsets) for index in indexes])
    rows = np.flatnonzero(np.concatenate([index.has_text for index in indexes]))
    rows = rng.permutation(rows)[:MOST_DOCUMENTS]
    fitting = np.searchsorted(np.cumsum(lengths[rows]), MOST_TOKENS, side="right")
    rows = np.sort(rows[: max(fitting, _FEWEST_DOCUMENTS)])
    longest = length_limit(lengths[rows], MOST_TOKENS)

    starts = offsets_of(np.array([index.size for index in indexes]))
    parts, vocabularies = [], []
    for index, start, own in zip(indexes, starts, _split(rows, starts), strict=False):
        tokens = index.tokens.take(own - start, longest)
        used = np.zeros(index.forms.size, np.bool_)
        used[tokens.ids] = True
        parts.append(tokens._replace(ids=(np.cumsum(used, dtype=np.int32) - 1).take(tokens.ids)))
        vocabularies.append(index.vocabulary().filter(used))

    vocabulary = pl.concat(vocabularies).unique("form").sort("form")
    ids = [
        places_in(vocabulary["form"], own["form"]).take(part.ids)
        for part, own in zip(parts, vocabularies, strict=True)
    ]
    joints = np.concatenate([part.joints for part in parts])
    offsets = offsets_of(np.minimum(lengths[rows], longest))
    return Sample(Tokens(np.concatenate(ids), joints, offsets), vocabulary, rows)


def length_limit(lengths: Offsets, total: int) -> int:
    """The most tokens that each document can keep if together they may have only `total`."""
    ordered = np.sort(lengths)
    allowed = (total - offsets_of(ordered)[:-1]) // np.arange(len(ordered), 0, -1)
    over = np.flatnonzero(ordered > allowed)
    return int(allowed[over[0]]) if len(over) else total


def _split(rows: Offsets, starts: Offsets) -> list[Offsets]:
    return np.split(rows, np.searchsorted(rows, starts[1:-1]))
