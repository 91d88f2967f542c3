import numpy as np
import pytest
from scipy.sparse import random as random_sparse
from scipy.special import softmax
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import LinearSVC

import textscape
from tests.generated import news_frame
from textscape.classify.bayes import tally_of
from textscape.classify.classifier import Classifier
from textscape.classify.margins import fit_margins

TEXTS = [
    "Chinese Beijing Chinese",
    "Chinese Chinese Shanghai",
    "Chinese Macao",
    "Tokyo Japan Chinese",
]
LABELS = ["yes", "yes", "yes", "no"]
PEERS = {"multinomial": MultinomialNB, "complement": ComplementNB}


def test_the_textbook_example():
    classifier = Classifier(method="multinomial", smoothing=1).fit(TEXTS, LABELS)
    features, weights = classifier.model_.parts[0]
    no, yes = np.exp(weights[features.terms.index_of("chinese")])
    assert (yes, no) == pytest.approx((3 / 7, 2 / 9), abs=1e-12)
    test = ["Chinese Chinese Chinese Tokyo Japan"]
    assert classifier.predict(test).tolist() == ["yes"]
    odds = (3 / 4 * (3 / 7) ** 3 / 14**2) / (1 / 4 * (2 / 9) ** 5)
    assert classifier.predict_proba(test)[0, 1] == pytest.approx(odds / (1 + odds), abs=1e-12)


@pytest.mark.parametrize("kind", PEERS)
@pytest.mark.parametrize("seed", range(5))
def test_probabilities_match_scikit_learn_on_any_matrix(kind, seed):
    rng = np.random.default_rng(seed)
    matrix = random_sparse(60, 40, density=0.2, format="csr", random_state=rng) * 9
    labels, smoothing = np.arange(60) ** 2 % 7, 10 ** rng.uniform(-3, 1)
    linear = tally_of(matrix, labels[:, None] == np.unique(labels)).linear(kind, smoothing)
    theirs = PEERS[kind](alpha=smoothing).fit(matrix, labels).predict_proba(matrix)
    assert np.abs(softmax(linear.scores(matrix), axis=1) - theirs).max() < 1e-9


@pytest.mark.parametrize("kind", PEERS)
@pytest.mark.parametrize("weighting", ["counts", "tfidf"])
@pytest.mark.parametrize("stem", [False, True])
def test_probabilities_match_scikit_learn_from_text(kind, weighting, stem):
    train, test = news_frame(40), news_frame(20, seed=1)["title"]
    ours = Classifier(method=kind, weighting=weighting, stem=stem, language="en", smoothing=0.3)
    ours.fit(train["text"], train["label"])
    vectorizer = textscape.Vectorizer(weighting=weighting, stem="english" if stem else None)
    matrix = vectorizer.fit_transform(train["text"]).astype(float)
    theirs = PEERS[kind](alpha=0.3).fit(matrix, train["label"])
    expected = theirs.predict_proba(vectorizer.transform(test).astype(float))
    assert np.abs(ours.predict_proba(test) - expected).max() < 1e-9


def test_each_of_several_labels_is_its_own_naive_bayes():
    frame = news_frame(30)
    tags = [[label, "odd"][: 1 + row % 2] for row, label in enumerate(frame["label"])]
    ours = Classifier(method="multinomial").fit(frame["text"], tags)
    vectorizer = textscape.Vectorizer().fit(frame["text"])
    train, test = (vectorizer.transform(frame[name]).astype(float) for name in ("text", "title"))
    for name, found in zip(ours.classes_, ours.predict_proba(frame["title"]).T, strict=True):
        theirs = MultinomialNB().fit(train, [name in own for own in tags])
        assert np.abs(found - theirs.predict_proba(test)[:, 1]).max() < 1e-9


def test_a_very_long_text_does_not_underflow():
    classifier = Classifier(method="multinomial").fit(TEXTS, LABELS)
    assert classifier.predict_proba(["Tokyo " * 100_000]).tolist() == [[1, 0]]


@pytest.mark.parametrize("kind", PEERS)
def test_learning_in_steps_equals_learning_at_once_even_across_a_save(kind, tmp_path):
    frame = news_frame(60).sort("label", descending=True)
    texts, labels = frame["text"], frame["label"]
    Classifier(method=kind).partial_fit(texts[:7], labels[:7]).save(tmp_path / "model")
    stepped = Classifier.load(tmp_path / "model").partial_fit(texts[7:35], labels[7:35])
    stepped.partial_fit([], []).partial_fit(texts[35:], labels[35:])
    whole = Classifier(method=kind).fit(texts, labels)
    assert stepped.predict_proba(frame["title"]) == pytest.approx(
        whole.predict_proba(frame["title"])
    )


def test_the_svm_converges_to_liblinears_answer():
    frame = news_frame(90)
    matrix = textscape.Vectorizer(weighting="tfidf").fit_transform(frame["text"])
    labels, rows = np.arange(90) % 4, np.arange(10, 90)
    ours = fit_margins(matrix, rows, labels[rows, None] == np.arange(4), 0.5, passes=200)
    theirs = LinearSVC(C=0.5, intercept_scaling=0.3, tol=1e-8).fit(matrix[rows], labels[rows])
    assert ours.scores(matrix) == pytest.approx(theirs.decision_function(matrix), abs=1e-3)
