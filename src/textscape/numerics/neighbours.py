"""Nearest neighbours by dot product: exact for few vectors, through k-means cells for many."""

from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.numerics.kmeans import kmeans
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import uniform_rows

# Up to here, comparing with every vector costs less than making cells.
EXACT_LIMIT = 8000
_CELL_SIZE = 128
_CELLS_SEARCHED = 24
_QUERIES_A_CHUNK = 2048


class Neighbours(NamedTuple):
    """For each query, its neighbours' numbers and dot products, nearest first."""

    ids: Ids
    similarities: Floats


class NeighbourIndex(NamedTuple):
    """Cell c holds `vectors[offsets[c]:offsets[c + 1]]`, whose numbers are in `ids`."""

    centres: Floats
    offsets: Offsets
    ids: Ids
    vectors: Floats

    def nearest(self, queries: Floats, count: int) -> Neighbours:
        """Each query's `count` nearest vectors, or all of them if there are fewer."""
        if len(self.centres) == 1:
            return exact_neighbours(queries, self.vectors, count)
        found = _blank(len(queries), min(count, len(self.ids)))
        searched = min(max(_CELLS_SEARCHED, count), len(self.centres))
        cells = exact_neighbours(queries, self.centres, searched).ids
        # Queries that start in one cell go on to much the same cells, which makes larger products.
        order = np.argsort(cells[:, 0], kind="stable")

        def search(start: int, stop: int) -> None:
            chunk = order[start:stop]
            wanted, vectors = cells[chunk], queries[chunk]
            ones = np.ones(wanted.size, np.float32)
            asking = uniform_rows(wanted, ones, len(self.centres)).transposed()
            best = _blank(len(chunk), found.ids.shape[1])
            # Near cells first: they raise the bar that the far cells' vectors then fail quickly.
            for cell in np.argsort(-np.diff(asking.offsets), kind="stable").tolist():
                rows = asking.columns[asking.offsets[cell] : asking.offsets[cell + 1]]
                if len(rows):
                    members = slice(self.offsets[cell], self.offsets[cell + 1])
                    products = vectors[rows] @ self.vectors[members].T
                    _keep_best(products, rows, self.ids[members], *best)
            found.ids[chunk], found.similarities[chunk] = best

        in_chunks(search, len(queries), _QUERIES_A_CHUNK)
        return found


def index_of(vectors: Floats, rng: np.random.Generator) -> NeighbourIndex:
    """An index of unit vectors."""
    if len(vectors) <= EXACT_LIMIT:
        centres, cells = vectors[:1], np.zeros(len(vectors), np.int32)
    else:
        centres, cells = kmeans(vectors, len(vectors) // _CELL_SIZE, rng, passes=5)
    order = np.argsort(cells, kind="stable").astype(np.int32)
    return NeighbourIndex(centres, offsets_of(np.bincount(cells)), order, vectors[order])


def neighbours_within(index: NeighbourIndex, vectors: Floats, count: int) -> Neighbours:
    """The nearest others of each of the vectors that the index was made from."""
    found = index.nearest(vectors, count + 1)
    others = found.ids != np.arange(len(vectors))[:, None]
    others[others.all(axis=1), -1] = False  # Equal vectors can crowd a vector out of its own list.
    shape = (len(vectors), found.ids.shape[1] - 1)
    return Neighbours(found.ids[others].reshape(shape), found.similarities[others].reshape(shape))


def exact_neighbours(queries: Floats, vectors: Floats, count: int) -> Neighbours:
    """Each query's `count` nearest vectors, by comparing with all of them."""
    found = _blank(len(queries), min(count, len(vectors)))
    ids = np.arange(len(vectors), dtype=np.int32)

    def search(start: int, stop: int) -> None:
        rows = np.arange(start, stop, dtype=np.int32)
        for first in range(0, len(vectors), 1024):
            block = slice(first, first + 1024)
            _keep_best(queries[start:stop] @ vectors[block].T, rows, ids[block], *found)

    in_chunks(search, len(queries), 512)
    return found


def _blank(queries: int, count: int) -> Neighbours:
    shape = (queries, count)
    return Neighbours(np.zeros(shape, np.int32), np.full(shape, -np.inf, np.float32))


@kernel
def _keep_best(products: Floats, rows: Ids, ids: Ids, best_ids: Ids, best: Floats) -> None:
    """Merge `products[i, j]`, of query `rows[i]` and vector `ids[j]`, into the sorted lists."""
    last = best.shape[1] - 1
    for i in range(len(rows)):
        row, values = rows[i], products[i]
        bar = best[row, last]
        for j in range(len(values)):
            value = values[j]
            if value > bar:
                place = last
                while place > 0 and best[row, place - 1] < value:
                    best[row, place] = best[row, place - 1]
                    best_ids[row, place] = best_ids[row, place - 1]
                    place -= 1
                best[row, place], best_ids[row, place] = value, ids[j]
                bar = best[row, last]
