"""The exact BM25 top k of plain words, without scoring what cannot reach it.

This is MaxScore (Turtle and Flood, 1995), a window of documents at a time. Once the weakest terms
together cannot lift a document into the top, only the other terms' postings propose documents.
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
_WINDOW = 4096
# Bounds are widened by more than rounding can take from them.
_SLACK = 1.00001
_ALL = np.ones(0, np.bool_)


class Pruner:
    def __init__(self, indexes: Sequence[Index]) -> None:
        *starts, size = accumulate((index.size for index in indexes), initial=0)
        mean = sum(index.total_length for index in indexes) / size or 1.0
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
        for segment in self._segments:
            _search(*segment, allowed, ends, records, rows, scores)
        return rows, scores


def _mean_length(index: Index) -> float:
    return index.total_length / index.size or 1.0


@kernel
def _search(
    offsets: Offsets, documents: Ids, counts: NDArray[np.uint16], lengths: Ids, peaks: Floats,
    stretch: float, mean: float, size: int, first_row: int, segment: int, segments: int,
    allowed: Bools, ends: Offsets, records: Offsets, rows: Offsets, scores: Floats,
) -> None:  # fmt: skip
    """Merge one segment's best documents into each query's top. The first segment starts it."""
    sums, proposed = np.zeros(_WINDOW), np.empty(_WINDOW + 1, np.int32)
    # By term, weakest first: rarity, next entry, last entry, and the bound of all weaker terms.
    rarity, reach = np.empty(len(records)), np.zeros(len(records) + 1)
    at, stop = np.empty(len(records), np.int64), np.empty(len(records), np.int64)
    base, slope, last = K1 * (1 - B), K1 * B / mean, scores.shape[1] - 1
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
            bar, start = _score(top[last]) / _SLACK, len(lengths)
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
                slot = np.uint64(proposed[step])
                row = first_row + start + proposed[step]
                key, sums[slot] = _key(sums[slot], row), 0
                if key > top[last] and (not len(allowed) or allowed[row]):
                    for place in range(last + 1):  # No branch here for the processor to misjudge.
                        top[place], key = max(top[place], key), min(top[place], key)
        for place in range(last + 1):
            scores[query, place], rows[query, place] = _score(top[place]), ~np.int32(top[place])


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
