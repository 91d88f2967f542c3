"""Putting the documents that a query finds in order, by the weighted sum of their signals."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from textscape.building.encoder import Encoder
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Floats, Offsets, unit_rows
from textscape.reports.contents import Contents
from textscape.reports.finding import Finder
from textscape.results import Mode
from textscape.search import positions
from textscape.search.keyword import Searcher, best_places, best_rows
from textscape.search.query import Need, Phrase, Query
from textscape.search.weights import LINK_SIGNALS
from textscape.vectors.smoothing import neighbours_mean

# The signals that cost the most are worked out for only so many of the best documents.
_SHORTLIST = 100
# A query that cannot be given a vector borrows the mean of its best matches'.
_STAND_INS = 5


class Ranking(NamedTuple):
    """The rows found, rising, and what each signal adds to the score of each."""

    rows: Offsets
    scores: Floats
    parts: dict[str, Floats]

    def among(self, mask: Bools) -> "Ranking":
        kept = mask[self.rows]
        parts = {name: part[kept] for name, part in self.parts.items()}
        return Ranking(self.rows[kept], self.scores[kept], parts)


class Ranker:
    def __init__(self, contents: Contents, finder: Finder) -> None:
        self._contents, self._finder = contents, finder

    def rank(
        self,
        query: Query,
        mode: Mode,
        weights: dict[str, float],
        within: Bools | None,
        vector: Floats | None = None,
    ) -> Ranking:
        """`vector` stands for the query's meaning, in place of its own words."""
        allowed, bm25 = self._finder.admitted(query)
        if within is not None:
            allowed &= within
        if not query.wanted():
            rows = np.flatnonzero(allowed)
            return Ranking(rows, np.zeros(len(rows), np.float32), {})
        found = allowed & (bm25 > 0)
        if "meaning" in weights:
            vector = self._vector(query, bm25) if vector is None else vector
            # Learned vectors order matches well, but find too much that is beside the point.
            widened = mode == "meaning" or (mode == "hybrid" and self._contents.manifest.encoder)
            cosines = self._contents.vectors.cosines(vector, allowed if widened else found)
            found |= cosines > 0
        rows = np.flatnonzero(found)
        bm25 = bm25[rows]
        if weights.keys() == {"bm25"}:
            return Ranking(rows, bm25 * weights["bm25"], {"bm25": bm25 * weights["bm25"]})

        values = {
            name: self._of_links(name, query, rows) for name in LINK_SIGNALS if name in weights
        }
        values["bm25"] = _scaled(bm25)
        if "meaning" in weights:
            values["meaning"] = cosines[rows].clip(0, 1)

        def total() -> Floats:
            parts = (weights.get(name, 0) * value for name, value in values.items())
            return sum(parts, np.zeros(len(rows), np.float32))

        if weights.keys() & set(positions.SIGNALS):
            read = np.arange(len(rows))
            if mode == "hybrid" and "bm25" in weights:
                read = np.union1d(
                    best_places(total(), _SHORTLIST), best_places(bm25, 2 * positions.RARE)
                )
            signals = positions.read_signals(self._finder.searcher, query.wanted(), rows[read])
            exact = _spread(signals.pop("exact"), read, len(rows))
            values |= {name: _spread(_scaled(it), read, len(rows)) for name, it in signals.items()}
        if "neighbours" in weights:
            scores = total()
            best = best_places(scores, _SHORTLIST)
            around = neighbours_mean(self._contents.vectors.take(rows[best]), _scaled(scores[best]))
            values["neighbours"] = _spread(around, best, len(rows))
        if "exact" in weights:  # Added last, since it says nothing about a document's neighbours.
            values["exact"] = exact
        return Ranking(rows, total(), {name: weights[name] * values[name] for name in weights})

    def _vector(self, query: Query, bm25: Floats) -> Floats:
        manifest, model = self._contents.manifest, self._contents.model
        if manifest.encoder:
            return self._encoder.query(query.text)
        phrases = [clause for clause in query.wanted() if isinstance(clause, Phrase)]
        terms = sorted({model.terms.find(term) for it in phrases for term in it.terms} - {-1})
        if terms and not manifest.vectors:
            vector = model.embedding.rarity[terms] @ model.embedding.words[terms]
        else:
            vector = self._contents.vectors.take(best_rows(bm25 > 0, bm25, _STAND_INS)).sum(axis=0)
        return unit_rows(vector[None])[0]

    def _of_links(self, signal: str, query: Query, rows: Offsets) -> Floats:
        assert self._contents.links
        graph = self._contents.links.graph
        if signal == "anchor":
            optional = tuple(clause._replace(need=Need.OPTIONAL) for clause in query.wanted())
            return _scaled(self._anchors.admitted(query._replace(clauses=optional))[1][rows])
        # By logarithm, since a home page has orders of magnitude more than any other.
        if signal == "inbound":
            return _scaled(np.log1p(graph.inbound[rows], dtype=np.float32))
        return _scaled(np.log(graph.ranks[rows] / graph.ranks.min(), dtype=np.float32))

    @cached_property
    def _anchors(self) -> Searcher:
        assert self._contents.links
        return Searcher([self._contents.links.anchors])

    @cached_property
    def _encoder(self) -> Encoder:
        assert self._contents.manifest.encoder
        try:
            return Encoder(self._contents.manifest.encoder)
        except TextscapeError as error:
            raise TextscapeError(f"{error}\n--mode keyword works without it.") from error


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)


def _spread(values: Floats, places: Offsets, size: int) -> Floats:
    spread = np.zeros(size, np.float32)
    spread[places] = values
    return spread
