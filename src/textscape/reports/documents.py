"""Documents and search hits as people read them."""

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
