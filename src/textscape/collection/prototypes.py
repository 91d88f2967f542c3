"""The prototype hierarchy."""

from functools import cached_property

from textscape.clusters.levels import Choices, Norm
from textscape.collection.opened import Opened
from textscape.layout.space import Placing
from textscape.numerics.arrays import Bools
from textscape.reports.hierarchy import Hierarchy, Survey
from textscape.reports.hierarchy_learning import learned
from textscape.reports.recent import Recent
from textscape.reports.terms import Terms


class Prototyping(Opened):
    def hierarchy(
        self,
        *,
        mif: int | None = None,
        maf: int | None = None,
        mcs: int | None = None,
        budget: int | None = None,
        norm: Norm = "l1",
        placement: Placing = "neighbours",
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Hierarchy:
        """The prototype hierarchy. It is learned from the whole collection once, and stored.

        `mif` and `maf` are the smallest and largest influence field, `mcs` the most documents in a
        cluster before its field shrinks, and `budget` about how many prototypes level 0 has.
        """
        selected = self._narrowed(where, selection, within)
        survey = self._surveys(self.matches(None), Choices(mif, maf, mcs, budget, norm))
        return Hierarchy(survey, selected, placement)

    @cached_property
    def _surveys(self) -> Recent[Survey]:
        contents, path, terms = self._contents, self.path, Terms(self._contents)
        return Recent(lambda _, choices: Survey(terms, learned(contents, path, choices)))
