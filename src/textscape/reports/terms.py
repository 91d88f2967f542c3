"""The term matrix of any rows, with the model's terms as its columns, and how each is spelled."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from textscape.numerics.arrays import Bools, Ids, Offsets
from textscape.numerics.sparse import Sparse, stacked
from textscape.reports.contents import Contents
from textscape.text.counts import count_terms
from textscape.text.vocabulary import is_content, places_in


class Terms:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents

    def counts(self, rows: Offsets) -> Sparse:
        """How often each of the rows, which must rise, holds each term."""
        return stacked(list(self.counts_by_segment(rows)))

    def counts_by_segment(self, rows: Offsets) -> Iterator[Sparse]:
        """As `counts`, in pieces, so that memory does not grow with the collection."""
        starts, width = self.contents.starts, self.contents.model.terms.size
        pieces = np.split(rows, np.searchsorted(rows, starts[1:-1]))
        for at, index in enumerate(self.contents.indexes):
            tokens = index.tokens.take(pieces[at] - starts[at], len(index.tokens.ids))
            yield count_terms(tokens, self._columns[at], width, markup=False)

    def holders(self, column: int) -> Bools:
        """By row, whether a search for the term finds the document."""
        term, held = self.contents.model.terms.at(column), np.zeros(self.contents.size, np.bool_)
        for index, start in zip(self.contents.indexes, self.contents.starts, strict=False):
            if (place := index.terms.find(term)) >= 0:
                offsets, documents, _ = index.postings
                held[start + documents[offsets[place] : offsets[place + 1]]] = True
        return held

    def spelled(self, columns: Ids | Offsets) -> list[str]:
        """The commonest spelling of each term. A column of -1 stands for none, and is skipped."""
        return [self.spellings[column] for column in columns.tolist() if column >= 0]

    @cached_property
    def spellings(self) -> list[str]:
        """By column."""
        frames = [
            pl.DataFrame(
                {
                    "column": columns,
                    "form": index.forms.series(),
                    "uses": np.bincount(index.tokens.ids, minlength=len(columns)),
                }
            )
            for index, columns in zip(self.contents.indexes, self._columns, strict=True)
        ]
        commonest = (
            pl.concat(frames)
            .filter(pl.col("column") >= 0)
            .group_by("column", "form")
            .sum()
            .sort("uses", "form", descending=True)
            .unique("column", keep="first")
        )
        terms = self.contents.model.terms.series()
        return terms.scatter(commonest["column"], commonest["form"]).to_list()

    @cached_property
    def _columns(self) -> list[Ids]:
        """For each segment, the column of each form, or -1."""
        manifest, terms = self.contents.manifest, self.contents.model.terms.series()
        return [
            np.where(
                is_content(index.vocabulary(), manifest.language, manifest.ignored),
                places_in(terms, index.terms.series())[index.form_terms],
                np.int32(-1),
            )
            for index in self.contents.indexes
        ]


def some_of(rows: Offsets, most: int) -> Offsets:
    """A fair sample of the rows, rising. It is the same every time."""
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def with_vectors(contents: Contents) -> Bools:
    """By row, whether the model knows anything of the document."""
    return np.concatenate([segment.scales > 0 for segment in contents.vectors.segments])
