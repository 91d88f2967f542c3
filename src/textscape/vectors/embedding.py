"""Word vectors from the term matrix, and document vectors from those."""

from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Floats, Hashes, unit_rows
from textscape.numerics.kmeans import kmeans
from textscape.numerics.neighbours import exact_neighbours
from textscape.numerics.sparse import Sparse, uniform_rows
from textscape.numerics.svd import truncated_svd
from textscape.text.weighting import rarity_of, weighted

MOST_DIMENSIONS = 128
# Subjects lie in rarer words than plain TF-IDF assumes.
_RARITY_POWER = 1.25
_FEWEST_SUBJECTS, _MOST_SUBJECTS = 16, 128
_SUBJECT_SIZE = 20
_NEAR_SUBJECTS = 3
_SUBJECTS_WEIGHT = np.float32(0.7)


class Embedding(NamedTuple):
    """What it takes to give any document a vector."""

    # By term.
    rarity: Floats
    words: Floats
    # The sample's mean, which is the direction that every document shares.
    centre: Floats

    def embed(self, counts: Sparse) -> Floats:
        """A unit vector for each row of term counts: the TF-IDF-weighted sum of its words."""
        return unit_rows(weighted(counts, self.rarity).times(self.words) - self.centre)


def learn_embedding(counts: Sparse, rng: np.random.Generator) -> tuple[Embedding, Floats]:
    """An embedding, and its vectors of the documents that it was learned from.

    Latent semantic analysis places the documents, and each word goes to the mean of its documents.
    All words then have length 1, so a rare word weighs what TF-IDF says. In plain LSA it has
    hardly any length at all.

    A few short documents say little about a word, so it is placed a second time, by the subjects
    that those documents are near, and the two places are added.
    """
    rarity = rarity_of(counts) ** np.float32(_RARITY_POWER)
    matrix = weighted(counts, rarity)
    transposed = matrix.transposed()

    def placed_by(documents: Floats) -> Floats:
        return unit_rows(transposed.times(unit_rows(documents - documents.mean(axis=0))))

    # Few documents support few dimensions: the rest would only learn their noise.
    dimensions = int(np.clip(2 * np.sqrt(counts.height), 16, MOST_DIMENSIONS))
    # All axes count alike, or the few strongest, which hold tone and genre, drown the subjects.
    documents, _ = truncated_svd(matrix, transposed, dimensions, rng, passes=3)
    words = placed_by(documents if documents.size else np.ones((counts.height, 1), np.float32))
    sums = matrix.times(words)
    if (subjects := min(_MOST_SUBJECTS, counts.height // _SUBJECT_SIZE)) >= _FEWEST_SUBJECTS:
        near = _near_subjects(unit_rows(sums - sums.mean(axis=0)), subjects, rng)
        words = unit_rows(words + _SUBJECTS_WEIGHT * placed_by(near))
        sums = matrix.times(words)
    centre = sums.mean(axis=0)
    return Embedding(rarity, words, centre), unit_rows(sums - centre)


def fingerprints(counts: Sparse) -> Hashes:
    """64 bits a row, equal for rows with the same counts of the same terms in any order."""
    mixed = counts.columns.astype(np.uint64) << np.uint64(32) | counts.values.astype(np.uint64)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's finaliser
        mixed ^= mixed >> np.uint64(30)
        mixed *= np.uint64(multiplier)
    mixed ^= mixed >> np.uint64(31)
    sums = np.zeros(len(mixed) + 1, np.uint64)
    np.cumsum(mixed, out=sums[1:])
    return np.diff(sums[counts.offsets])


def _near_subjects(vectors: Floats, count: int, rng: np.random.Generator) -> Floats:
    """For each unit vector, the unit mean of the nearest few of `count` k-means centres."""
    centres, _ = kmeans(vectors, count, rng, passes=2)
    near = exact_neighbours(vectors, centres, _NEAR_SUBJECTS).ids
    return unit_rows(uniform_rows(near, np.ones(near.size, "f4"), len(centres)).times(centres))
