import numpy as np
import pytest
from scipy import sparse

from textscape.numerics import neighbours
from textscape.numerics.arrays import unit_rows
from textscape.numerics.kmeans import kmeans
from textscape.numerics.sparse import Sparse
from textscape.numerics.svd import truncated_svd


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def ours(dense):
    rows = sparse.csr_matrix(dense, dtype=np.float32)
    return Sparse(rows.indptr.astype(np.int64), rows.indices, rows.data, dense.shape[1])


def dense_of(rows):
    parts = (rows.values, rows.columns, rows.offsets)
    return sparse.csr_matrix(parts, (rows.height, rows.width)).toarray()


def blobs(rng, count, groups, spread):
    truth = np.arange(count) % groups
    vectors = rng.normal(size=(groups, 24))[truth] + spread * rng.normal(size=(count, 24))
    return unit_rows(vectors.astype(np.float32)), truth


@pytest.mark.parametrize("shape", [(1, 1), (40, 7), (5000, 30)])
def test_sparse_operations_match_dense_ones(rng, shape):
    dense = (rng.random(shape) * (rng.random(shape) < 0.2)).astype(np.float32)
    matrix, other = ours(dense), rng.random((shape[1], 5), np.float32)
    rows, wanted = rng.integers(shape[0], size=9), rng.random(shape[1]) < 0.6
    np.testing.assert_allclose(matrix.times(other), dense @ other, atol=1e-5)
    np.testing.assert_array_equal(dense_of(matrix.transposed()), dense.T)
    np.testing.assert_array_equal(dense_of(matrix.take(rows)), dense[rows])
    np.testing.assert_array_equal(dense_of(matrix.with_columns(wanted)), dense[:, wanted])
    np.testing.assert_allclose(dense_of(matrix.unit_rows()), unit_rows(dense.copy()), atol=1e-6)
    groups = np.arange(len(dense), dtype=np.int32) % 3
    sums = [dense[groups == group].sum(axis=0) for group in range(3)]
    np.testing.assert_allclose(matrix.sums_by(groups, 3), sums, atol=1e-4)


@pytest.mark.parametrize(("rank", "asked"), [(40, 6), (3, 10)])
def test_the_svd_matches_the_exact_one_up_to_the_rank(rng, rank, asked):
    dense = rng.normal(size=(200, rank)) * 0.85 ** np.arange(rank) @ rng.normal(size=(rank, 90))
    left, values = truncated_svd(ours(dense), ours(dense.T), asked, rng)
    exact_left, exact_values, _ = np.linalg.svd(dense)
    kept = min(rank, asked)
    np.testing.assert_allclose(values, exact_values[:kept], rtol=1e-3)
    np.testing.assert_allclose(abs(left.T @ exact_left[:, :kept]), np.eye(kept), atol=0.02)


@pytest.mark.parametrize(("limit", "recall"), [(10**6, 0.999), (100, 0.95)])
def test_neighbours_are_those_of_brute_force(rng, monkeypatch, limit, recall):
    monkeypatch.setattr(neighbours, "EXACT_LIMIT", limit)
    vectors, _ = blobs(rng, 6000, 30, 0.8)
    found = neighbours.neighbours_within(neighbours.index_of(vectors, rng), vectors, 10)
    products = vectors[:400] @ vectors.T
    exact = np.argsort(-products)[:, 1:11]
    assert (found.ids[:400, :, None] == exact[:, None]).any(axis=2).mean() >= recall
    expected = np.take_along_axis(products, found.ids[:400], 1)
    np.testing.assert_allclose(found.similarities[:400], expected, atol=1e-5)


def test_a_vector_among_its_copies_is_never_its_own_neighbour(rng):
    vectors = unit_rows(np.ones((20, 4), np.float32))
    found = neighbours.neighbours_within(neighbours.index_of(vectors, rng), vectors, 5)
    assert (found.ids != np.arange(20)[:, None]).all()


def test_kmeans_makes_no_more_groups_than_there_are_different_vectors(rng):
    vectors, truth = blobs(rng, 90, 3, 0)
    centres, groups = kmeans(vectors, 10, rng)
    assert len(centres) == len(set(zip(groups, truth, strict=True))) == 3
