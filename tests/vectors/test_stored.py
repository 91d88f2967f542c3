import numpy as np

from textscape.numerics.arrays import unit_rows
from textscape.vectors.stored import VectorSpace, packed


def test_cosines_across_segments_are_those_of_the_stored_vectors():
    vectors = unit_rows(np.random.default_rng(0).standard_normal((300, 24), np.float32))
    vectors[7] = 0
    space = VectorSpace([packed(part) for part in np.split(vectors, [2, 120])])
    stored, within = space.take(np.arange(300)), np.arange(300) % 2 == 1
    assert np.abs(stored - vectors).max() < 0.01
    assert np.allclose(space.cosines(vectors[0]), stored @ vectors[0], atol=1e-6)
    assert np.allclose(space.cosines(vectors[0], within), stored @ vectors[0] * within, atol=1e-6)
