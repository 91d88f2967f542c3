import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from sklearn.naive_bayes import MultinomialNB

from textscape.classify.classifier import Classifier
from textscape.classify.similar_words import groups_in, similarities
from textscape.numerics.arrays import unit_rows

# In alphabetical order, as the columns are.
VECTORS = {"auto": [1, 0.1], "car": [1, 0], "cat": [0, 1], "kitten": [0.1, 1], "zzz": [0, 0]}
TEXTS, LABELS = ["auto car car", "auto zzz", "cat kitten", "kitten car"], [0, 0, 1, 1]
COUNTS = np.array([[1, 2, 0, 0, 0], [1, 0, 0, 0, 1], [0, 0, 1, 1, 0], [0, 1, 0, 1, 0]])


def trained(**settings):
    classifier = Classifier(
        method="multinomial", vectors=lambda words: [VECTORS[it] for it in words], **settings
    )
    return classifier.fit(TEXTS, LABELS)


def expected(matrix):
    return pytest.approx(MultinomialNB().fit(matrix, LABELS).predict_proba(matrix), abs=1e-6)


def test_groups_are_the_connected_components_of_the_whole_cosine_matrix():
    vectors = unit_rows(np.random.default_rng(0).standard_normal((1500, 12), np.float32))
    vectors[::7] = 0
    bands = [(0.85, 1), (0.8, 0.82), (0.6, 0.7)]
    cosines = vectors @ vectors.T
    for (low, high), groups in zip(bands, groups_in(vectors, bands), strict=True):
        parts = connected_components((low <= cosines) & (cosines < high))[1]
        assert np.array_equal(groups, np.unique(parts, return_index=True)[1][parts])


def test_merging_sums_each_groups_counts():
    classifier = trained(merge=(0.9, 1))
    assert classifier.groups_ == [["auto", "car"], ["cat", "kitten"]]
    assert classifier.predict_proba(TEXTS) == expected(np.add.reduceat(COUNTS, [0, 2, 4], axis=1))


def test_a_struck_group_is_taken_apart():
    classifier = trained(merge=(0.9, 1), strike=["Kitten"])
    assert classifier.groups_ == [["auto", "car"]]
    merged = np.add.reduceat(COUNTS, [0, 2, 3, 4], axis=1)
    assert classifier.predict_proba(TEXTS) == expected(merged)


def test_smoothing_is_naive_bayes_on_the_smoothed_matrix():
    vectors = unit_rows(np.array(list(VECTORS.values()), np.float32))
    similar = (vectors @ vectors.T * (1 - np.eye(5))).clip(min=0) / 10
    smoothed = COUNTS + 3 * COUNTS @ similar
    assert trained(vector_smoothing=3).predict_proba(TEXTS) == expected(smoothed)


def test_similarities_are_sparse_and_positive():
    found = similarities(unit_rows(np.random.default_rng(0).standard_normal((16, 3), np.float32)))
    assert 0 < found.nnz < 16 * 10
    assert found.data.min() > 0
    assert not found.diagonal().any()
