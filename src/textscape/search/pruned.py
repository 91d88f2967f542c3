"""The exact BM25 top k of plain words, without scoring what cannot reach it.

Each posting's impact, a byte, bounds its score. Those bounds are added up by document, and only
documents whose sum reaches the top are scored. As in MaxScore (Turtle and Flood, 1995), terms that
together cannot lift a document into the top propose none, and the longest of them are not read.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.addresses import array_at, table_of
from textscape.search.index import IMPACTS, K1, B, Index

# The top is a sorted list, so beyond this it is quicker to score everything.
DEEPEST = 1000
# Bounds are integers: a posting's gain in so many steps, times its term's share of so many.
_GAIN_STEPS, _RARITY_STEPS = 2048, 2048
# Scoring a document costs as much as adding up so many postings.
_SCORE_COST = 24
# The first documents to be scored are the best among so many postings for each place in the top.
_SEEDS = 10
_END_OF_QUERY = np.int64(-1).tobytes()
_ALL = np.ones(0, np.bool_)
_OFFSETS, _DOCUMENTS, _COUNTS, _IMPACTS, _PEAKS, _LENGTHS, _CEILINGS, _FIRST_ROW = range(8)


class Pruner:
    def __init__(self, indexes: Sequence[Index]) -> None:
        *starts, self._size = accumulate((index.size for index in indexes), initial=0)
        self._mean = sum(index.total_length for index in indexes) / self._size or 1.0
        self._segments = [
            (*it.postings, it.impacts, it.peaks, it.lengths, _ceilings(it, self._mean), start)
            for it, start in zip(indexes, starts, strict=True)
        ]
        self._table, self._longest = table_of(self._segments), max(it.size for it in indexes)
        # One for each thread at work.
        self._sums: list[Ids] = []

    def top(self, queries: list[bytes], count: int, within: Bools | None) -> tuple[Offsets, Floats]:
        """For each query's records, the best `count` allowed rows and their scores.

        Earlier rows win ties. Places left over hold -1 and 0.
        """
        shape, allowed = (len(queries), count), _ALL if within is None else within
        rows, scores = np.empty(shape, np.int64), np.empty(shape, np.float32)
        try:
            sums = self._sums.pop()
        except IndexError:
            sums = np.zeros(self._longest + 1, np.int32)
        records = _END_OF_QUERY.join(queries)
        _search(self._table, self._size, self._mean, records, allowed, sums, rows, scores)
        self._sums.append(sums)
        return rows, scores


def _ceilings(index: Index, mean: float) -> Ids:
    """By impact, more than a posting can gain at the collection's mean length, in steps.

    A gain is 1 / (1 + odds). The mean scales the odds, but for a part of at most K1 * (1 - B).
    """
    odds = IMPACTS / np.arange(1, IMPACTS + 1) - 1
    ratio = (index.total_length / index.size or 1.0) / mean
    least = np.minimum(odds * ratio, odds + (odds - K1 * (1 - B)).clip(min=0) * (ratio - 1))
    return (_GAIN_STEPS / (1 + least) + 1.1).astype(np.int32)


@kernel
def _search(
    table: Offsets, size: int, mean: float, records: bytes, allowed: Bools, sums: Ids,
    rows: Offsets, scores: Floats,
) -> None:  # fmt: skip
    """Arrays are filled by loops, which compile far sooner than slices."""
    numbers, width, depth = np.frombuffer(records, np.int64), 1 + len(table), rows.shape[1]
    # Documents are scored in batches of a power of two, with some more than the top holds.
    most, batch = len(numbers) // width + 1, 16
    while 4 * batch < 5 * depth:
        batch *= 2
    # By term, commonest first: its record, its rarity in steps, its entries in a segment, the
    # bound of all commoner terms, and its rarity.
    room, rarity = np.empty((5, most), np.int64), np.empty(most)
    order, weight, low, high, reach = room[0], room[1], room[2], room[3], room[4]
    # The top, as keys that sort as hits do, and the documents that wait to be scored.
    top, waiting = np.empty(depth, np.int64), np.empty(2 * batch, np.int64)
    totals, at = np.empty(batch), 0
    for query in range(len(rows)):
        terms, whole = 0, 0.0
        while at < len(numbers) and numbers[at] >= 0:
            place = terms
            while place and numbers[order[place - 1]] < numbers[at]:
                order[place], place = order[place - 1], place - 1
            # A term that no document holds comes last, and is written over.
            order[place], terms, at = at, terms + (numbers[at] > 0), at + width
        at += 1
        for term in range(terms):
            held = numbers[order[term]]
            rarity[term] = np.log(1 + (size - held + 0.5) / (held + 0.5))
            whole += rarity[term]
        for term in range(terms):
            weight[term] = int(rarity[term] / whole * _RARITY_STEPS) + 1
        for place in range(depth):
            top[place] = 0

        for segment in range(len(table) if terms else 0):
            own = table[segment]
            offsets, peaks = array_at(own[_OFFSETS], np.int64), array_at(own[_PEAKS], np.uint8)
            reach[0] = 0
            for term in range(terms):
                id = numbers[order[term] + 1 + segment]
                low[term], high[term], reach[term + 1] = 0, 0, reach[term]
                if id >= 0:
                    low[term], high[term] = offsets[id], offsets[id + 1]
                    reach[term + 1] += weight[term] * array_at(own[_CEILINGS], np.int32)[peaks[id]]
            documents, first_row = array_at(own[_DOCUMENTS], np.int32), own[_FIRST_ROW]
            # The `weak` commonest terms propose no documents, and the first `unread` are not added.
            steps = _GAIN_STEPS * _RARITY_STEPS / whole
            bar, weak, proposals, unread = int(_score(top[-1]) * steps), terms, 0, 0
            while weak and reach[weak] > bar:
                weak -= 1
                proposals += high[weak] - low[weak]
            if not proposals:
                continue
            while unread < weak and high[unread] - low[unread] > _SCORE_COST * proposals:
                unread += 1
            # Sums are not cleared. Each search counts from above the last one's, kept at the end.
            if sums[-1] + reach[terms] >= 1 << 31:
                for document in range(len(sums)):
                    sums[document] = 0
            zero = sums[-1]
            sums[-1] += reach[terms]
            for term in range(unread, terms):
                _add(own, low[term], high[term], weight[term], zero, sums)

            count = 0
            if not bar:
                count = _seed(own, terms, low, high, depth, allowed, sums, waiting[:batch])
            term, entry = terms - 1, low[terms - 1]
            while True:
                _rank(own, mean, terms, low, high, rarity, count, waiting, totals, top)
                bar, count = int(_score(top[-1]) * steps), 0
                need = zero + max(bar - reach[unread], 0)
                while count < batch and term >= unread and reach[term + 1] > bar:
                    end = high[term]
                    while entry < end and sums[np.uint32(documents[entry])] <= need:
                        entry += 1
                    if entry == end:
                        term, entry = term - 1, low[term - 1]
                        continue
                    document = documents[entry]  # Its sum is wiped, so it is scored only once.
                    sums[document], waiting[count] = 0, document
                    count += not len(allowed) or allowed[first_row + document]
                if not count:
                    break
        for place in range(depth):
            scores[query, place], rows[query, place] = _score(top[place]), ~np.int32(top[place])


@kernel
def _add(segment: Offsets, low: int, high: int, weight: int, zero: int, sums: Ids) -> None:
    documents = array_at(segment[_DOCUMENTS], np.uint32)
    impacts = array_at(segment[_IMPACTS], np.uint8)
    ceilings = array_at(segment[_CEILINGS], np.int32)
    for entry in range(low, high):
        document = documents[entry]
        sums[document] = max(sums[document], np.int32(zero)) + weight * ceilings[impacts[entry]]


@kernel
def _seed(
    segment: Offsets, terms: int, low: Offsets, high: Offsets, depth: int, allowed: Bools,
    sums: Ids, waiting: Offsets,
) -> int:  # fmt: skip
    """Fill `waiting` with a good start for the top, and say how many there are.

    The rarest terms' documents fall into groups by their low bits, and each group gives its best.
    """
    documents, seen, count = array_at(segment[_DOCUMENTS], np.int32), 0, 0
    for place in range(len(waiting)):
        waiting[place] = 0
    while terms and seen < _SEEDS * depth:
        terms -= 1
        seen += high[terms] - low[terms]
        for entry in range(low[terms], high[terms]):
            document = documents[entry]
            if not len(allowed) or allowed[segment[_FIRST_ROW] + document]:
                group = np.uint64(document & len(waiting) - 1)
                waiting[group] = max(waiting[group], sums[np.uint32(document)] << 32 | document)
    for place in range(len(waiting)):
        if waiting[place]:
            waiting[count] = waiting[place] & 0xFFFFFFFF
            sums[waiting[count]], count = 0, count + 1
    return count


@kernel
def _rank(
    segment: Offsets, mean: float, terms: int, low: Offsets, high: Offsets,
    rarity: NDArray[np.float64], count: int, waiting: Offsets, totals: NDArray[np.float64],
    top: Offsets,
) -> None:  # fmt: skip
    """Score the waiting documents into the top. They are sought in step, so that loads overlap."""
    documents = array_at(segment[_DOCUMENTS], np.int32)
    counts, lengths = array_at(segment[_COUNTS], np.uint16), array_at(segment[_LENGTHS], np.int32)
    entries = waiting[len(totals) :]
    for place in range(count):
        totals[place] = 0
    for term in range(terms if count else 0):
        size = high[term] - low[term]
        if not size:
            continue
        for place in range(count):
            entries[place] = low[term]
        while size > 1:
            half = size >> 1
            for place in range(count):
                beyond = waiting[place] - documents[entries[place] + half]
                entries[place] += half & ~(beyond >> 63)
            size -= half
        for place in range(count):
            document, entry = waiting[place], entries[place]
            times = counts[entry] * (documents[entry] == document)
            saturation = K1 * (1 - B + B * lengths[document] / mean)
            totals[place] += rarity[term] * times / (times + saturation)
    for place in range(count):
        row = segment[_FIRST_ROW] + waiting[place]
        key = np.int64(np.float32(totals[place]).view(np.int32)) << 32 | (~row & 0xFFFFFFFF)
        if key > top[-1]:
            for rank in range(len(top)):  # No branch for the processor to misjudge.
                top[rank], key = max(top[rank], key), min(top[rank], key)


@kernel
def _score(key: np.int64) -> np.float32:
    return np.int32(key >> 32).view(np.float32)
