"""Choosing documents by their columns and places, and saying what they have in common."""

from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from textscape.collection.searching import Searching
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.description import Description, describe
from textscape.reports.facets import Facet, facets_of
from textscape.reports.lasso import Lasso
from textscape.reports.listing import Listed, count_copies
from textscape.results import Mode

# Every document is somewhat near a meaning, so a selection takes a fiftieth, within these bounds.
_FEWEST_NEAR, _MOST_NEAR = 20, 500


class Selecting(Searching):
    def describe(
        self, *, where: str | None = None, selection: str | None = None, within: Bools | None = None
    ) -> Description:
        """The phrases and the documents that best set the selected documents apart."""
        return describe(self._contents, self._narrowed(where, selection, within))

    def facets(self) -> list[Facet]:
        """The category, list, number and date columns, which count and select documents."""
        return list(self._facets.values())

    def facet(self, column: str) -> Facet:
        if column not in self._facets:
            known = ", ".join(self._facets) or "none"
            raise TextscapeError(f'There is no facet "{column}". The facets are: {known}.')
        return self._facets[column]

    def near(self, query: str, mode: Mode = "meaning") -> Bools:
        """By row, whether the document is among a query's nearest or, in hybrid, matches it."""
        if not self._finder.parse(query).wanted():
            return self.matches(query)
        near = self.matches(query).copy() if mode != "meaning" else np.zeros(len(self), np.bool_)
        count = min(max(len(self) // 50, _FEWEST_NEAR), _MOST_NEAR)
        near[self.rank(query, count, mode=mode)] = True
        return near

    def listing(
        self, query: str, start: int, stop: int, *, within: Bools, mode: Mode = "hybrid"
    ) -> list[Listed]:
        """Some places of a selection's list: as `search` ranks and folds it, or else a tour."""
        parsed = self._finder.parse(query)
        if not parsed.wanted():
            rows = self.rank(query, stop, within=within)[start:]
            return [Listed(row, 0, {}) for row in rows.tolist()]
        request = self._request(stop, mode, None, True, True, None, None)
        # An encoder's `search` weighs each hit against more documents than `near` selects.
        rivals = None if self.has_encoder else within
        ranking = self._answerer.ranker.rank(parsed, mode, request.weights, rivals).among(within)
        hits = self._answerer.hits_of(query, ranking, request)
        rows, unlisted = np.array(hits.rows[start:], np.int64), within.copy()
        unlisted[hits.rows] = False
        counts = count_copies(self._contents, rows, unlisted)
        return [
            Listed(hit.row, count, hit.signals or {})
            for hit, count in zip(hits[start:], counts, strict=True)
        ]

    @property
    def has_encoder(self) -> bool:
        """Whether a hybrid search also finds documents that have none of its words."""
        return bool(self._contents.manifest.encoder)

    def inside(self, corners: ArrayLike) -> Bools:
        """By row, whether the document lies in a shape on the map, given as x and y in turn."""
        return self._lasso.inside(corners)

    @cached_property
    def _facets(self) -> dict[str, Facet]:
        return facets_of(pl.concat(self._contents.scans()), self._contents.manifest.columns)

    @cached_property
    def _lasso(self) -> Lasso:
        return Lasso(self._contents.placement.xy)
