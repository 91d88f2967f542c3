"""Finding documents."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from textscape.building.settings import listed
from textscape.collection.opened import Opened
from textscape.errors import TextscapeError, check_count
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.answering import Answerer
from textscape.reports.documents import read_documents
from textscape.reports.hits import Hits, Request
from textscape.results import Document, Duplicates, Hit, Linked
from textscape.results import Mode as Mode
from textscape.search.duplicates import groups_of
from textscape.search.keyword import best_places, best_rows
from textscape.search.weights import Weights, weights_of


class Searching(Opened):
    # Making a request takes a tenth as long as a small search, and most repeat the last one's.
    _latest_request: tuple[object, Request] | None = None

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        mode: Mode = "hybrid",
        weights: Weights | None = None,
        explain: bool = False,
        fold: bool = True,
        where: str | None = None,
        selection: str | None = None,
    ) -> list[Hit]:
        """The best k hits, best first. No query is a syntax error.

        `weights` is a preset such as "classic", or the weights of some signals. With `explain`,
        each hit has its `signals`. With `fold`, one hit stands for all its `copies`.
        """
        request = self._request(k, mode, weights, explain, fold, where, selection)
        return [*iter(self._answerer.search(query, request))]

    def search_many(
        self,
        queries: Iterable[str],
        k: int = 10,
        *,
        mode: Mode = "hybrid",
        weights: Weights | None = None,
        explain: bool = False,
        fold: bool = True,
        where: str | None = None,
        selection: str | None = None,
    ) -> list[Hits]:
        """The hits of each query, as sequences that make their items as they are read."""
        request = self._request(k, mode, weights, explain, fold, where, selection)
        return self._answerer.search_many(listed(queries), request)

    def similar(
        self,
        id: str,
        k: int = 10,
        *,
        mode: Mode = "meaning",
        fold: bool = True,
        where: str | None = None,
        selection: str | None = None,
    ) -> list[Hit]:
        """The k documents most like this one, best first.

        By meaning, the score is their cosine. The other modes search for its most telling words.
        """
        request = self._request(k, mode, None, False, fold, where, selection)
        return list(self._answerer.similar(self.row_of(id), request))

    def suggest(self, query: str) -> str | None:
        """The query respelled, if it has a word that no document holds and one near it does."""
        return self._finder.suggest(query)

    def duplicates(
        self, similarity: float = 0.8, *, where: str | None = None, selection: str | None = None
    ) -> list[Duplicates]:
        """Groups of documents that share at least so much of their wording, largest first."""
        if not 0.5 <= similarity <= 1:
            raise TextscapeError(f"--similarity must be from 0.5 to 1, not {similarity}.")
        groups = groups_of(self._contents.indexes, self._selected(where, selection), similarity)
        return [Duplicates(self._contents.ids(rows), least) for rows, least in groups]

    def links(self, *, where: str | None = None, selection: str | None = None) -> list[Linked]:
        """Every document with its PageRank, highest first. Over the collection they sum to 1."""
        rows, links = np.flatnonzero(self._selected(where, selection)), self._contents.links
        if not links:
            return [Linked(id, 1 / len(self), 0, 0) for id in self._contents.ids(rows)]
        graph = links.graph
        rows = rows[np.argsort(-graph.ranks[rows], kind="stable")]
        columns = (graph.ranks, graph.inbound, np.bincount(graph.sources, minlength=len(self)))
        return list(map(Linked, self._contents.ids(rows), *(it[rows].tolist() for it in columns)))

    def rank(
        self, query: str, k: int, *, within: Bools | None = None, mode: Mode = "keyword"
    ) -> Offsets:
        """The best k rows: by score if the query has words, or else a tour of the clusters."""
        parsed = self._finder.parse(query)
        if parsed.wanted():
            rows, scores, _ = self._answerer.ranker.rank(parsed, mode, self._weights(mode), within)
            return rows[best_places(scores, k)]
        matched = self.matches(query)
        return best_rows(matched if within is None else matched & within, self._atlas.tour, k)

    def documents(self, rows: Sequence[int] | Offsets, query: str = "") -> list[Document]:
        """The documents at the rows, with a query's matches marked."""
        return read_documents(self._contents, np.asarray(rows, np.int64), self._finder.parse(query))

    def row_of(self, id: str) -> int:
        return self._contents.row_of(str(id))

    def _request(
        self, k: int, mode: Mode, weights: Weights | None, explain: bool, fold: bool,
        where: str | None, selection: str | None,
    ) -> Request:  # fmt: skip
        options, latest = (k, mode, weights, explain, fold, where, selection), self._latest_request
        if latest and latest[0] == options:
            return latest[1]
        check_count(k)
        within = None if where is None and selection is None else self._selected(where, selection)
        counted = self._weights(mode, weights)
        request = Request(self._contents, self._finder, k, mode, counted, within, fold, explain)
        if weights is None and within is None:  # Those can change between two calls.
            self._latest_request = options, request
        return request

    def _weights(self, mode: Mode, given: Weights | None = None) -> dict[str, float]:
        manifest = self._contents.manifest
        if given and not isinstance(given, str):
            given = ",".join(f"{name}={weight}" for name, weight in given.items())
        return weights_of(mode, given or "", bool(manifest.encoder), bool(manifest.links))

    @cached_property
    def _answerer(self) -> Answerer:
        return Answerer(self._contents, self._finder)
