import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import nnls
from sklearn import decomposition
from sklearn.utils.estimator_checks import parametrize_with_checks

import textscape
from tests.generated import news_frame
from textscape import NMF


@pytest.fixture(scope="module")
def matrix():
    words = textscape.Vectorizer(stop_words="english", weighting="tfidf")
    return words.fit_transform(news_frame()["text"])


@parametrize_with_checks([NMF(2)])
def test_it_keeps_the_estimator_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("solver", ["hals", "mu"])
def test_the_error_is_the_true_one_and_as_low_as_that_of_scikit_learn(matrix, solver):
    model = NMF(6, solver=solver)
    weights = model.fit_transform(matrix)
    error = np.linalg.norm(matrix.toarray() - weights @ model.components_)
    assert min(weights.min(), model.components_.min()) >= 0
    assert model.reconstruction_err_ == pytest.approx(error, rel=1e-5)
    assert error <= decomposition.NMF(6, random_state=0).fit(matrix).reconstruction_err_ * 1.001


def test_each_subject_becomes_a_topic(matrix):
    strongest = NMF(6).fit_transform(matrix).argmax(axis=1)
    assert len(set(strongest)) == 6
    assert len(set(zip(strongest, news_frame()["label"], strict=True))) == 6


def test_new_documents_get_their_least_squares_weights(matrix):
    model = NMF(6).fit(matrix[:500])
    expected = [nnls(model.components_.T, row)[0] for row in matrix[500:520].toarray()]
    np.testing.assert_allclose(model.transform(matrix[500:520]), expected, atol=1e-4)


@pytest.mark.parametrize("solver", ["hals", "mu"])
@pytest.mark.parametrize("dense", [np.zeros((3, 4)), np.ones((3, 4)), np.eye(2)])
def test_more_topics_than_the_matrix_holds_are_left_empty(dense, solver):
    model = NMF(5, solver=solver)
    weights = model.fit_transform(sparse.csr_array(dense))
    np.testing.assert_allclose(weights @ model.components_, dense, atol=1e-2)
