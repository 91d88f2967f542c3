"""Documents and search hits as people read them."""

from collections.abc import Callable

import numpy as np

from textscape.columns import DATE, ID
from textscape.numerics.arrays import Offsets
from textscape.reports.contents import Contents
from textscape.results import Document
from textscape.search.query import Query
from textscape.search.snippets import find_matches, marks_of, snippet_of


def read_documents(contents: Contents, rows: Offsets, query: Query) -> list[Document]:
    """The documents at the rows, with the query's matches marked."""
    columns, language = contents.manifest.columns, contents.manifest.language
    table = contents.table_of(rows)
    shown = table.select(ID, DATE, columns.title_of(), columns.text_of())
    documents = []
    for row, (id, date, title, text), cells in zip(
        rows.tolist(), shown.iter_rows(), table.iter_rows(named=True), strict=True
    ):
        for name in cells.keys() & {ID, DATE, columns.title, *columns.text}:
            del cells[name]
        matches = find_matches(text, query, language)
        title_marks = marks_of(find_matches(title, query, language))
        documents.append(
            Document(
                row, id, title, text, date, cells, title_marks, marks_of(matches),
                *snippet_of(text, matches),
            )
        )  # fmt: skip
    return documents


class Page:
    """The hits of one search. Their documents are read together, when one is first asked for."""

    __slots__ = ("_contents", "_documents", "_folded", "_query", "_rows", "id")

    def __init__(
        self,
        contents: Contents,
        rows: list[int],
        query: Callable[[], Query],
        folded: Callable[[int], Offsets] | None,
    ) -> None:
        self._contents, self._rows, self._query, self._folded = contents, rows, query, folded
        self._documents: dict[int, Document] | None = None
        self.id = contents.id_of

    def document(self, row: int) -> Document:
        if self._documents is None:
            read = read_documents(self._contents, np.array(self._rows, np.int64), self._query())
            self._documents = dict(zip(self._rows, read, strict=True))
        return self._documents[row]

    def copies(self, row: int) -> list[str]:
        folded = self._folded(row).tolist() if self._folded else []
        return [self.id(copy) for copy in folded if copy not in self._rows]
