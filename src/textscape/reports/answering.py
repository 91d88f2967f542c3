"""From query strings to hits: by the pruned path where it is exact, and else by every signal."""

from collections.abc import Sequence
from itertools import chain, count, repeat

import numpy as np

from textscape.numerics.arrays import Floats, Offsets
from textscape.numerics.parallel import workers
from textscape.reports.contents import Contents
from textscape.reports.finding import Finder
from textscape.reports.hits import Hits, Request
from textscape.reports.ranking import Ranker, Ranking
from textscape.search.copies import CROWDED
from textscape.search.keyword import best_places
from textscape.search.lanes import in_lanes
from textscape.search.lexicon import Lexicon
from textscape.search.pruned import DEEPEST, Pruner

_QUERIES_A_CHUNK = 64
# Room for a few copies, so that folding them seldom needs a second search.
_SPARE = 2
_PLAIN = {"bm25": 1}


class Answerer:
    def __init__(self, contents: Contents, finder: Finder) -> None:
        self._contents, self._finder = contents, finder
        self._lexicon = Lexicon(contents.indexes, contents.manifest.language)
        self._pruner, self.ranker = Pruner(contents.indexes), Ranker(contents, finder)

    def search(self, text: str, request: Request) -> Hits:
        if _can_prune(request) and (records := self._lexicon.records(text)):
            depth = request.k + _SPARE
            while depth <= DEEPEST:
                rows, scores = self._pruned([records], depth, request)
                if rows.item(-1) != CROWDED:
                    return Hits(request, text, rows, scores, 0)
                depth *= 4
        query = self._finder.parse(text)
        ranking = self.ranker.rank(query, request.mode, request.weights, request.within)
        return self.hits_of(text, ranking, request)

    def hits_of(self, text: str, ranking: Ranking, request: Request) -> Hits:
        rows, scores, parts = ranking
        hits = self._best(text, rows, scores, request)
        if request.explain:
            hits.signals = {
                row: {name: float(part[place]) for name, part in parts.items()}
                for row, place in zip(hits.rows, np.searchsorted(rows, hits.rows), strict=True)
            }
        return hits

    def search_many(self, texts: Sequence[str], request: Request) -> list[Hits]:
        if not _can_prune(request):
            return [self.search(text, request) for text in texts]

        # One thread reads its queries and wraps their hits while the others are in the kernel.
        def answer(start: int, stop: int) -> list[Hits]:
            own = texts[start:stop]
            records = self._lexicon.records_of_many(own)
            rows, scores = self._pruned(records, request.k + _SPARE, request)
            lines = enumerate(zip(records, rows[:, -1].tolist(), strict=True), start)
            unsettled.extend([at for at, (plain, last) in lines if last == CROWDED or not plain])
            return list(map(Hits, repeat(request), own, repeat(rows), repeat(scores), count()))

        size, unsettled = max(_QUERIES_A_CHUNK, len(texts) // (6 * workers())), list[int]()
        found = list(chain.from_iterable(in_lanes(answer, len(texts), size)))
        for line in unsettled:
            found[line] = self.search(texts[line], request)
        return found

    def similar(self, row: int, request: Request) -> Hits:
        within = request.within
        others = np.ones(self._contents.size, np.bool_) if within is None else within.copy()
        others[row] = False
        request, vectors = request._replace(within=others), self._contents.vectors
        own = vectors.take(np.array([row]))[0]
        if request.mode == "meaning":
            cosines = vectors.cosines(own, others)
            rows = np.flatnonzero(cosines > 0)
            return self._best("", rows, cosines[rows].clip(max=1), request)
        query = self._finder.searcher.like(row, self._contents.manifest.language)
        kept = {name: it for name, it in request.weights.items() if name in ("bm25", "meaning")}
        rows, scores, _ = self.ranker.rank(query, request.mode, kept, others, own)
        return self._best("", rows, scores, request)

    def _pruned(self, records: list[bytes], depth: int, request: Request) -> tuple[Offsets, Floats]:
        rows, scores = self._pruner.top(records, depth, request.within)
        if request.fold:
            self._contents.copies.fold(rows, scores, request.k)
        return rows, scores

    def _best(self, text: str, rows: Offsets, scores: Floats, request: Request) -> Hits:
        depth = request.k + _SPARE
        while True:
            places = best_places(scores, depth)
            best, points = rows[places][None], scores[places][None]
            if request.fold:
                self._contents.copies.fold(best, points, min(request.k, len(rows)))
            if depth >= len(rows) or best[0, -1] != CROWDED:
                return Hits(request, text, best, points, 0)
            depth *= 8


def _can_prune(request: Request) -> bool:
    return request.weights == _PLAIN and not request.explain and request.k + _SPARE <= DEEPEST
