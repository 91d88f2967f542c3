"""From query strings to hits: by the pruned path where it is exact, and else by every signal."""

from collections.abc import Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Bools, Floats, Offsets
from textscape.numerics.parallel import in_chunks
from textscape.reports.contents import Contents
from textscape.reports.documents import Page
from textscape.reports.finding import Finder
from textscape.reports.ranking import Ranker
from textscape.results import Hit, Mode
from textscape.search.keyword import best_rows
from textscape.search.pruned import DEEPEST, Pruner

_QUERIES_A_CHUNK = 128
# Room for a few copies, so that folding them seldom needs a second search.
_SPARE = 2


class Request(NamedTuple):
    k: int
    mode: Mode
    weights: dict[str, float]
    within: Bools | None
    fold: bool
    explain: bool


class Answerer:
    def __init__(self, contents: Contents, finder: Finder) -> None:
        self._contents, self._finder = contents, finder
        self._pruner, self.ranker = Pruner(contents.indexes), Ranker(contents, finder)

    def search(self, texts: Sequence[str], request: Request) -> list[list[Hit]]:
        if request.weights != {"bm25": 1} or request.explain or request.k > DEEPEST:
            return [self._ranked(text, request) for text in texts]
        if len(texts) <= _QUERIES_A_CHUNK:
            return self._pruned(texts, request)
        chunks = in_chunks(
            lambda start, stop: self._pruned(texts[start:stop], request),
            len(texts),
            _QUERIES_A_CHUNK,
        )
        return [hits for chunk in chunks for hits in chunk]

    def similar(self, row: int, request: Request) -> list[Hit]:
        others = np.arange(self._contents.size) != row
        others = others if request.within is None else others & request.within
        request, vectors = request._replace(within=others), self._contents.vectors
        own = vectors.take(np.array([row]))[0]
        if request.mode == "meaning":
            cosines = vectors.cosines(own).clip(max=1)
            rows = np.flatnonzero(others & (cosines > 0))
            return self._hits("", *self._best(rows, cosines[rows], request), request)
        query = self._finder.searcher.like(row, self._contents.manifest.language)
        kept = {name: it for name, it in request.weights.items() if name in ("bm25", "meaning")}
        rows, scores, _ = self.ranker.rank(query, request.mode, kept, others, own)
        return self._hits("", *self._best(rows, scores, request), request)

    def _pruned(
        self, texts: Sequence[str], request: Request, spare: int = _SPARE
    ) -> list[list[Hit]]:
        k, terms = request.k, list(map(self._finder.plain_terms, texts))
        rows, scores = self._pruner.top([it or () for it in terms], k + spare, request.within)
        lasts = rows[:, -1].tolist()
        if request.fold:
            self._contents.copies.fold(rows, scores, k)
        found = []
        lines = zip(texts, terms, rows[:, :k].tolist(), scores.tolist(), lasts, strict=True)
        for text, own, best, points, last in lines:
            crowded = best[-1] < 0 <= last  # Copies left too few, and there are more to be had.
            if own is None or (crowded and spare > DEEPEST // 8):
                found.append(self._ranked(text, request))
            elif crowded:
                found += self._pruned([text], request, 8 * spare)
            else:
                found.append(self._hits(text, best, points, request))
        return found

    def _ranked(self, text: str, request: Request) -> list[Hit]:
        query = self._finder.parse(text)
        ranking = self.ranker.rank(query, request.mode, request.weights, request.within)
        rows, scores = self._best(ranking.rows, ranking.scores, request)
        hits = self._hits(text, rows, scores, request)
        for hit in hits if request.explain else ():
            place = np.searchsorted(ranking.rows, hit.row)
            hit.signals = {name: float(part[place]) for name, part in ranking.parts.items()}
        return hits

    def _best(
        self, rows: Offsets, scores: Floats, request: Request
    ) -> tuple[list[int], list[float]]:
        depth = request.k + _SPARE
        while True:
            places = best_rows(np.ones(len(rows), np.bool_), scores, depth)
            best, points = rows[places][None], scores[places][None]
            if request.fold:
                self._contents.copies.fold(best, points, min(request.k, len(rows)))
            if depth >= len(rows) or best[0, request.k - 1] >= 0:
                return best[0, : request.k].tolist(), points[0].tolist()
            depth *= 8

    def _hits(self, text: str, rows: list[int], scores: list[float], request: Request) -> list[Hit]:
        if rows and rows[-1] < 0:
            rows = rows[: rows.index(-1)]
        folded = partial(self._folded, text, request) if request.fold else None
        page = Page(self._contents, rows, partial(self._finder.parse, text), folded)
        return list(map(Hit, scores, rows, repeat(page)))

    def _folded(self, text: str, request: Request, row: int) -> Offsets:
        """The copies of a hit that the same search would also have found."""
        rows = self._contents.copies.of(row)
        if request.within is not None:
            rows = rows[request.within[rows]]
        if text and len(rows):
            allowed, scores = self._finder.admitted(self._finder.parse(text))
            rows = rows[allowed[rows] & ((scores[rows] > 0) | (scores[row] == 0))]
        return rows
