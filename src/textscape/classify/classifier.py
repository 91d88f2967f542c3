"""The classifier as a scikit-learn estimator over raw strings."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from textscape.classify.automatic import train_blend
from textscape.classify.labels import labelled, plain_labels, require_two_classes, sorted_classes
from textscape.classify.model import Model, Prediction
from textscape.classify.packing import packed, unpacked
from textscape.classify.plain import train_plain, update_plain
from textscape.classify.recipe import Method, Recipe, Weighting
from textscape.errors import TextscapeError
from textscape.numerics.parallel import cores
from textscape.sources.word_vectors import read_word_vectors
from textscape.store.classifier import read_classifier, write_classifier
from textscape.text.characters import fold
from textscape.text.tokens import texts_of
from textscape.text.vocabulary import words_of

Texts = Iterable[str | None]


class Classifier(ClassifierMixin, BaseEstimator):
    """Learns classes from labelled texts, and from unlabelled ones if there are any.

    By default it blends Naive Bayes, word vectors and a linear SVM, with weights that
    cross-validation chooses and calibrates. `method="multinomial"` or `"complement"` is plain Naive
    Bayes, to which `weighting`, `smoothing`, `stem`, `merge`, `strike` and `vector_smoothing`
    apply.

    `vectors` is a word2vec, GloVe or fastText file, or a function from a list of words to their
    vectors. Each of the `phrases` is read as one word. See docs/classify.md.
    """

    model_: Model

    def __init__(
        self,
        *,
        method: Method = "auto",
        weighting: Weighting | None = None,
        smoothing: float | None = None,
        stem: bool = False,
        language: str | None = None,
        stop_words: Sequence[str] = (),
        phrases: Sequence[str] = (),
        vectors: str | PathLike[str] | Callable[[list[str]], Any] | None = None,
        merge: tuple[float, float] | None = None,
        strike: Sequence[str] = (),
        vector_smoothing: float = 0,
        seed: int = 0,
    ) -> None:
        self.method = method
        self.weighting = weighting
        self.smoothing = smoothing
        self.stem = stem
        self.language = language
        self.stop_words = stop_words
        self.phrases = phrases
        self.vectors = vectors
        self.merge = merge
        self.strike = strike
        self.vector_smoothing = vector_smoothing
        self.seed = seed

    def fit(self, texts: Texts, labels: Iterable[Any], unlabelled: Texts | None = None) -> Self:
        """A label is a class, a list of classes, or None for a text that has no label."""
        recipe = self.recipe()
        series, given = _paired(texts, labels)
        known = labelled(given)
        require_two_classes(known)
        if unlabelled is not None:
            series = pl.concat([series, texts_of(unlabelled)])
        train = train_blend if recipe.method == "auto" else train_plain
        with cores():
            self.model_ = train(series, known, recipe)
        return self

    def partial_fit(self, texts: Texts, labels: Iterable[Any], classes: Iterable[Any] = ()) -> Self:
        """Learn from one more batch, with any new words and classes, as if from all at once."""
        recipe = self.recipe()
        if not recipe.learns_in_steps:
            raise TextscapeError(
                "Only plain Naive Bayes on counts learns in steps. Train on all the documents at "
                "once, or use --method multinomial or complement without TF-IDF and vectors."
            )
        series, given = _paired(texts, labels)
        old = getattr(self, "model_", None)
        every = [*(old.classes if old else ()), *plain_labels(classes), *labelled(given).classes]
        known = labelled(given, sorted_classes(every))
        self.model_ = (
            update_plain(old, series, known, recipe) if old else train_plain(series, known, recipe)
        )
        return self

    def predict(self, texts: Texts) -> NDArray[Any]:
        """Each text's class or, if it was trained on lists, its list of classes."""
        found = self.predict_proba(texts)
        if self.model_.multilabel:
            return np.fromiter(self.model_.labels(found), object, len(found))
        return self.classes_[found.argmax(axis=1)]

    def predict_proba(self, texts: Texts) -> NDArray[Any]:
        """By text and class, in the order of `classes_`."""
        check_is_fitted(self)
        return self.model_.probabilities(texts_of(texts))

    def explain(self, texts: Texts, words: int = 5) -> list[Prediction]:
        """Each text's prediction and its probability, with the words that speak most for it."""
        check_is_fitted(self)
        return self.model_.explain(texts_of(texts), words)

    def score(self, texts: Texts, labels: Iterable[Any]) -> float:
        """The share of labelled texts that get exactly their own classes."""
        from textscape.classify.evaluation import evaluation_of

        series, given = _paired(texts, labels)
        return evaluation_of(given, self.predict(series).tolist()).accuracy

    def save(self, path: str | PathLike[str]) -> None:
        """Write one file of arrays and JSON. Predicting does not need the `vectors` again."""
        check_is_fitted(self)
        record, arrays = packed(self.model_)
        parameters = {name: _plain(value) for name, value in self.get_params().items()}
        write_classifier(Path(path).expanduser(), record | {"parameters": parameters}, arrays)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a saved classifier. No code in the file is run."""
        record, arrays = read_classifier(Path(path).expanduser())
        given = record["parameters"].items()
        loaded = cls(**{name: tuple(it) if isinstance(it, list) else it for name, it in given})  # type: ignore[arg-type]
        loaded.model_ = unpacked(record, arrays)
        return loaded

    @property
    def classes_(self) -> NDArray[Any]:
        return np.array(self.model_.classes)

    @property
    def blend_(self) -> dict[str, float]:
        """The candidates that cross-validation kept, with their weights."""
        return self.model_.facts.get("blend", {})

    @property
    def accuracy_(self) -> float | None:
        """The default method's accuracy on the documents that it held out."""
        return self.model_.facts.get("accuracy")

    @property
    def groups_(self) -> list[list[str]]:
        """The words that `merge` joined, largest group first."""
        return self.model_.facts.get("groups", [])

    def recipe(self) -> Recipe:
        """The parameters, checked."""
        given = self.get_params()
        for name in ("stop_words", "phrases", "strike"):
            if isinstance(given[name], str):
                raise TextscapeError(f'{name} takes a list, as in ["{given[name]}"].')
            given[name] = tuple(given[name] or ())
        given["stop_words"] = frozenset(words_of(" ".join(given["stop_words"])))
        if isinstance(self.vectors, str | PathLike):
            path = Path(self.vectors).expanduser()
            given["vectors"] = lambda words: read_word_vectors(path, words, fold)
        return Recipe(**given)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        tags.classifier_tags.multi_label = True
        return tags


def _paired(texts: Texts, labels: Iterable[Any]) -> tuple[pl.Series, list[Any]]:
    series, given = texts_of(texts), plain_labels(labels)
    if len(series) != len(given):
        raise TextscapeError(
            f"There are {len(series):,} texts but {len(given):,} labels. "
            "Give each text one, or None if it has no label."
        )
    return series, given


def _plain(value: Any) -> Any:
    """A parameter as a JSON value. A function cannot be kept."""
    if isinstance(value, str | PathLike):
        return str(value)
    if isinstance(value, Iterable):
        return list(map(_plain, value))
    return None if callable(value) else value.item() if isinstance(value, np.generic) else value
