"""One step of a story: from an article and its candidates to the directions that it took."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Floats, Ids, Offsets, unit_rows
from textscape.numerics.kmeans import kmeans
from textscape.numerics.sparse import Sparse

# TF-IDF cosines. Below the first, two articles share hardly more than their genre. From the second,
# one is a repeat or a correction of the other.
RELATED, REPEAT = 0.2, 0.8
# A branch keeps at least this tie to where the story began, or a shared genre would lead it off.
_ON_THE_THREAD = 0.08
# Beside a close sequel, a distant one is a digression: it needs this share of the best cosine.
_OF_THE_BEST = 0.5
# Two branches that are this alike go the same way.
_SAME_WAY = 0.55
_MOST_RELATED = 40
# From so many related articles on, there are three directions and not two.
_MANY = 6
# The most that a long wait takes off a score, and that popularity adds to it.
_WAITING, _POPULARITY = 0.35, 0.6
# A bare headline matches closely and tells little. With so many terms, a score counts half.
_SLIGHT = 10
_RESTARTS = 3


class Direction(NamedTuple):
    # Places among the candidates: the article that stands for the direction, and all of its own.
    best: int
    members: Offsets
    similarity: float
    # The columns of the best article's terms that set the direction apart, and how much each does.
    terms: Ids
    weights: Floats


def directions(
    shown: Sparse, candidates: Sparse, elapsed: NDArray[np.float64], popularity: Floats
) -> list[Direction]:
    """At most three directions, soonest first, and none if no candidate is related.

    The matrices hold unit TF-IDF rows. `shown` has the parent, the story's first article, and then
    any others. `elapsed` is a candidate's distance in time from the parent, which is above 0, and
    `popularity` runs from 0 to 1.
    """
    with_shown = candidates.times(_dense(shown, np.arange(shown.width)).T)
    fresh = (with_shown.max(axis=1) < REPEAT) & (with_shown[:, 1] >= _ON_THE_THREAD)
    similarity = np.where(fresh, with_shown[:, 0], 0)
    related = np.argsort(-similarity, kind="stable")[:_MOST_RELATED]
    related = related[similarity[related] >= max(RELATED, _OF_THE_BEST * similarity.max(initial=0))]
    if not len(related):
        return []
    terms = np.unique(candidates.take(related).columns)
    vectors, parent = _dense(candidates.take(related), terms), _dense(shown, terms)[0]
    similarity, elapsed = similarity[related], elapsed[related]
    # Waiting is measured by the story's own pace, be that hours or years.
    waited = elapsed / (elapsed + np.median(elapsed))
    scores = similarity * (1 - _WAITING * waited) * (1 + _POPULARITY * popularity[related])
    lengths = np.diff(candidates.offsets)[related]
    scores *= lengths / (lengths + _SLIGHT)

    # All are like the parent, so they are grouped by what each adds to it.
    groups = _groups(unit_rows(vectors - np.outer(similarity, parent)))
    chosen: dict[int, int] = {}
    while scores.any():
        best = chosen[int(groups[scores.argmax()])] = int(scores.argmax())
        # The other groups then put forward an article that does not say the same.
        scores *= (groups != groups[best]) * (1 - vectors @ vectors[best] / _SAME_WAY).clip(min=0)

    found = []
    for group, best in sorted(chosen.items(), key=lambda pair: elapsed[pair[1]]):
        own = np.sqrt(vectors[best] * vectors[groups == group].mean(axis=0))
        others = [vectors[place] for place in chosen.values() if place != best]
        apart = own - 2 * np.max([parent, *others], axis=0)
        apart = apart if (apart > 0).any() else own
        members, telling = related[groups == group], (terms[apart > 0], apart[apart > 0])
        found.append(Direction(int(related[best]), members, float(similarity[best]), *telling))
    return found


def _groups(vectors: Floats) -> Ids:
    """The tightest of a few runs of k-means, which on so few points depends on its seeds."""
    rng, count = np.random.default_rng(0), 3 if len(vectors) >= _MANY else 2
    runs = [kmeans(vectors, count, rng) for _ in range(_RESTARTS)]
    return max(runs, key=lambda run: float((run[0][run[1]] * vectors).sum()))[1]


def _dense(matrix: Sparse, columns: Ids | Offsets) -> Floats:
    dense = np.zeros((matrix.height, matrix.width), np.float32)
    dense[matrix.rows(), matrix.columns] = matrix.values
    return np.ascontiguousarray(dense[:, columns])
