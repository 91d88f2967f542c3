"""The topics of some documents: their words, their documents, and each document's mix."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.reports.contents import Contents
from textscape.reports.facets import Histogram
from textscape.reports.terms import Terms, some_of
from textscape.text.weighting import rarity_of, weighted
from textscape.topics.factorising import Solver, factorise, mix_of
from textscape.vectors.embedding import fingerprints

MOST_TOPICS = 100
_SAMPLE = 50_000
_WORDS = _DOCUMENTS = 10
# Among fewer documents, a word that one alone holds may be all there is to go by.
_FEW_DOCUMENTS = 50
_PERIODS = 60
# A weight this far below the topic's largest is rounding.
_NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class Topic:
    id: int
    name: str
    # The mean of its share of each document, and how many documents it leads.
    share: float
    size: int
    # Heaviest first. All of a topic's word weights make a vector of length 1.
    words: list[str]
    word_weights: list[float]
    # Ids, heaviest first. Copies count once.
    documents: list[str]
    document_weights: list[float]


class Timeline(NamedTuple):
    """Period i runs from `edges[i]` to `edges[i + 1]`, in milliseconds since 1970."""

    unit: str
    edges: list[float]
    # By topic and period: the sum of the topic's share of each document.
    documents: list[list[float]]


class Topics(list[Topic]):
    """The strongest first. `mix[i]` is each topic's share of the document at `rows[i]`."""

    def __init__(
        self,
        topics: Iterable[Topic],
        contents: Contents,
        rows: Offsets,
        mix: Floats,
        top_rows: list[Offsets],
    ) -> None:
        super().__init__(topics)
        self._contents = contents
        # A document that holds no word of any topic has zeros. Any other's shares sum to 1.
        self.rows, self.mix = rows, mix
        # By topic, the rows of its `documents`.
        self.top_rows = top_rows

    def mix_of(self, row: int) -> dict[int, float]:
        """The topics of the document at a row, with their shares, largest first."""
        shares = self.mix[self.rows == row].ravel()
        return {it: float(shares[it]) for it in np.argsort(-shares).tolist() if shares[it] > 0}

    def leading(self) -> Ids:
        """By row of the collection, the document's largest topic, or -1."""
        leading = np.full(self._contents.size, -1, np.int32)
        leading[self.rows] = _leading(self.mix)
        return leading

    def table(self) -> pl.DataFrame:
        """Each document's `id`, and a column of shares for each topic."""
        shares = {f"{topic.id}: {topic.name}": self.mix[:, topic.id] for topic in self}
        return pl.DataFrame(
            {"id": pl.Series(self._contents.ids(self.rows), dtype=pl.String), **shares}
        )

    def over(self, dates: Histogram) -> Timeline | None:
        """The topics by period, or None if the documents do not span two of the facet's bins."""
        bins = dates.codes[self.rows]
        dated = bins < len(dates.edges) - 1
        if not dated.any() or not (span := int(np.ptp(bins[dated]))):
            return None
        first, step = int(bins[dated].min()), span // _PERIODS + 1
        periods = (bins[dated] - first) // step
        cuts = first + step * np.arange(periods.max() + 2)
        sums = [np.bincount(periods, shares[dated]).round(3).tolist() for shares in self.mix.T]
        return Timeline(dates.unit, dates.edges.take(cuts, mode="clip").tolist(), sums)


def find_topics(terms: Terms, selected: Bools, k: int, solver: Solver) -> Topics:
    """k topics, or as many as the documents have. They are learned from a sample of them."""
    if not 1 <= k <= MOST_TOPICS:
        raise TextscapeError(f"-k must be from 1 to {MOST_TOPICS}, not {k}.")
    rows = np.flatnonzero(selected)
    sample = terms.counts(some_of(rows, _SAMPLE))
    sample = sample.take(np.sort(np.unique(fingerprints(sample), return_index=True)[1]))
    holders = sample.column_sizes()
    used = holders > (sample.height > _FEW_DOCUMENTS and holders.max(initial=0) > 1)
    sample = sample.with_columns(used)
    if not (count := min(k, sample.width, int(np.count_nonzero(np.diff(sample.offsets))))):
        return Topics([], terms.contents, rows, np.zeros((len(rows), 0), np.float32), [])

    # Rarity is judged within the selection, so what all of it has in common counts least.
    rarity = rarity_of(sample)
    factors = factorise(weighted(sample, rarity), count, np.random.default_rng(0), solver=solver)
    strengths = factors.documents.max(axis=0)
    words = np.ascontiguousarray(factors.terms[:, strengths > _NEGLIGIBLE * strengths.max()])
    weights = np.concatenate(
        [
            mix_of(weighted(counts.with_columns(used), rarity), words)
            for counts in terms.counts_by_segment(rows)
        ]
    )
    mix = weights / weights.sum(axis=1, keepdims=True).clip(min=1e-30)
    shares = mix.sum(axis=0, dtype=np.float64) / np.count_nonzero(mix.any(axis=1))
    order = np.argsort(-shares, kind="stable")
    mix = mix[:, order]
    leading, columns = _leading(mix), np.flatnonzero(used)

    topics, top_rows = [], []
    for id, at in enumerate(order.tolist()):
        best = _heaviest(words[:, at], _WORDS)
        spelled = terms.spelled(columns[best])
        top = _heaviest(weights[:, at], 50 * _DOCUMENTS)
        copies = fingerprints(terms.counts(rows[np.sort(top)]))[top.argsort().argsort()]
        top = top[np.sort(np.unique(copies, return_index=True)[1])[:_DOCUMENTS]]
        top_rows.append(rows[top])
        topics.append(
            Topic(
                id, ", ".join(spelled[:3]), float(shares[at]), int((leading == id).sum()),
                spelled, words[best, at].tolist(),
                terms.contents.ids(rows[top]), weights[top, at].tolist(),
            )
        )  # fmt: skip
    return Topics(topics, terms.contents, rows, mix, top_rows)


def _heaviest(weights: Floats, count: int) -> Offsets:
    counted = np.flatnonzero(weights > _NEGLIGIBLE * weights.max())
    return counted[np.argsort(-weights[counted], kind="stable")[:count]]


def _leading(mix: Floats) -> Offsets:
    return np.pad(mix, [(0, 0), (1, 0)]).argmax(axis=1) - 1
