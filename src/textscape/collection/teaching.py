"""Teaching a classifier with a collection's documents, and asking about its words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from textscape.collection.labelling import Labelling
from textscape.collection.opened import Place
from textscape.errors import TextscapeError
from textscape.reports.examples import Examples, labels_in, unlabelled
from textscape.reports.words import Neighbour, neighbours_of
from textscape.sources.names import unused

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

    def batches(
        self, *, where: str | None = None, selection: str | None = None
    ) -> Iterator[Examples]:
        """The documents a segment at a time, with a column `labelled` if any have been."""
        contents, selected = self._contents, self._selected(where, selection)
        taught = [
            it.alias(unused(it.name, [*contents.schema])) for it in self._taught(predicted=False)
        ]
        for scan, (start, stop) in zip(contents.scans(), pairwise(contents.starts), strict=True):
            if start == 0 or selected[start:stop].any():
                table = scan.collect().hstack([it[start:stop] for it in taught])
                yield unlabelled(table.filter(selected[start:stop]), contents.manifest.columns)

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
        output: Place | None = None,
    ) -> pl.DataFrame:
        """Each document's `id`, `label`, `probability` and `words`, a segment at a time.

        `output` is a table to write, of the user's columns and the predictions.
        """
        from textscape.reports.predicting import predict
        from textscape.reports.teaching import as_trained

        batches = self.batches(where=where, selection=selection)
        file = Path(output).expanduser() if output else None
        trained = (as_trained(it, classifier) for it in batches)
        return predict(trained, classifier, words, scheduler, file)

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
