"""A collection's prototype hierarchy: learned once, stored, and joined by any later document."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from textscape.clusters.fingerprints import digests_of, projection_of, quantised
from textscape.clusters.levels import Choices, Level, joined, learn_levels
from textscape.clusters.prototypes import BYTES
from textscape.numerics.arrays import Bytes, Floats, Ids, Offsets
from textscape.numerics.parallel import in_chunks
from textscape.reports.contents import Contents
from textscape.reports.terms import some_of, with_vectors
from textscape.store.arrays import Arrays, flattened, restored
from textscape.store.derived import Derived

_SAMPLE = 20_000


class Learned(NamedTuple):
    levels: list[Level]
    # The rows that have a vector, with the fingerprint and the prototype of each.
    rows: Offsets
    fingerprints: Bytes
    owners: Ids


def learned(contents: Contents, folder: Path, choices: Choices) -> Learned:
    """Stored documents are known by their fingerprints, since rows change as others are removed."""
    rows = np.flatnonzero(with_vectors(contents))
    if not len(rows):
        return Learned([], rows, np.empty((0, BYTES), np.uint8), np.empty(0, np.int32))
    file = Derived(folder, "hierarchy", contents.manifest.model, repr(choices))
    if arrays := file.read():
        fingerprints = _fingerprints(contents, rows, arrays["projection"])
    else:
        sample = contents.vectors.take(some_of(rows, _SAMPLE))
        projection = projection_of(sample, np.random.default_rng(0))
        fingerprints = _fingerprints(contents, rows, projection)
        arrays = {"projection": projection, **_learn(fingerprints, choices)}
        file.write(arrays)

    levels = [restored(Level, arrays, f"{at}.") for at in range(int(arrays["levels"]))]
    known, digests = arrays["digests"], digests_of(fingerprints)
    order = np.argsort(known)
    places = order[np.searchsorted(known[order], digests).clip(max=len(known) - 1)]
    owners, new = levels[0].owners[places], known[places] != digests
    owners[new] = joined(levels[0].prototypes, fingerprints[new], choices.norm)
    return Learned(levels, rows, fingerprints, owners)


def _learn(fingerprints: Bytes, choices: Choices) -> Arrays:
    """Copies are learned once, and so share a cluster."""
    digests = digests_of(fingerprints)
    distinct = np.sort(np.unique(digests, return_index=True)[1])
    levels = learn_levels(fingerprints[distinct], choices)
    arrays = {"digests": digests[distinct], "levels": np.array(len(levels))}
    for at, level in enumerate(levels):
        arrays |= flattened(level, f"{at}.")
    return arrays


def _fingerprints(contents: Contents, rows: Offsets, projection: Floats) -> Bytes:
    def quantise(start: int, stop: int) -> Bytes:
        return quantised(contents.vectors.take(rows[start:stop]), projection)

    return np.concatenate(in_chunks(quantise, len(rows), 8192))
