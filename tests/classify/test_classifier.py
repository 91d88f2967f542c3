import random

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import load_file
from sklearn import metrics
from sklearn.model_selection import GridSearchCV

from tests.generated import SUBJECTS, news_frame
from textscape import TextscapeError
from textscape.classify.classifier import Classifier
from textscape.classify.evaluation import evaluation_of

SETTINGS = [
    {},
    {"method": "complement", "weighting": "tfidf", "stem": True, "phrases": ("launch pad",)},
    {"method": "multinomial", "merge": (0.8, 1), "vector_smoothing": 0.5},
]
TRAIN, TEST = news_frame(120), news_frame(30, seed=1)


def sparse_subjects(count, seed):
    """Short texts from four large vocabularies, so that a few labels hold few of the words."""
    rng = random.Random(seed)
    labels = [number % 4 for number in range(count)]

    def word(label):
        return f"w{label if rng.random() < 0.7 else rng.randrange(4)}x{rng.randrange(150)}"

    return [" ".join(word(label) for _ in range(12)) for label in labels], labels


@pytest.mark.parametrize("settings", SETTINGS)
class TestContract:
    def test_it_learns_and_a_prediction_does_not_depend_on_its_batch(self, settings):
        classifier = Classifier(**settings).fit(TRAIN["text"], TRAIN["label"])
        assert classifier.score(TEST["text"], TEST["label"]) == 1
        texts = [*TEST["title"][:5], "", None, "never seen"]
        alone = np.vstack([classifier.predict_proba([text]) for text in texts])
        assert np.array_equal(classifier.predict_proba(texts), alone)
        assert alone.sum(axis=1) == pytest.approx(1)
        assert classifier.explain(texts) == [classifier.explain([text])[0] for text in texts]
        assert len(classifier.predict([])) == 0

    def test_saving_round_trips_through_a_plain_safetensors_file(self, settings, tmp_path):
        classifier = Classifier(**settings).fit(TRAIN["text"], TRAIN["label"])
        classifier.save(tmp_path / "model")
        loaded = Classifier.load(tmp_path / "model")
        assert loaded.get_params() == classifier.get_params()
        assert loaded.explain(TEST["text"]) == classifier.explain(TEST["text"])
        assert np.array_equal(load_file(tmp_path / "model")["bias"], classifier.model_.bias)


def test_the_order_of_the_rows_changes_nothing():
    texts, labels = sparse_subjects(100, 0)
    found = [Classifier().fit(texts[::step], labels[::step]) for step in (1, -1)]
    assert np.array_equal(*(it.predict_proba(texts) for it in found))


def test_unlabelled_text_teaches_the_words_that_few_labels_lack():
    (texts, labels), test = sparse_subjects(1000, 0), sparse_subjects(400, 1)
    alone = Classifier().fit(texts[:12], labels[:12])
    helped = Classifier().fit(texts[:12], labels[:12], unlabelled=texts[12:])
    assert alone.score(*test) < 0.7
    assert helped.score(*test) > 0.85
    with_gaps = Classifier().fit(texts, labels[:12] + [None] * 988)
    assert np.array_equal(with_gaps.predict_proba(test[0]), helped.predict_proba(test[0]))


def test_probabilities_are_calibrated_where_labels_are_noisy():
    rng = np.random.default_rng(0)
    sets = [sparse_subjects(2000, seed) for seed in (0, 1)]
    train, test = (
        (a, np.where(rng.random(2000) < 0.4, rng.integers(4, size=2000), b)) for a, b in sets
    )
    classifier = Classifier().fit(*train)
    confidence, accuracy = classifier.predict_proba(test[0]).max(axis=1), classifier.score(*test)
    assert 0.6 < accuracy < 0.75
    assert confidence.mean() == pytest.approx(accuracy, abs=0.05)
    assert classifier.accuracy_ == pytest.approx(accuracy, abs=0.05)


def test_copies_do_not_flatter_the_estimated_accuracy():
    texts, _ = sparse_subjects(200, 0)
    labels = np.random.default_rng(0).integers(2, size=200).tolist()
    assert Classifier().fit(texts * 4, labels * 4).accuracy_ < 0.65


def test_word_order_is_used_where_only_it_tells():
    texts = [
        f"{a} bites {b} case{n}" for n in range(20) for a, b in (("dog", "man"), ("man", "dog"))
    ]
    classifier = Classifier().fit(texts, ["usual", "news"] * 20)
    assert classifier.predict(["man bites dog", "dog bites man"]).tolist() == ["news", "usual"]


@pytest.mark.parametrize(
    "texts",
    [
        ["cheap pills", "team meeting"],
        ["of the", "and a"],
        ["天气很好", "図書館で本"],
        ["cheap pills", ""],
    ],
)
def test_one_label_a_class_is_enough(texts):
    classifier = Classifier().fit(texts, [True, False])
    assert classifier.predict_proba(texts)[0, 1] > classifier.predict_proba(texts)[1, 1]
    assert classifier.predict(texts[:1]).tolist() == [True]
    assert classifier.accuracy_ is None


def test_a_class_with_one_label_can_still_be_predicted():
    frame = TRAIN.filter(TRAIN["label"].is_in(["space", "music"])).head(8)
    classifier = Classifier().fit([*frame["text"], "soup onion salt"], [*frame["label"], "food"])
    assert classifier.predict(["onion soup"]).tolist() == ["food"]


def test_a_prediction_names_the_words_behind_it_as_they_were_typed():
    classifier = Classifier().fit(TRAIN["text"], TRAIN["label"])
    [found] = classifier.explain(["The Rockets of NASA, a guitar and a zeppelin"], words=2)
    assert found.label == "space"
    assert {word for word, _ in found.words} == {"Rockets", "NASA"}


def test_several_labels_a_document():
    def mixed(frame):
        pairs = list(zip(frame.rows(named=True), frame.reverse().rows(named=True), strict=True))
        texts = [f"{a['text']} {b['text']}" for a, b in pairs] + frame["text"].to_list()
        labels = [sorted({a["label"], b["label"]}) for a, b in pairs]
        return texts, labels + [[label] for label in frame["label"]]

    classifier = Classifier().fit(*mixed(TRAIN))
    assert classifier.classes_.tolist() == sorted(SUBJECTS)
    assert classifier.score(*mixed(TEST)) > 0.9
    assert len(classifier.predict([""])[0]) == 1


def test_given_vectors_carry_a_class_to_words_without_labels():
    axes = {"cat": [1, 0], "kitten": [0.9, 0.1], "car": [0, 1], "truck": [0.1, 0.9]}
    classifier = Classifier(vectors=lambda words: [axes[word] for word in words])
    classifier.fit(["cat", "car"], ["pet", "vehicle"], unlabelled=["kitten", "truck"])
    assert classifier.predict(["kitten", "truck"]).tolist() == ["pet", "vehicle"]


def test_it_works_in_a_grid_search_on_pandas_columns():
    search = GridSearchCV(Classifier(method="multinomial"), {"smoothing": [0.1, 1]}, cv=2)
    search.fit(pd.Series(TRAIN["text"].to_list()), pd.Series(TRAIN["label"].to_list()))
    assert search.best_score_ == 1


def test_scores_match_scikit_learns():
    labels, predicted = (np.random.default_rng(n).integers(n, 5, size=80).tolist() for n in (0, 1))
    found = evaluation_of([*labels, None], [*predicted, 3])
    assert found.accuracy == metrics.accuracy_score(labels, predicted)
    assert found.confusion == metrics.confusion_matrix(labels, predicted).tolist()
    for average in ("macro", "weighted", "micro"):
        expected = metrics.f1_score(labels, predicted, average=average)
        assert getattr(found, f"{average}_f1") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("settings", "texts", "labels", "message"),
    [
        ({}, ["a", "b"], ["spam", "spam"], 'two classes, but every label is "spam"'),
        ({}, ["a", "b"], [None, float("nan")], "no document has a label"),
        ({}, [], [], "no document has a label"),
        ({}, ["a", "b"], ["x"], "2 texts but 1 labels"),
        ({}, ["a", "b"], ["x", 1], "mix numbers and text"),
        ({}, ["a", "b"], np.eye(2), "not a matrix"),
        ({}, ["", "?"], ["x", "y"], "no words"),
        ({}, ["a"] * 2001, range(2001), "limit is 2,000"),
        ({"smoothing": 0.5}, ["a", "b"], ["x", "y"], "Add --method"),
        ({"method": "multinomial", "smoothing": 0}, ["a", "b"], [0, 1], "above 0"),
        ({"method": "multinomial", "merge": (0.9, 0.8)}, ["a", "b"], [0, 1], "rising"),
        ({"stop_words": "english"}, ["a", "b"], [0, 1], "takes a list"),
    ],
)
def test_a_mistake_is_named(settings, texts, labels, message):
    with pytest.raises(TextscapeError, match=message):
        Classifier(**settings).fit(texts, labels)


def test_a_damaged_file_is_refused_and_another_file_is_not_replaced(tmp_path):
    classifier, path = Classifier().fit(["a b", "c d"], [0, 1]), tmp_path / "model"
    classifier.save(path)
    classifier.save(path)
    whole = path.read_bytes()
    for content in (whole[:-9], whole[:-3] + b"xyz", b"", b"text,label\n"):
        path.write_bytes(content)
        with pytest.raises(TextscapeError, match="not a Textscape classifier"):
            Classifier.load(path)
    with pytest.raises(TextscapeError, match="left as it is"):
        classifier.save(path)
    assert path.read_bytes() == b"text,label\n"
