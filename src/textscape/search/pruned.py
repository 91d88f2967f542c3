"""The exact BM25 top k of plain words, without scoring what cannot reach it.

This is MaxScore (Turtle and Flood, 1995), a window of documents at a time. Once the weakest terms
together cannot lift a document into the top, only the other terms' postings propose documents.
A weak term with far more postings than that is not read, but sought in for those that still can.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.index import K1, B, Index

# The top is a sorted list, so beyond this it is quicker to score everything.
DEEPEST = 1000
# A window's sums stay in the nearest cache.
_WINDOW = 8192
# Bounds are widened by more than rounding can take from them.
_SLACK = 1.00001
_LEAST = 1e-30
# Seeking a document in a term's postings costs as much as adding up so many of them.
_SEEK_COST = 12
_ALL = np.ones(0, np.bool_)


class Pruner:
    def __init__(self, indexes: Sequence[Index]) -> None:
        *starts, size = accumulate((index.size for index in indexes), initial=0)
        mean = sum(index.total_length for index in indexes) / size or 1.0
        # Room to work in, one for each thread at work. A search leaves its sums at zero.
        self._windows: list[NDArray[np.float64]] = []
        self._segments = [
            # A longer mean than the segment's own raises no score by more than their ratio.
            (
                *it.postings,
                it.lengths,
                it.peaks,
                max(1.0, mean / _mean_length(it)),
                mean,
                size,
                starts[segment],
                segment,
                len(indexes),
            )
            for segment, it in enumerate(indexes)
        ]

    def top(self, queries: list[bytes], count: int, within: Bools | None) -> tuple[Offsets, Floats]:
        """For each query's records, the best `count` allowed rows and their scores.

        Earlier rows win ties. Places left over hold -1 and 0.
        """
        ends = np.array([*accumulate(map(len, queries))], np.int64)
        records = np.frombuffer(b"".join(queries), np.int64)
        shape, allowed = (len(queries), count), _ALL if within is None else within
        rows, scores = np.empty(shape, np.int64), np.empty(shape, np.float32)
        try:
            window = self._windows.pop()
        except IndexError:
            window = np.zeros(2 * _WINDOW)
        for segment in self._segments:
            _search(*segment, allowed, ends, records, window, rows, scores)
        self._windows.append(window)
        return rows, scores


def _mean_length(index: Index) -> float:
    return index.total_length / index.size or 1.0


@kernel
def _search(
    offsets: Offsets, documents: Ids, counts: NDArray[np.uint16], lengths: Ids, peaks: Floats,
    stretch: float, mean: float, size: int, first_row: int, segment: int, segments: int,
    allowed: Bools, ends: Offsets, records: Offsets, window: NDArray[np.float64],
    rows: Offsets, scores: Floats,
) -> None:  # fmt: skip
    """Merge one segment's best documents into each query's top. The first segment starts it."""
    sums, gains = window[:_WINDOW], window[_WINDOW:]
    # By term, weakest first: its rarity, the bound of all weaker terms, and where its entries in
    # the window start, where they end, and where all of them end.
    rarity, reach = np.empty(len(records)), np.zeros(len(records) + 1)
    places = np.empty((3, len(records)), np.int64)
    since, at, stop = places[0], places[1], places[2]
    slope, last = K1 * B / mean, scores.shape[1] - 1
    # The top as keys that sort as hits do: a score's bits, and then its row's inverted.
    top = np.empty(last + 1, np.int64)
    for query in range(len(ends)):
        for place in range(last + 1):
            top[place] = _key(scores[query, place], rows[query, place]) if segment else 0
        found = 0
        for record in range(ends[query - 1] // 8 if query else 0, ends[query] // 8, 1 + segments):
            held, term, place = records[record], records[record + 1 + segment], found
            if term < 0:
                continue
            weight = np.log(1 + (size - held + 0.5) / (held + 0.5))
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
            bar, start, proposals = _score(top[last]) / _SLACK, len(lengths), 0
            while weak < found and reach[weak + 1] < bar:
                weak += 1
            for term in range(weak, found):
                if at[term] < stop[term]:
                    start = min(start, documents[at[term]])
                    proposals += stop[term] - at[term]
            if not proposals:
                break
            sought = 0
            while sought < weak and stop[sought] - at[sought] > _SEEK_COST * proposals:
                sought += 1
            for term in range(sought, found):
                low = at[term]
                if term < weak:
                    low = _first_from(documents, low, stop[term], start)
                high = _first_from(documents, low, stop[term], start + _WINDOW)
                since[term], at[term] = low, high
                _weigh(documents, counts, lengths, low, high, rarity[term], slope, gains)
                _add(gains, documents, low, high, start, sums)

            for term in range(sought):
                since[term] = at[term]
            need = max(bar - reach[sought], _LEAST)
            for term in range(found - 1, weak - 1, -1):
                for other in range(sought):
                    at[other] = since[other]
                for entry in range(since[term], at[term]):
                    document = documents[np.uint64(entry)]
                    slot = np.uint64(document - start)
                    total, sums[slot] = sums[slot], 0
                    if total < need:
                        continue
                    for other in range(sought - 1, -1, -1):
                        if total + reach[other + 1] < bar:
                            break
                        its = at[other] = _first_from(documents, at[other], stop[other], document)
                        if its < stop[other] and documents[its] == document:
                            total += _gain(rarity[other], counts[its], slope * lengths[document])
                    key = _key(total, first_row + document)
                    if key > top[last] and (not len(allowed) or allowed[first_row + document]):
                        for place in range(last + 1):  # No branch for the processor to misjudge.
                            top[place], key = max(top[place], key), min(top[place], key)
                        bar = _score(top[last]) / _SLACK
                        need = max(bar - reach[sought], _LEAST)
            for term in range(sought, weak):
                for entry in range(since[term], at[term]):
                    sums[np.uint64(documents[np.uint64(entry)] - start)] = 0
        for place in range(last + 1):
            scores[query, place], rows[query, place] = _score(top[place]), ~np.int32(top[place])


@kernel
def _gain(rarity: float, count: float, discount: float) -> float:
    return rarity * count / (count + K1 * (1 - B) + discount)


@kernel
def _weigh(
    documents: Ids, counts: NDArray[np.uint16], lengths: Ids, low: int, high: int,
    rarity: float, slope: float, gains: NDArray[np.float64],
) -> None:  # fmt: skip
    """In two passes, so that the divisions can use vector instructions."""
    own, times = documents[low:high], counts[low:high]
    for step in range(len(own)):
        gains[step] = lengths[np.uint32(own[step])]
    for step in range(len(times)):
        gains[step] = _gain(rarity, times[step], slope * gains[step])


@kernel
def _add(
    gains: NDArray[np.float64], documents: Ids, low: int, high: int, start: int,
    sums: NDArray[np.float64],
) -> None:  # fmt: skip
    """Four at a time: they are different documents, so no load has to wait for a store."""
    fours, one = (high - low) // 4 * 4, np.uint64(1)
    for step in range(0, fours, 4):
        entry, gain = np.uint64(low + step), np.uint64(step)
        a, b = np.uint64(documents[entry] - start), np.uint64(documents[entry + one] - start)
        entry += one + one
        c, d = np.uint64(documents[entry] - start), np.uint64(documents[entry + one] - start)
        first, second = sums[a] + gains[gain], sums[b] + gains[gain + one]
        gain += one + one
        third, fourth = sums[c] + gains[gain], sums[d] + gains[gain + one]
        sums[a], sums[b], sums[c], sums[d] = first, second, third, fourth
    for step in range(fours, high - low):
        sums[documents[low + step] - start] += gains[step]


@kernel
def _key(score: float, row: int) -> np.int64:
    return np.int64(np.float32(score).view(np.int32)) << 32 | (~row & 0xFFFFFFFF)


@kernel
def _score(key: np.int64) -> np.float32:
    return np.int32(key >> 32).view(np.float32)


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
