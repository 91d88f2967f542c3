"""Laying out the sample: neighbours attract, random others repel, and clusters hold together."""

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.numerics.kmeans import sums_by
from textscape.numerics.neighbours import Neighbours
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import Sparse, uniform_rows
from textscape.numerics.svd import principal_axes

_PASSES = 200
_REPELLED = 16
_REPULSION = 30.0
# A link between two regions pulls this much, against 1 within one.
_CROSSING = 0.15
_COHESION = 0.05


def lay_out(
    vectors: Floats, neighbours: Neighbours, regions: Ids, rng: np.random.Generator
) -> Floats:
    """A place within -1..1 for each vector, near its neighbours and the rest of its region.

    The forces are t-SNE's, with the repulsion sampled as in UMAP (Damrich and others, 2023). Each
    pass reads the old places and writes new ones, so the order of the threads cannot matter.
    """
    count = len(vectors)
    pulled = _links(neighbours, regions)
    pulling = pulled.transposed()
    sizes = np.bincount(regions)
    places, moved = _start(vectors, regions, sizes, rng), np.empty((count, 2), np.float32)
    shuffled = np.resize(rng.permutation(count), count + _REPELLED)

    def move(start: int, stop: int) -> None:
        _move(
            start, stop, places, *pulled[:3], *pulling[:3], regions, centres, others, picks,
            rate, repulsion, moved,
        )  # fmt: skip

    for done in np.linspace(0, 1, _PASSES, endpoint=False):
        sums = [np.bincount(regions, places[:, axis]) for axis in (0, 1)]
        centres = (np.stack(sums, axis=1) / sizes[:, None]).astype(np.float32)
        # A run of a shuffled list is a random sample that a core can read in one sweep.
        others = np.ascontiguousarray(places[shuffled].T)
        picks = rng.integers(count, size=count, dtype=np.int32)
        # Weak repulsion at first lets the regions sort themselves out.
        rate, repulsion = np.float32(1 - done), np.float32(_REPULSION * min(1, 0.05 + 2.5 * done))
        in_chunks(move, count, 4096)
        places, moved = moved, places
    return _fitted(places)


def _links(neighbours: Neighbours, regions: Ids) -> Sparse:
    """Nearer neighbours pull harder, and unrelated ones not at all."""
    ranks = np.arange(neighbours.ids.shape[1], dtype=np.float32)
    weights = np.where(regions[:, None] == regions[neighbours.ids], 1, _CROSSING) / (1 + ranks / 4)
    weights *= neighbours.similarities > 0
    return uniform_rows(neighbours.ids, weights.astype(np.float32), len(regions))


def _start(vectors: Floats, regions: Ids, sizes: Offsets, rng: np.random.Generator) -> Floats:
    """Each region starts as a small cloud, at its centre's place along the two principal axes."""
    centres = sums_by(regions, vectors, len(sizes)) / sizes[:, None].astype(np.float32)
    centred = 0.8 * centres[regions] + 0.2 * vectors
    centred -= centred.mean(axis=0)
    axes = principal_axes(centred)[0][:, :2]
    places = rng.normal(0, 0.05, (len(vectors), 2)).astype(np.float32)
    along = centred @ axes
    places[:, : axes.shape[1]] += 5 * along / along.std(axis=0)
    return places


def _fitted(places: Floats) -> Floats:
    """Centred, turned so that the long side lies across the screen, and scaled into -1..1."""
    places = places - places.mean(axis=0)
    places = places @ np.linalg.eigh(places.T @ places)[1][:, ::-1]
    places -= (places.max(axis=0) + places.min(axis=0)) / 2
    return (places / (np.abs(places).max() or 1)).astype(np.float32)


@kernel
def _move(
    start: int,
    stop: int,
    places: Floats,
    out_offsets: Offsets,
    out_ids: Ids,
    out_weights: Floats,
    in_offsets: Offsets,
    in_ids: Ids,
    in_weights: Floats,
    regions: Ids,
    centres: Floats,
    others: Floats,
    picks: Ids,
    rate: np.float32,
    repulsion: np.float32,
    moved: Floats,
) -> None:
    one = np.float32(1)
    for point in range(start, stop):
        x, y = places[point, 0], places[point, 1]
        force_x = force_y = stiffness = np.float32(0)
        for offsets, ids, weights in (
            (out_offsets, out_ids, out_weights),
            (in_offsets, in_ids, in_weights),
        ):
            for link in range(np.uint64(offsets[point]), np.uint64(offsets[point + 1])):
                other = np.uint32(ids[link])
                dx, dy = places[other, 0] - x, places[other, 1] - y
                pull = weights[link] / (one + dx * dx + dy * dy)
                force_x += pull * dx
                force_y += pull * dy
                stiffness += pull
        first = np.uint64(picks[point])
        for other in range(first, first + np.uint64(_REPELLED)):
            dx, dy = others[0, other] - x, others[1, other] - y
            near = one / (one + dx * dx + dy * dy)
            force_x -= repulsion * near * near * dx
            force_y -= repulsion * near * near * dy
        dx, dy = centres[regions[point], 0] - x, centres[regions[point], 1] - y
        pull = np.float32(_COHESION) / np.sqrt(one + dx * dx + dy * dy)
        # Dividing by the stiffness keeps a point with many links from overshooting.
        step = rate / (stiffness + pull + np.float32(0.25))
        moved[point, 0] = x + step * (force_x + pull * dx)
        moved[point, 1] = y + step * (force_y + pull * dy)
