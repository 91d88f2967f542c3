import numpy as np

from textscape.numerics.arrays import unit_rows
from textscape.vectors.stored import VectorSpace, packed


def test_nearest_rows_across_segments_are_those_of_comparing_all():
    vectors = unit_rows(np.random.default_rng(0).standard_normal((300, 24), np.float32))
    vectors[7] = 0
    space = VectorSpace([packed(part) for part in np.split(vectors, [2, 120])])
    stored, within = space.take(np.arange(300)), np.arange(300) % 2 == 1
    assert np.abs(stored - vectors).max() < 0.01
    assert np.allclose(space.cosines(vectors[0]), stored @ vectors[0], atol=1e-6)

    rows, cosines = space.nearest(vectors[:5], 200, within)
    products = np.where(within & stored.any(axis=1), vectors[:5] @ stored.T, -2)
    assert rows.tolist() == np.argsort(-products)[:, :149].tolist()
    assert np.allclose(cosines, np.take_along_axis(products, rows, 1), atol=1e-6)
