"""Every group of copies and near-copies: pairs proposed by MinHash, and then checked exactly."""

from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bools, Bytes, Hashes, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import each
from textscape.search.addresses import array_at, table_of
from textscape.search.index import Index
from textscape.search.sketches import SKETCH_BYTES, runs_of, word_hashes

# A sketch's estimate is hardly ever this far below the true similarity.
_MARGIN = 0.2


def groups_of(indexes: Sequence[Index], within: Bools, least: float) -> list[tuple[Offsets, float]]:
    """Rows joined by similarities of at least `least`, with the weakest that joins them.

    Similarity is the exact share of runs of three words that two documents have in common.
    The largest group comes first.
    """
    sketches = np.concatenate([index.sketches for index in indexes])
    rows = np.flatnonzero(within & sketches.view(np.uint64).any(axis=1))
    pairs = _likely_pairs(sketches, rows, least)
    starts = offsets_of(np.array([index.size for index in indexes])).tolist()
    segments = [
        (start, index.tokens.ids, index.tokens.offsets, word_hashes(index.words), index.words.size)
        for start, index in zip(starts, indexes, strict=False)
    ]
    leaders, weakest = np.arange(len(within)), np.ones(len(within))
    _join(table_of(segments), pairs, least, leaders, weakest)

    sizes = np.bincount(leaders)[leaders]
    rows = np.flatnonzero(sizes > 1)
    rows = rows[np.lexsort((leaders[rows], -sizes[rows]))]
    groups = np.split(rows, np.flatnonzero(leaders[rows] == rows))[1:]
    return [(group, float(weakest[group[0]])) for group in groups]


def _likely_pairs(sketches: Bytes, rows: Offsets, least: float) -> Offsets:
    """Pairs that agree in a whole band of their sketches and in most of the rest, likeliest first.

    Each is one number, of two halves. In a band's bucket, a row is paired only with the first and
    the one before, to stay linear.
    """
    width = 4 if least >= 0.75 else 3

    def pairs_in(start: int) -> Offsets:
        # Sorting the band and the row as one number is several times faster than `argsort`.
        packed = rows.astype("<i8")
        packed.view(np.uint8).reshape(-1, 8)[:, 4 : 4 + width] = sketches[
            rows, start : start + width
        ]
        packed.sort()
        order, bands = packed & 0xFFFFFFFF, packed >> 32
        later = np.flatnonzero(bands[1:] == bands[:-1]) + 1
        firsts = np.maximum.accumulate(np.where(np.diff(later, prepend=-1) > 1, later - 1, 0))
        pairs = np.concatenate([order[it] << 32 | order[later] for it in (firsts, later - 1)])
        return pairs[_differences(sketches, pairs) <= (1 - least + _MARGIN) * SKETCH_BYTES]

    pairs = np.sort(np.concatenate(each(pairs_in, range(0, SKETCH_BYTES - width + 1, width))))
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return pairs[np.argsort(_differences(sketches, pairs), kind="stable")]


@kernel
def _differences(sketches: Bytes, pairs: Offsets) -> Bytes:
    counts = np.empty(len(pairs), np.uint8)
    for place in range(len(pairs)):
        one, other, count = sketches[pairs[place] >> 32], sketches[pairs[place] & 0xFFFFFFFF], 0
        for lane in range(SKETCH_BYTES):
            count += one[lane] != other[lane]
        counts[place] = count
    return counts


@kernel
def _join(
    table: Offsets, pairs: Offsets, least: float, leaders: Offsets, weakest: NDArray[np.float64]
) -> None:
    """Union-find, in which a group's first row leads it and holds its weakest link."""
    for pair in pairs:
        one, other = _leader(leaders, pair >> 32), _leader(leaders, pair & 0xFFFFFFFF)
        if one != other:
            similarity = _jaccard(_runs(table, pair >> 32), _runs(table, pair & 0xFFFFFFFF))
            if similarity >= least:
                leaders[max(one, other)] = min(one, other)
                weakest[min(one, other)] = min(similarity, weakest[one], weakest[other])
    for row in range(len(leaders)):
        leaders[row] = leaders[leaders[row]]


@kernel
def _leader(leaders: Offsets, row: int) -> int:
    while leaders[row] != row:
        leaders[row] = leaders[leaders[row]]
        row = leaders[row]
    return row


@kernel
def _runs(table: Offsets, row: int) -> Hashes:
    segment = len(table) - 1
    while table[segment, 0] > row:
        segment -= 1
    own = table[segment]
    offsets, document = array_at(own[2], np.int64), row - own[0]
    forms = numba.carray(array_at(own[1], np.int32), offsets[document + 1])[offsets[document] :]
    return runs_of(forms, numba.carray(array_at(own[3], np.uint64), own[4]))


@kernel
def _jaccard(one: Hashes, other: Hashes) -> float:
    """By a hash table with linear probing, in which a run has a bit for each side that holds it."""
    size = 16
    while size < 2 * (len(one) + len(other)):
        size *= 2
    runs, sides, shared, distinct = np.empty(size, np.uint64), np.zeros(size, np.uint8), 0, 0
    for side in range(1, 3):
        for run in one if side == 1 else other:
            slot = np.int64(run) & size - 1
            while sides[slot] and runs[slot] != run:
                slot = slot + 1 & size - 1
            distinct += sides[slot] == 0
            shared += sides[slot] == 3 - side
            runs[slot] = run
            sides[slot] |= side
    return shared / distinct
