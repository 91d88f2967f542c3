import numpy as np
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from textscape.clusters.settling import settled
from textscape.clusters.tree import Tree
from textscape.numerics.arrays import unit_rows
from textscape.numerics.sparse import Sparse


def sparse(dense):
    matrix = scipy.sparse.csr_array(np.array(dense, np.float32))
    return Sparse(matrix.indptr.astype(np.int64), matrix.indices, matrix.data, matrix.shape[1])


def test_a_document_between_two_clusters_joins_the_one_whose_words_it_uses():
    counts = sparse([[1, 1, 0, 0]] * 5 + [[0, 0, 1, 1]] * 6)
    vectors = unit_rows(np.array([[1, 0]] * 5 + [[0, 1]] * 5 + [[1.2, 1]], np.float32))
    leaves = np.array([0] * 5 + [1] * 5 + [0], np.int32)
    tree = Tree(np.array([1]), np.array([2]))
    assert settled(tree, leaves, vectors, counts).tolist() == [0] * 5 + [1] * 6


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(1, 12), st.integers(0, 20), st.integers(0, 99))
def test_no_leaf_is_left_empty(count, more, seed):
    rng = np.random.default_rng(seed)
    leaves = rng.permutation(np.arange(count + more) % count).astype(np.int32)
    tree = Tree(rng.permutation(count - 1) + 1, np.array([min(count, 3)]))
    vectors = unit_rows(rng.standard_normal((len(leaves), 3), np.float32))
    found = settled(tree, leaves, vectors, sparse(rng.poisson(0.4, (len(leaves), 6))))
    assert set(found.tolist()) == set(range(count))
