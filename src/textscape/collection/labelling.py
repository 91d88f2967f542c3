"""Labelling documents by hand. Every change is stored as it is made, and can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from textscape.building.settings import listed
from textscape.collection.opened import Opened
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Ids
from textscape.reports.examples import labels_in
from textscape.reports.label_book import LabelBook
from textscape.reports.labelling import Labeller, Standing


class Labelling(Opened):
    @property
    def label_column(self) -> str | None:
        """The column that was read as the documents' classes."""
        return self._contents.manifest.columns.label

    def label(
        self,
        name: str | None,
        ids: str | Iterable[str] = (),
        *,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> None:
        """Give a class to some ids, or to a query's or a selection's documents.

        None takes their labels away. Without any documents, this only makes the class.
        """
        rows = np.array([self._contents.row_of(str(id)) for id in listed(ids)], np.int64)
        if where or selection or within is not None:
            rows = np.union1d(rows, np.flatnonzero(self._narrowed(where, selection, within)))
        self._book.label({name: rows})

    def label_from(self, column: str) -> None:
        """Give each document that has no label the class that it has in a column."""
        table = pl.concat(self._contents.scans()).select(
            pl.selectors.by_name(column, require_all=False)
        )
        if not table.collect_schema():
            raise TextscapeError(f'There is no column "{column}" to take labels from.')
        rows, codes = defaultdict(list), self._book.read().codes
        for row, label in enumerate(labels_in(table.collect(), column, None)):
            if isinstance(label, list):
                raise TextscapeError(f'"{column}" holds lists, and labelling gives one class each.')
            if label is not None and codes[row] < 0:
                rows[label].append(row)
        caption = f'Took {sum(map(len, rows.values())):,} labels from the column "{column}"'
        self._book.label({name: np.array(rows[name]) for name in sorted(rows)}, caption)

    def rename_class(self, old: str, new: str | None) -> None:
        """A name that is in use merges two classes. None removes the class and its labels."""
        self._book.rename(old, new)

    def undo_label(self, step: int | None = None) -> str:
        """Undo the last change, and say what it was. If `step` is given, it must be that one."""
        return self._book.undo(step)

    def labels(self, *, where: str | None = None, selection: str | None = None) -> dict[str, str]:
        """Each labelled document's class, by id."""
        classes, codes, *_ = self._book.read()
        rows = np.flatnonzero((codes >= 0) & self._selected(where, selection))
        return dict(zip(self._contents.ids(rows), (classes[it] for it in codes[rows]), strict=True))

    def labelling(
        self, id: str | None = None, *, skipped: Sequence[int] = (), within: Bools | None = None
    ) -> Standing:
        """The classes, accuracy and likely mislabels, and the most informative row to label next.

        With an id, the row is that document's. It is none of the `skipped` rows, and if possible
        unlike the last of them.
        """
        row = None if id is None else self._contents.row_of(id)
        return self._labeller.standing(self._narrowed(None, None, within), row, skipped)

    def predicted(self) -> tuple[tuple[str, ...], Ids]:
        """The classes, and by row the place of its label or else of its prediction, or -1."""
        return self._labeller.predicted()

    def _taught(self, *, predicted: bool) -> list[pl.Series]:
        """The columns `labelled` and `predicted`, or none until a document has a label."""
        made = self._book.read()
        if not (made.codes >= 0).any():
            return []
        columns = [pl.Series("labelled", made.by_row(), pl.String)]
        if predicted:
            classes, codes = self.predicted()
            columns.append(pl.Series("predicted", [*classes, None], pl.String).gather(codes))
        return columns

    @cached_property
    def _book(self) -> LabelBook:
        return LabelBook(len(self), self._kept.keys, self._notes)

    @cached_property
    def _labeller(self) -> Labeller:
        return Labeller(self._contents, self._book)
