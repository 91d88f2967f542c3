"""Laying out the sample: neighbours attract, random others repel, and clusters hold together."""

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.numerics.kmeans import sums_by
from textscape.numerics.neighbours import Neighbours
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import Sparse
from textscape.numerics.svd import principal_axes

_PASSES = 200
# How many random others push each point in a pass, and how hard against its links' pull.
_REPELLED = 64
_REPULSION = 1.2
# Each level of the tree at which a link's ends part weakens it by this factor.
_CROSSING = 0.45
# The pull to the centre of a point's region, against that of its links.
_COHESION = 0.01
_LONGEST_STEP = 4.0


def lay_out(
    vectors: Floats, neighbours: Neighbours, levels: list[Ids], rng: np.random.Generator
) -> Floats:
    """A place within -1..1 for each vector, near its neighbours and the rest of its cluster.

    `levels` gives each vector's cluster at each level, coarsest first. The forces are t-SNE's,
    with the repulsion sampled as in UMAP. Each pass reads the old places and writes new ones, so
    the order of the threads cannot matter.
    """
    count, regions = len(vectors), levels[0]
    links = _links(neighbours, levels)
    sizes = np.bincount(regions)
    places, moved = _start(vectors, regions, sizes, rng), np.empty((count, 2), np.float32)
    shuffled = np.resize(rng.permutation(count), count + _REPELLED)
    # Among few points each sampled other is a larger share of them all.
    repulsion = _REPULSION * min(1, (count / 1000) ** 0.5)

    def move(start: int, stop: int) -> None:
        _move(start, stop, places, *links[:3], regions, centres, others, picks, rate, push, moved)

    for done in np.linspace(0, 1, _PASSES, endpoint=False):
        sums = [np.bincount(regions, places[:, axis]) for axis in (0, 1)]
        centres = (np.stack(sums, axis=1) / sizes[:, None]).astype(np.float32)
        # A run of a shuffled list is a random sample that a core can read in one sweep.
        others = np.ascontiguousarray(places.take(shuffled, axis=0).T)
        picks = rng.integers(count, size=count, dtype=np.int32)
        # Weak repulsion at first lets the regions sort themselves out.
        rate, push = np.float32(1 - done), np.float32(repulsion * min(1, 0.05 + 2.5 * done))
        in_chunks(move, count, 4096)
        places, moved = moved, places
    return _fitted(places)


def _links(neighbours: Neighbours, levels: list[Ids]) -> Sparse:
    """Links both ways between neighbours. Nearer ones pull harder, and unrelated ones not at all.

    Each point's links weigh 1 together. Otherwise repulsion would drive the weakly linked ones out
    into a halo.
    """
    count, width = neighbours.ids.shape
    weights = (neighbours.similarities > 0) / (1 + np.arange(width) / 4)
    for clusters in [levels[0], *levels]:
        weights[clusters[:, None] != clusters[neighbours.ids]] *= _CROSSING
    starts, ends = np.repeat(np.arange(count, dtype=np.int32), width), neighbours.ids.ravel()
    starts, ends = np.concatenate([starts, ends]), np.concatenate([ends, starts])
    weights = np.tile(weights.ravel(), 2)
    weights /= np.bincount(starts, weights)[starts] + 1e-9
    order = np.argsort(starts, kind="stable")
    offsets = offsets_of(np.bincount(starts, minlength=count))
    return Sparse(offsets, ends[order], weights[order].astype(np.float32), count)


def _start(vectors: Floats, regions: Ids, sizes: Offsets, rng: np.random.Generator) -> Floats:
    """Each region starts as a small cloud, at its centre's place along the two principal axes."""
    centres = sums_by(regions, vectors, len(sizes)) / sizes[:, None].astype(np.float32)
    centred = 0.8 * centres[regions] + 0.2 * vectors
    centred -= centred.mean(axis=0)
    axes = principal_axes(centred)[0][:, :2]
    places = rng.normal(0, 0.05, (len(vectors), 2)).astype(np.float32)
    along = centred @ axes
    places[:, : axes.shape[1]] += 5 * along / (along.std(axis=0) + 1e-9)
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
    offsets: Offsets,
    linked: Ids,
    weights: Floats,
    regions: Ids,
    centres: Floats,
    others: Floats,
    picks: Ids,
    rate: np.float32,
    push: np.float32,
    moved: Floats,
) -> None:
    one = np.float32(1)
    for point in range(start, stop):
        x, y = places[point, 0], places[point, 1]
        dx, dy = centres[regions[point], 0] - x, centres[regions[point], 1] - y
        stiffness = np.float32(_COHESION) / np.sqrt(one + dx * dx + dy * dy)
        force_x, force_y = stiffness * dx, stiffness * dy
        # Unsigned indices spare the check for negative ones, which lets these loops vectorise.
        for link in range(np.uint64(offsets[point]), np.uint64(offsets[point + 1])):
            other = np.uint32(linked[link])
            dx, dy = places[other, 0] - x, places[other, 1] - y
            pull = weights[link] / (one + dx * dx + dy * dy)
            force_x += pull * dx
            force_y += pull * dy
            stiffness += pull
        first = np.uint64(picks[point])
        for pick in range(first, first + np.uint64(_REPELLED)):
            dx, dy = others[0, pick] - x, others[1, pick] - y
            near = one / (one + dx * dx + dy * dy)
            force_x -= push * near * near * dx
            force_y -= push * near * near * dy
        # Dividing by the stiffness keeps a point from overshooting its neighbours. The step is
        # limited too, or one close encounter would throw a point off the map.
        stiffness += np.sqrt(force_x * force_x + force_y * force_y) / np.float32(_LONGEST_STEP)
        moved[point, 0] = x + rate * force_x / stiffness
        moved[point, 1] = y + rate * force_y / stiffness
