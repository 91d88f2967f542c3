"""Finding documents."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from textscape.building.settings import listed
from textscape.collection.opened import Opened
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.documents import hits_of, read_documents
from textscape.results import Document, Hit
from textscape.search.keyword import best_rows

Mode = Literal["keyword"]


class Searching(Opened):
    def search(
        self,
        query: str,
        k: int = 10,
        *,
        mode: Mode = "keyword",
        where: str | None = None,
        selection: str | None = None,
    ) -> list[Hit]:
        """The best k matches, best first. No query is a syntax error."""
        return self.search_many([query], k, mode=mode, where=where, selection=selection)[0]

    def search_many(
        self,
        queries: Iterable[str],
        k: int = 10,
        *,
        mode: Mode = "keyword",
        where: str | None = None,
        selection: str | None = None,
    ) -> list[list[Hit]]:
        """The hits of each query."""
        if mode != "keyword":
            raise TextscapeError(f'Unknown mode "{mode}". The only mode is keyword.')
        if k < 1:
            raise TextscapeError(f"-k must be 1 or more, not {k}.")
        within, found = self._selected(where, selection), []
        for query in map(self._finder.parse, listed(queries)):
            matched, scores = self._finder.evaluate(query)
            rows = best_rows(matched & within, scores, k)
            found.append(hits_of(self._contents, rows, scores[rows], query))
        return found

    def similar(
        self, id: str, k: int = 10, *, where: str | None = None, selection: str | None = None
    ) -> list[Hit]:
        """The k documents most like this one, best first. The score is their cosine."""
        if k < 1:
            raise TextscapeError(f"-k must be 1 or more, not {k}.")
        row, vectors = self.row_of(id), self._contents.vectors
        scores = vectors.cosines(vectors.take(np.array([row]))[0])
        allowed = self._selected(where, selection) & (scores > 0)
        allowed[row] = False
        rows = best_rows(allowed, scores, k)
        return hits_of(self._contents, rows, scores[rows], self._finder.parse(""))

    def suggest(self, query: str) -> str | None:
        """The query respelled, if it has a word that no document holds and one near it does."""
        return self._finder.suggest(query)

    def rank(self, query: str, k: int, *, within: Bools | None = None) -> Offsets:
        """The best k rows: by score if the query has words, or else a tour of the clusters."""
        parsed = self._finder.parse(query)
        if parsed.wanted():
            matched, scores = self._finder.evaluate(parsed)
        else:
            matched, scores = self.matches(query), self._atlas.tour
        return best_rows(matched if within is None else matched & within, scores, k)

    def documents(self, rows: Sequence[int] | Offsets, query: str = "") -> list[Document]:
        """The documents at the rows, with a query's matches marked."""
        return read_documents(self._contents, np.asarray(rows, np.int64), self._finder.parse(query))

    def row_of(self, id: str) -> int:
        return self._contents.row_of(str(id))
