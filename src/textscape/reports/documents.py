"""Documents and search hits as people read them."""

from collections.abc import Callable
from functools import cache

from textscape.columns import DATE, ID
from textscape.numerics.arrays import Floats, Offsets
from textscape.reports.contents import Contents
from textscape.results import Document, Hit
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


def hits_of(contents: Contents, rows: Offsets, scores: Floats, query: Query) -> list[Hit]:
    """Hits that read their documents, all together, when one is first asked for."""
    documents: Callable[[], list[Document]] = cache(lambda: read_documents(contents, rows, query))
    found = zip(contents.ids(rows), scores.tolist(), rows.tolist(), strict=True)
    return [Hit(*fields, documents, rank) for rank, fields in enumerate(found)]
