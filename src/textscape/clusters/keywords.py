"""The terms that set each of thousands of groups apart, where `Namer` would take too long."""

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import Sparse


def keywords(counts: Sparse, leaves: Offsets, firsts: Offsets, stops: Offsets, most: int) -> Ids:
    """For each run of leaves, its best terms and then -1. `leaves` is by row of the term matrix.

    A term is good if many of the run's documents hold it and few others do.
    """
    cells, held = np.unique(
        leaves[counts.rows()].astype(np.int64) * counts.width + counts.columns, return_counts=True
    )
    ends = np.arange(stops.max(initial=0) + 1)
    offsets = np.searchsorted(cells, ends * counts.width)
    by_leaf = (offsets, (cells % max(counts.width, 1)).astype(np.int32), held.astype(np.float32))
    before = offsets_of(np.bincount(leaves, minlength=len(ends)))
    sizes, totals = before[stops] - before[firsts], counts.column_sizes()
    best, scores = np.full((len(firsts), most), -1, np.int32), np.zeros((len(firsts), most))

    def rank(start: int, stop: int) -> None:
        runs, scratch = slice(start, stop), np.zeros(counts.width, np.float32)
        spans = (firsts[runs], stops[runs], sizes[runs])
        _rank(*by_leaf, *spans, totals, counts.height, scratch, best[runs], scores[runs])

    in_chunks(rank, len(firsts), 256)
    return best


@kernel
def _rank(
    offsets: Offsets,
    columns: Ids,
    held: Floats,
    firsts: Offsets,
    stops: Offsets,
    sizes: Offsets,
    totals: Offsets,
    documents: int,
    sums: Floats,
    best: Ids,
    scores: np.ndarray,
) -> None:
    for run in range(len(firsts)):
        start, stop = offsets[firsts[run]], offsets[stops[run]]
        for entry in range(start, stop):
            sums[columns[entry]] += held[entry]
        for entry in range(start, stop):
            term = columns[entry]
            if not sums[term]:
                continue
            # Against all documents: against the rest, a corner's word would name a large run.
            lift = max(sums[term] / sizes[run] * documents / totals[term], 1.01)
            # One document's own words say little about a group of several.
            score, place = (sums[term] - 0.9) * np.log(lift) ** 1.5, best.shape[1]
            sums[term] = 0
            while place and scores[run, place - 1] < score:
                place -= 1
                if place + 1 < best.shape[1]:
                    best[run, place + 1] = best[run, place]
                    scores[run, place + 1] = scores[run, place]
                best[run, place], scores[run, place] = term, score
