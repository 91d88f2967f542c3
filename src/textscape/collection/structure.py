"""Other ways to see structure than the map's: topics, a dendrogram, and reasons."""

from functools import cached_property, partial

import numpy as np

from textscape.clusters.agglomerating import Distance, Linkage
from textscape.collection.selecting import Selecting
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.dendrogram import Dendrogram, grow_dendrogram
from textscape.reports.reasons import Reasoner, Reasons
from textscape.reports.recent import Recent
from textscape.reports.terms import Terms
from textscape.reports.topics import Topics, find_topics
from textscape.topics.factorising import Solver


class Structure(Selecting):
    def topics(
        self,
        k: int = 10,
        *,
        solver: Solver = "hals",
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Topics:
        """k topics, or as many as the documents have, and each document's mix of them."""
        return self._topics(self._narrowed(where, selection, within), k, solver)

    def dendrogram(
        self,
        *,
        linkage: Linkage = "ward",
        distance: Distance = "cosine",
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Dendrogram:
        """A tree of the documents or, if there are over 2,500, of small clusters of them."""
        return self._dendrograms(self._narrowed(where, selection, within), linkage, distance)

    def explain(
        self,
        *ids: str,
        cluster: int | None = None,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Reasons:
        """The words that tie some documents together: those with the ids, or else those selected.

        With ids, a selection narrows only the list of documents that went elsewhere.
        """
        if not ids and all(it is None for it in (cluster, where, selection, within)):
            raise TextscapeError("Say what to explain: two ids, --cluster, --where or --selection.")
        selected = self._narrowed(where, selection, within)
        if cluster is not None:
            if not (members := self.members(cluster)).any():
                raise TextscapeError(f"There is no cluster {cluster}. `clusters` lists the ids.")
            selected = selected & members
        if not ids:
            return self._reasoner.explain(np.flatnonzero(selected), np.ones_like(selected))
        if len(ids) == 1:
            raise TextscapeError(
                f'Give a second id to compare "{ids[0]}" with. For a cluster, use --cluster ID.'
            )
        return self._reasoner.explain(np.sort([self.row_of(id) for id in ids]), selected)

    @cached_property
    def _terms(self) -> Terms:
        return Terms(self._contents)

    @cached_property
    def _topics(self) -> Recent[Topics]:
        return Recent(partial(find_topics, self._terms))

    @cached_property
    def _dendrograms(self) -> Recent[Dendrogram]:
        return Recent(partial(grow_dendrogram, self._terms))

    @cached_property
    def _reasoner(self) -> Reasoner:
        return Reasoner(self._terms, self._atlas)
