"""Training, applying and testing a classifier on examples."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
from sklearn.base import clone

from textscape.building.settings import ignored_words
from textscape.classify.classifier import Classifier
from textscape.classify.evaluation import Evaluation, cross_validated, evaluation_of
from textscape.classify.labels import labelled, require_two_classes
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Offsets
from textscape.reports.examples import Examples

_FOLDS = 5


def classifier_with(
    *, stop_words: str | PathLike[str] | None = None, encoder: str | None = None, **given: Any
) -> Classifier:
    """A classifier from a command's options, where stop words are a file."""
    if encoder:
        from textscape.building.encoder import Encoder

        if given.get("vectors"):
            raise TextscapeError("Word vectors come from --vectors or --encoder. Give only one.")
        given["vectors"] = Encoder(encoder).documents
    classifier = Classifier(stop_words=sorted(ignored_words(stop_words, ())), **given)
    classifier.recipe()
    return classifier


def train(examples: Examples, classifier: Classifier, more: Examples | None = None) -> Classifier:
    """Documents without a label, and all of `more`, serve as unlabelled text."""
    examples.require_labels()
    classifier.fit(examples.texts, examples.labels, more.texts if more else None)
    columns = examples.columns
    classifier.model_.facts["columns"] = {"text": columns.text, "title": columns.title}
    return classifier


def update(examples: Examples, classifier: Classifier) -> Classifier:
    examples.require_labels()
    return classifier.partial_fit(examples.texts, examples.spelled_as(classifier.classes_).labels)


def as_trained(examples: Examples, classifier: Classifier) -> Examples:
    """With the text taken from the columns that the classifier learned from, if they are there."""
    columns = classifier.model_.facts.get("columns")
    return examples.read_as(**columns) if columns else examples


def split(
    examples: Examples, test: Examples | None, train_where: str | None, test_where: str | None
) -> tuple[Examples, Examples | None]:
    """What to train on and what to test on. One query leaves the rest to the other side."""
    examples.require_labels()
    trained = examples.matching(train_where, "--train-where") if train_where else None
    if test:
        test.require_labels()
        test = test.only(test.matching(test_where, "--test-where")) if test_where else test
        examples = examples if trained is None else examples.only(trained)
        return examples, test.spelled_as(labelled(examples.labels).classes)
    if test_where:
        tested = examples.matching(test_where, "--test-where")
    elif trained is not None:
        tested = ~trained
    else:
        return examples, None
    trained = ~tested if trained is None else trained
    if both := np.count_nonzero(trained & tested):
        raise TextscapeError(
            f"--train-where and --test-where both match {both:,} of the documents. "
            "A test must be on documents that were not trained on."
        )
    return examples.only(trained), examples.only(tested)


def evaluate(
    examples: Examples, test: Examples | None, classifier: Classifier, folds: int | None
) -> Evaluation:
    """Train and test on the two sets or, without a test set, by cross-validation."""
    if test and folds is not None:
        raise TextscapeError("A split is a test set or --folds. Give only one.")
    if test:
        return tested(test, train(examples, classifier))
    texts, labels = examples.texts, examples.labels
    known = labelled(labels)
    require_two_classes(known)

    def run(seen: Offsets, unseen: Offsets) -> Sequence[Any]:
        fitted = clone(classifier).fit(texts.gather(seen), [labels[row] for row in seen])
        return fitted.predict(texts.gather(unseen)).tolist()

    count = min(_FOLDS, len(known.lesson.rows)) if folds is None else folds
    return cross_validated(texts, labels, count, run)


def tested(examples: Examples, classifier: Classifier) -> Evaluation:
    """A trained classifier's results. Classes are compared by name, whatever their type."""
    examples.require_labels()
    found = classifier.predict(examples.texts).tolist()
    names = [list(map(str, it)) if isinstance(it, list) else str(it) for it in found]
    return evaluation_of(examples.spelled_as(map(str, classifier.classes_)).labels, names)
