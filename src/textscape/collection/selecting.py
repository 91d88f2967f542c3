"""Choosing documents by their columns and places, and saying what they have in common."""

from functools import cached_property

from numpy.typing import ArrayLike

from textscape.collection.opened import Opened
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.description import Description, describe
from textscape.reports.facets import Facet, facets_of
from textscape.reports.lasso import Lasso


class Selecting(Opened):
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

    def inside(self, corners: ArrayLike) -> Bools:
        """By row, whether the document lies in a shape on the map, given as x and y in turn."""
        return self._lasso.inside(corners)

    @cached_property
    def _facets(self) -> dict[str, Facet]:
        return facets_of(self._contents)

    @cached_property
    def _lasso(self) -> Lasso:
        return Lasso(self._contents.placement.xy)
