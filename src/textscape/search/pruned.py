"""The exact BM25 top k of plain words, without scoring what cannot reach it.

This is MaxScore (Turtle and Flood, 1995), a window of documents at a time. Once the weakest terms
together cannot lift a document into the top, only the other terms' postings propose documents.
"""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Bytes, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.index import K1, B, Index

# The top is a sorted list, so beyond this it is quicker to score everything.
DEEPEST = 1000
# A window's sums stay in the nearest cache.
_WINDOW = 4096
# Bounds are widened by more than rounding can take from them.
_SLACK = 1.00001
_ALL = np.ones(0, np.bool_)


class Top(NamedTuple):
    """For each query, its best rows and their scores. Places left over hold -1 and 0."""

    rows: Offsets
    scores: Floats


class Pruner:
    def __init__(self, indexes: Sequence[Index]) -> None:
        *self._starts, self._size = accumulate((index.size for index in indexes), initial=0)
        self._mean = sum(index.total_length for index in indexes) / self._size or 1.0
        self._terms = [(*index.terms, index.postings.offsets) for index in indexes]
        self._postings = [
            # A longer mean than the segment's own raises no score by more than their ratio.
            (*it.postings, it.lengths, it.peaks, max(1.0, self._mean / _mean_length(it)))
            for it in indexes
        ]

    def top(self, queries: Sequence[Sequence[str]], count: int, within: Bools | None) -> Top:
        """The best `count` allowed rows for each list of terms. Earlier rows win ties."""
        bounds = np.array([0, *accumulate(map(len, queries))], np.int64)
        wanted = np.frombuffer(bytearray("\n".join(chain(*queries, [""])), "utf-8"), np.uint8)
        terms, held = np.empty((len(self._terms), bounds[-1]), np.int64), np.zeros(bounds[-1])
        for segment, known in enumerate(self._terms):
            _look_up(*known, wanted, terms[segment], held)
        shape = (len(queries), count)
        rows, scores = np.full(shape, -1, np.int64), np.zeros(shape, np.float32)
        allowed = _ALL if within is None else within
        for segment, postings in enumerate(self._postings):
            whole = (self._starts[segment], self._size, self._mean, allowed)
            _search(*postings, *whole, bounds, terms[segment], held, rows, scores)
        return Top(rows, scores)


def _mean_length(index: Index) -> float:
    return index.total_length / index.size or 1.0


@kernel
def _look_up(
    utf8: Bytes, offsets: Offsets, entries: Offsets, wanted: Bytes, terms: Offsets,
    held: NDArray[np.float64],
) -> None:  # fmt: skip
    """Give each line of `wanted` its term or -1, and add to how many documents hold it."""
    start = 0
    for line in range(len(terms)):
        low, high, terms[line] = 0, len(offsets) - 1, -1
        while low < high:
            middle, step = (low + high) >> 1, 0
            first = offsets[middle]
            while utf8[first + step] == wanted[start + step] != 10:
                step += 1
            if utf8[first + step] == wanted[start + step]:
                terms[line] = middle
                held[line] += entries[middle + 1] - entries[middle]
                break
            if utf8[first + step] < wanted[start + step]:
                low = middle + 1
            else:
                high = middle
        while wanted[start] != 10:
            start += 1
        start += 1


@kernel
def _search(
    offsets: Offsets, documents: Ids, counts: NDArray[np.uint16], lengths: Ids, peaks: Floats,
    stretch: float, first_row: int, size: int, mean: float, allowed: Bools,
    bounds: Offsets, terms: Offsets, held: NDArray[np.float64], rows: Offsets, scores: Floats,
) -> None:  # fmt: skip
    """Merge one segment's best documents into each query's top."""
    sums, proposed = np.zeros(_WINDOW), np.empty(_WINDOW + 1, np.int64)
    # By term, weakest first: rarity, next entry, last entry, and the bound of all weaker terms.
    rarity, reach = np.empty(len(terms)), np.zeros(len(terms) + 1)
    at, stop = np.empty(len(terms), np.int64), np.empty(len(terms), np.int64)
    base, slope, last = K1 * (1 - B), K1 * B / mean, scores.shape[1] - 1
    for query in range(len(bounds) - 1):
        found = 0
        for line in range(bounds[query], bounds[query + 1]):
            term, place = terms[line], found
            if term < 0:
                continue
            weight = np.log(1 + (size - held[line] + 0.5) / (held[line] + 0.5))
            bound = weight * min(1.0, peaks[term] * stretch) * _SLACK
            while place and reach[place] > bound:
                rarity[place], reach[place + 1] = rarity[place - 1], reach[place]
                at[place], stop[place] = at[place - 1], stop[place - 1]
                place -= 1
            rarity[place], reach[place + 1] = weight, bound
            at[place], stop[place], found = offsets[term], offsets[term + 1], found + 1
        for term in range(found):
            reach[term + 1] += reach[term]

        weak = 0
        while True:
            bar, start = scores[query, last] / _SLACK, len(lengths)
            while weak < found and reach[weak + 1] < bar:
                weak += 1
            for term in range(weak, found):
                if at[term] < stop[term]:
                    start = min(start, documents[at[term]])
            if start == len(lengths):
                break
            end, live = start + _WINDOW, 0
            for term in range(weak, found):
                entry, limit, weight = np.uint64(at[term]), np.uint64(stop[term]), rarity[term]
                while entry < limit and documents[entry] < end:
                    slot, count = np.uint64(documents[entry] - start), float(counts[entry])
                    length, before = lengths[np.uint64(documents[entry])], sums[slot]
                    proposed[np.uint64(live)] = slot
                    live += before == 0
                    sums[slot] = before + weight * count / (count + base + slope * length)
                    entry += np.uint64(1)
                at[term] = entry

            for term in range(weak - 1, -2, -1):
                kept, need = 0, bar - reach[term + 1]
                for place in range(live):
                    slot = np.uint64(proposed[np.uint64(place)])
                    stays = sums[slot] >= need
                    proposed[np.uint64(kept)] = slot
                    sums[slot] *= stays
                    kept += stays
                live = kept
                if term < 0 or not live:
                    break
                low = _first_from(documents, at[term], stop[term], start)
                at[term] = high = _first_from(documents, low, stop[term], end)
                sweep = high - low < 8 * live  # Else it is quicker to seek each document.
                for step in range(high - low if sweep else live):
                    which = low + step
                    if not sweep:
                        which = _halving(documents, low, high, start + proposed[step])
                        if which == high or documents[which] != start + proposed[step]:
                            continue
                    document = documents[np.uint64(which)]
                    if sums[np.uint64(document - start)]:
                        count = float(counts[which])
                        share = count / (count + base + slope * lengths[document])
                        sums[document - start] += rarity[term] * share

            for step in range(live):
                score, row = np.float32(sums[proposed[step]]), first_row + start + proposed[step]
                sums[proposed[step]], place = 0, last + 1
                if score < scores[query, last] or (len(allowed) and not allowed[row]):
                    continue
                while place and (score, -row) > (scores[query, place - 1], -rows[query, place - 1]):
                    place -= 1
                    if place < last:
                        scores[query, place + 1] = scores[query, place]
                        rows[query, place + 1] = rows[query, place]
                if place <= last:
                    scores[query, place], rows[query, place] = score, row


@kernel
def _first_from(documents: Ids, low: int, high: int, document: int) -> int:
    """The first entry from `low` on that is not before the document, by doubling steps."""
    step = 16
    while low + step < high and documents[low + step] < document:
        low, step = low + step, step * 2
    return _halving(documents, low, min(low + step, high), document)


@kernel
def _halving(documents: Ids, low: int, high: int, document: int) -> int:
    size = high - low
    while size > 1:
        half = size >> 1
        low += half * (documents[np.uint64(low + half - 1)] < document)
        size -= half
    return low + (size > 0 and documents[low] < document)
