"""A word's neighbours among a collection's words."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from textscape.errors import TextscapeError, check_count
from textscape.numerics.arrays import Bools, unit_rows
from textscape.reports.contents import Contents
from textscape.sources.word_vectors import read_word_vectors
from textscape.text.characters import fold
from textscape.text.language import stem
from textscape.text.vocabulary import places_in, words_of

# A vector that was learned from fewer uses mostly says which documents those were.
_FEWEST_USES = 10


@dataclass(frozen=True)
class Neighbour:
    # As it is most often spelled.
    word: str
    similarity: float
    uses: int


def neighbours_of(
    contents: Contents, word: str, k: int, selected: Bools, file: Path | None, encoder: str | None
) -> list[Neighbour]:
    """By the collection's own vectors, which are of stems, or by those of a file or an encoder."""
    check_count(k)
    if len(folded := words_of(word)) != 1:
        raise TextscapeError(f'Give one word, not "{word}".')
    if file and encoder:
        raise TextscapeError("Word vectors come from --vectors or --encoder. Give only one.")
    used = _used(contents, selected, "word" if file or encoder else "term")
    if file or encoder:
        used = used.filter(pl.col("key") != folded[0])
        words = [*folded, *used["key"]]
        vectors = unit_rows(
            read_word_vectors(file, words, fold) if file else _encoded(encoder, words)
        )
        own, vectors = vectors[0], vectors[1:]
    else:
        [term] = stem(folded, contents.manifest.language)
        known = np.pad(contents.model.embedding.words, ((0, 1), (0, 0)))
        used = used.filter(pl.col("key") != term)
        if (common := used.filter(pl.col("uses") >= _FEWEST_USES)).height >= 100 * k:
            used = common
        own = known[contents.model.terms.find(term)]
        vectors = known[places_in(contents.model.terms.series(), used["key"])]
    if not own.any():
        why = f"{file} lacks it" if file else "it is a stop word, or under two documents hold it"
        raise TextscapeError(f'"{word}" has no vector: {why}. Try another word.')
    near = used.select("form", pl.Series("cosine", vectors @ own).cast(float).round(4), "uses")
    near = near.filter(pl.col("cosine") > 0).sort("cosine", "form", descending=[True, False])
    return [Neighbour(*row) for row in near.head(k).iter_rows()]


def _encoded(encoder: str | None, words: list[str]) -> np.ndarray:
    from textscape.building.encoder import Encoder

    return Encoder(str(encoder)).documents(words)


def _used(contents: Contents, selected: Bools, key: str) -> pl.DataFrame:
    """Each `key` in the selected documents, with its commonest `form` and its `uses`."""
    parts = []
    for index, start in zip(contents.indexes, contents.starts, strict=False):
        kept = np.repeat(selected[start : start + index.size], np.diff(index.tokens.offsets))
        uses = np.bincount(index.tokens.ids[kept], minlength=index.forms.size)
        parts.append(index.vocabulary().with_columns(uses=uses).filter(uses > 0))
    forms = pl.concat(parts).group_by("form", key=key).agg(pl.col("uses").sum())
    forms = forms.sort("uses", "form", descending=True)
    return forms.group_by("key", maintain_order=True).agg(pl.col("form").first(), pl.sum("uses"))
