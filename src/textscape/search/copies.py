"""Copies and near-copies: folding them in results, and finding every group of them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from textscape.numerics.arrays import Bools, Bytes, Floats, Hashes, Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.search.addresses import array_at, table_of
from textscape.search.index import Index
from textscape.search.sketches import SKETCH_BYTES, runs_of, word_hashes

# Results fold when so many bytes of their sketches agree, which is a similarity of about 0.9.
_FOLDED = 58
# A sketch's estimate is hardly ever this far below the true similarity.
_MARGIN = 0.2
CROWDED = -2


class Copies:
    def __init__(self, indexes: Sequence[Index]) -> None:
        self._indexes = indexes
        self._starts = offsets_of(np.array([index.size for index in indexes]))
        self._table = table_of(zip([it.sketches for it in indexes], self._starts, strict=False))

    def fold(self, rows: Offsets, scores: Floats, count: int) -> None:
        """In each line of rows, bring forward the first `count` that copy no earlier one.

        The lines are changed in place. Places left over hold -1, before and after. A line that was
        full and now has too few ends in CROWDED, since a deeper search may find more.
        """
        _fold(self._table, rows, scores, count)

    def of(self, row: int) -> Offsets:
        """The other rows that fold into this one."""
        found = np.empty(self._starts[-1], np.bool_)
        _mark_copies(self._table, row, found)
        rows = np.flatnonzero(found)
        return rows[rows != row]

    def groups(self, within: Bools, least: float) -> list[tuple[Offsets, float]]:
        """Rows joined by similarities of at least `least`, with the weakest that joins them.

        Similarity is the exact share of runs of three words that two documents have in common.
        """
        rows = np.flatnonzero(within)
        sketches = np.concatenate([index.sketches for index in self._indexes])[rows]
        rows, sketches = rows[sketches.any(axis=1)], sketches[sketches.any(axis=1)]
        hashes = cache(lambda segment: word_hashes(self._indexes[segment].words))

        def runs(place: int) -> Hashes:
            segment = int(np.searchsorted(self._starts, rows[place], side="right")) - 1
            forms, _, offsets = self._indexes[segment].tokens
            document = rows[place] - self._starts[segment]
            own = forms[offsets[document] : offsets[document + 1]]
            return np.unique(runs_of(own, hashes(segment)))

        members: dict[int, list[int]] = {}
        weakest: dict[int, float] = {}
        leaders: dict[int, int] = {}
        for pair in _likely_pairs(sketches, least).tolist():
            one, other = (leaders.get(place, place) for place in pair)
            if one == other or (similarity := _jaccard(*map(runs, pair))) < least:
                continue
            if len(members.get(one, ())) < len(members.get(other, ())):
                one, other = other, one
            joining = members.pop(other, [other])
            members.setdefault(one, [one]).extend(joining)
            leaders.update(dict.fromkeys(joining, one))
            weakest[one] = min(similarity, weakest.get(one, 1), weakest.pop(other, 1))
        groups = [(rows[sorted(members[leader])], weakest[leader]) for leader in members]
        return sorted(groups, key=lambda group: (-len(group[0]), group[0][0]))


def _jaccard(one: Hashes, other: Hashes) -> float:
    shared = len(np.intersect1d(one, other, assume_unique=True))
    return shared / (len(one) + len(other) - shared)


def _likely_pairs(sketches: Bytes, least: float) -> Offsets:
    """Pairs that agree in a whole band of their sketches and in most of the rest, likeliest first.

    In a band's bucket, each is paired only with the first and the one before, to stay linear.
    """
    size, width = len(sketches), 4 if least >= 0.75 else 3
    keys, places = [], np.arange(size)
    for start in range(0, SKETCH_BYTES - width + 1, width):
        band = sketches[:, start : start + width] @ 256 ** np.arange(width)
        order = np.argsort(band, kind="stable")
        later = np.diff(band[order], prepend=-1) == 0
        firsts = np.maximum.accumulate(np.where(later, 0, places))[later]
        for partners in (firsts, places[later] - 1):
            pairs = np.stack([order[partners], order[later]], axis=1)
            likely = pairs[_agreement(sketches, pairs) >= (least - _MARGIN) * SKETCH_BYTES]
            keys.append(likely[:, 0] * size + likely[:, 1])
    pairs = np.stack(np.divmod(np.unique(np.concatenate(keys)), size), axis=1)
    return pairs[np.argsort(-_agreement(sketches, pairs), kind="stable")]


def _agreement(sketches: Bytes, pairs: Offsets) -> Ids:
    return (sketches[pairs[:, 0]] == sketches[pairs[:, 1]]).sum(axis=1)


@kernel
def _sketch_of(table: Offsets, row: int) -> int:
    """The address of a row's sketch."""
    segment, size = 0, len(table)
    while size > 1:
        half = size >> 1
        segment, size = segment + half * (table[segment + half, 1] <= row), size - half
    return table[segment, 0] + (row - table[segment, 1]) * SKETCH_BYTES


@kernel
def _are_copies(one: int, other: int) -> bool:
    """Of the sketches at two addresses. A document with no words copies none."""
    same = filled = np.uint8(0)
    for lane in range(SKETCH_BYTES):
        same = np.uint8(same + (array_at(one, np.uint8)[lane] == array_at(other, np.uint8)[lane]))
    if same < _FOLDED:
        return False
    for lane in range(SKETCH_BYTES):
        filled = np.uint8(filled | array_at(one, np.uint8)[lane])
    return bool(filled)


@kernel
def _mark_copies(table: Offsets, row: int, found: Bools) -> None:
    own = _sketch_of(table, row)
    for segment in range(len(table)):
        address, start = table[segment, 0], table[segment, 1]
        for other in range(
            start, table[segment + 1, 1] if segment + 1 < len(table) else len(found)
        ):
            found[other] = _are_copies(own, address + (other - start) * SKETCH_BYTES)


@kernel
def _fold(table: Offsets, rows: Offsets, scores: Floats, count: int) -> None:
    sketches = np.empty(rows.shape[1], np.int64)
    for line in range(len(rows)):
        kept = 0
        for place in range(rows.shape[1]):
            if kept == count or rows[line, place] < 0:
                break
            sketches[kept], earlier = _sketch_of(table, rows[line, place]), 0
            while earlier < kept and not _are_copies(sketches[kept], sketches[earlier]):
                earlier += 1
            if earlier == kept:
                rows[line, kept], scores[line, kept] = rows[line, place], scores[line, place]
                kept += 1
        crowded = kept < count and rows[line, -1] >= 0
        for place in range(kept, rows.shape[1]):
            rows[line, place] = CROWDED if crowded and place == rows.shape[1] - 1 else -1
