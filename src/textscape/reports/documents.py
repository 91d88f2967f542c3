"""Documents and search hits as people read them."""

from textscape.columns import DATE, ID
from textscape.numerics.arrays import Offsets
from textscape.reports.contents import Contents
from textscape.results import Document, Marks
from textscape.search.query import Query
from textscape.search.snippets import Match, find_matches, marks_of, snippet_of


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
                *_snippet(title, text, matches),
            )
        )  # fmt: skip
    return documents


def _snippet(title: str, text: str, matches: list[Match]) -> tuple[str, Marks]:
    """From below a first line that only repeats the title, as a page's or a report's often does."""
    start = text.find("\n") + 1
    if not (title and text[:start].strip("# \r\n") == title and text[start:].strip()):
        return snippet_of(text, matches)
    later = [it._replace(start=it.start - start, end=it.end - start) for it in matches]
    return snippet_of(text[start:], [it for it in later if it.start >= 0])
