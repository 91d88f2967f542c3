"""Running a query against a collection: its words against the index, its filters on the tables."""

from functools import cached_property, lru_cache, partial

import numpy as np
import polars as pl

from textscape.columns import DATE, ID
from textscape.numerics.arrays import Bools, Floats
from textscape.reports.contents import Contents
from textscape.results import NO_TEXT
from textscape.search.filters import condition
from textscape.search.keyword import Searcher
from textscape.search.query import Filter, Need, Query, parse
from textscape.search.spelling import Speller

_CLUSTER = "cluster"
_FILTERS_KEPT = 16


class Finder:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.searcher = Searcher(contents.indexes)
        # A filter reads a whole column, and usually stays while the words around it change.
        self._having = lru_cache(_FILTERS_KEPT)(partial(_having, contents))
        self._speller = Speller(contents.indexes, contents.manifest.language)

    def parse(self, text: str) -> Query:
        filterable = self._columns if ":" in text else {}
        return parse(text, self._contents.manifest.language, filterable)

    def suggest(self, text: str) -> str | None:
        return self._speller.suggest(text, self._columns if ":" in text else {})

    def admitted(self, query: Query) -> tuple[Bools, Floats]:
        """Whether each row meets all that the query requires and excludes, and its score.

        A query that asks for nothing admits none.
        """
        matched, scores = self.searcher.admitted(query)
        matched &= bool(query.clauses or query.filters)
        for each in query.filters:
            matched &= self._passing(each) != (each.need is Need.EXCLUDED)
        return matched, scores

    def matches(self, text: str | None) -> Bools:
        """Whether each row matches. Without a query, all do."""
        if not (text and text.strip()):
            return np.ones(self._contents.size, np.bool_)
        query = self.parse(text)
        allowed, scores = self.admitted(query)
        return allowed & (scores > 0) if query.wanted() else allowed

    @cached_property
    def _columns(self) -> dict[str, str]:
        """The column behind each name in a filter. The user's own names come before ours."""
        roles = self._contents.manifest.columns
        ours = {"id": ID, "label": roles.label, "title": roles.title, _CLUSTER: _CLUSTER}
        # A date column is filtered by the dates that were read from it, however they were written.
        exact = {name: DATE if name == roles.date else name for name in self._contents.schema}
        folded = {name.casefold(): column for name, column in exact.items()}
        ours["date"] = DATE if roles.date else None
        return {name: column for name, column in (ours | folded | exact).items() if column}

    def _passing(self, filter: Filter) -> Bools:
        column = self._columns[filter.column]
        if column not in self._contents.schema:
            return self.in_cluster(filter.value)
        return self._having(column, filter.value)

    def in_cluster(self, id: int | str) -> Bools:
        leaves = self._contents.placement.leaves
        if str(id) == str(NO_TEXT):
            return leaves == NO_TEXT
        known = str(id).isdecimal() and len(str(id)) < 10
        node = self._contents.model.tree.node(int(id)) if known else None
        return (
            (node.first <= leaves) & (leaves < node.stop) if node else np.zeros(len(leaves), bool)
        )


def _having(contents: Contents, column: str, value: str) -> Bools:
    test = condition(pl.col(column), contents.schema[column], value)
    return pl.concat(contents.scans()).select(test).collect().to_series().to_numpy()
