"""Spherical k-means: groups of unit vectors by cosine."""

import numpy as np

from textscape.numerics.arrays import Floats, Ids, unit_rows
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import uniform_rows

# k-means++ looks at this many vectors for each centre that it seeds.
_SEEDING_POOL = 12


def kmeans(
    vectors: Floats, count: int, rng: np.random.Generator, passes: int = 20
) -> tuple[Floats, Ids]:
    """At most `count` unit centres, none of them empty, and each vector's centre."""
    centres = _seeds(vectors, count, rng)
    groups = nearest_centre(vectors, centres)
    for _ in range(passes):
        centres = unit_rows(sums_by(groups, vectors, len(centres)))
        before, groups = groups, nearest_centre(vectors, centres)
        if np.count_nonzero(before != groups) <= len(vectors) // 500:
            break
    used, places = np.unique(groups, return_inverse=True)
    return centres[used], places.astype(np.int32)


def nearest_centre(vectors: Floats, centres: Floats) -> Ids:
    """For each vector, the centre with the largest dot product."""
    nearest = np.empty(len(vectors), np.int32)

    def assign(start: int, stop: int) -> None:
        nearest[start:stop] = (vectors[start:stop] @ centres.T).argmax(axis=1)

    in_chunks(assign, len(vectors), 1024)
    return nearest


def sums_by(groups: Ids, vectors: Floats, count: int) -> Floats:
    """The sum of each group's vectors."""
    members = uniform_rows(groups[:, None], np.ones(len(groups), np.float32), count)
    return members.transposed().times(vectors)


def _seeds(vectors: Floats, count: int, rng: np.random.Generator) -> Floats:
    """k-means++ (Arthur and Vassilvitskii, 2007) on a random part of the vectors."""
    pool = vectors[rng.permutation(len(vectors))[: _SEEDING_POOL * count]]
    chosen, distances = [0], 1 - pool @ pool[0]
    while len(chosen) < count:
        reach = np.cumsum(np.where(distances > 1e-5, distances, 0), dtype=np.float64)
        if not reach[-1]:
            break
        chosen.append(int(np.searchsorted(reach, rng.random() * reach[-1], side="right")))
        distances = np.minimum(distances, 1 - pool @ pool[chosen[-1]])
    return pool[chosen]
