"""The commands that find documents."""

from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import textscape
from textscape.cli.options import Folder, Json, Selection, Where
from textscape.cli.terminal import console, print_json, printable, say

if TYPE_CHECKING:
    from textscape.results import Hit


def search(
    folder: Folder,
    query: Annotated[
        str,
        Parameter(
            help='Words, "phrases", +required, -excluded, prefix* and column:value.',
            allow_leading_hyphen=True,
        ),
    ],
    /,
    *,
    k: Annotated[int, Parameter(name="-k", help="How many results.")] = 10,
    mode: Annotated[Literal["keyword"], Parameter(help="How to rank.")] = "keyword",
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Find documents."""
    _print_hits(
        textscape.open(folder).search(query, k, mode=mode, where=where, selection=selection), json
    )


def _print_hits(hits: list["Hit"], json: bool) -> None:
    if json:
        fields = ("id", "score", "title", "snippet")
        return print_json([{name: getattr(hit, name) for name in fields} for hit in hits])
    if not hits:
        return say("No document matches.")
    from rich.padding import Padding
    from rich.text import Span, Text

    out = console()
    for hit in hits:
        document = hit.document
        title, snippet = (
            Text(printable(text), spans=[Span(*mark, "bold yellow") for mark in marks])
            for text, marks in [
                (document.title, document.title_marks),
                (document.snippet, document.snippet_marks),
            ]
        )
        out.print(Text(f"{hit.score:6.2f}", "dim"), Text(printable(hit.id), "cyan"), title)
        out.print(Padding(snippet, (0, 0, 1, 7), expand=False))
    return None


COMMANDS = (search,)
