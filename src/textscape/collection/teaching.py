"""Teaching a classifier with a collection's documents, and asking about its words."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from textscape.collection.labelling import Labelling
from textscape.collection.opened import Place
from textscape.errors import TextscapeError
from textscape.reports.examples import Examples, labels_in
from textscape.reports.words import Neighbour, neighbours_of

if TYPE_CHECKING:  # These load SciPy and scikit-learn.
    from textscape.classify.classifier import Classifier
    from textscape.classify.evaluation import Evaluation


class Teaching(Labelling):
    def words(
        self,
        word: str,
        k: int = 10,
        *,
        vectors: Place | None = None,
        encoder: str | None = None,
        where: str | None = None,
        selection: str | None = None,
    ) -> list[Neighbour]:
        """The k words of the collection that are nearest in meaning to a word."""
        file = Path(vectors).expanduser() if vectors else None
        selected = self._selected(where, selection)
        return neighbours_of(self._contents, word, k, selected, file, encoder)

    def examples(
        self,
        *,
        label: str | None = None,
        separator: str | None = None,
        where: str | None = None,
        selection: str | None = None,
    ) -> Examples:
        """The documents' `texts` and `labels`.

        The labels are those of the column `label`, or else those that were made by hand, or else,
        if none were, those of the collection's label column.
        """
        table, columns = (
            pl.concat(self._contents.scans()).collect(),
            self._contents.manifest.columns,
        )
        if label and label in (*columns.text, columns.title):
            raise TextscapeError(f'"{label}" is part of the text, so it cannot be the label too.')
        columns = replace(columns, label=label or columns.label)
        made = self._book.read()
        by_hand = not label and (made.codes >= 0).any()
        labels = made.by_row() if by_hand else labels_in(table, columns.label, separator)
        return Examples(table, columns, labels, self.matches).only(self._selected(where, selection))

    def classify_train(self, **options: Any) -> "Classifier":
        """Learn from the labelled documents and the rest.

        Here and below, the options are those of `examples` and of `Classifier`, and `encoder`.
        """
        from textscape.reports import teaching

        return teaching.train(self._chosen(options), teaching.classifier_with(**options))

    def classify_predict(
        self,
        classifier: "Classifier",
        words: int = 5,
        *,
        where: str | None = None,
        selection: str | None = None,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Each document's `id`, `label`, `probability` and `words`, a segment at a time."""
        from textscape.reports.predicting import predict_segments

        selected = self._selected(where, selection)
        return predict_segments(self._contents, selected, classifier, words, scheduler)

    def classify_evaluate(
        self,
        *,
        model: "Classifier | None" = None,
        train_where: str | None = None,
        test_where: str | None = None,
        folds: int | None = None,
        **options: Any,
    ) -> "Evaluation":
        """Test a trained `model`, or train and test on two queries' documents, or on folds."""
        from textscape.reports import teaching

        if model is not None:
            if train_where or test_where or folds:
                raise TextscapeError("A trained model needs no split. Choose documents with where.")
            return teaching.tested(self.examples(**options), model)
        sets = teaching.split(self._chosen(options), None, train_where, test_where)
        return teaching.evaluate(*sets, teaching.classifier_with(**options), folds)

    def classify_experiments(
        self,
        output: Place,
        *,
        train_where: str | None = None,
        test_where: str | None = None,
        classes: Sequence[str] = (),
        name: str | None = None,
        **options: Any,
    ) -> dict[str, list[dict[str, Any]]]:
        """Run the Naive Bayes studies into a folder, and give their tables."""
        from textscape.reports import teaching
        from textscape.reports.experiments import run_experiments

        sets = teaching.split(self._chosen(options), None, train_where, test_where)
        recipe = teaching.classifier_with(**{"method": "multinomial"} | options).recipe()
        return run_experiments(*sets, Path(output).expanduser(), recipe, classes, name)

    def _chosen(self, options: dict[str, Any]) -> Examples:
        """Takes the options that choose examples out of the dictionary."""
        names = ("label", "separator", "where", "selection")
        return self.examples(**{name: options.pop(name, None) for name in names})
