"""The commands that find documents."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import textscape
from textscape.cli.options import Folder, Json, Selection, Where
from textscape.cli.terminal import console, print_json, printable, say
from textscape.errors import counted

if TYPE_CHECKING:
    from textscape.results import Hit

Results = Annotated[int, Parameter(name="-k", help="How many results.")]
Ranked = Annotated[
    Literal["keyword", "meaning", "hybrid"], Parameter(help="Rank by words, by meaning or by both.")
]
Fold = Annotated[bool, Parameter(help="Show copies as one result.", negative="--no-fold")]
_COPIES_SHOWN = 5
_INDENT = " " * 7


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
    k: Results = 10,
    mode: Ranked = "hybrid",
    weights: Annotated[
        str | None, Parameter(help="Signals' weights, such as title=2,pagerank=0, or classic.")
    ] = None,
    explain: Annotated[
        bool, Parameter(help="Show each signal's share of each hit.", show_default=False)
    ] = False,
    fold: Fold = True,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Find documents."""
    collection = textscape.open(folder)
    hits = collection.search(
        query, k, mode=mode, weights=weights, explain=explain, fold=fold,
        where=where, selection=selection,
    )  # fmt: skip
    _print_hits(hits, json)
    if suggested := collection.suggest(query):
        say(f"Did you mean: {suggested}")


def similar(
    folder: Folder,
    id: Annotated[str, Parameter(help="The document's id.", allow_leading_hyphen=True)],
    /,
    *,
    k: Results = 10,
    mode: Ranked = "meaning",
    fold: Fold = True,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Find the documents most like one of them."""
    collection = textscape.open(folder)
    hits = collection.similar(id, k, mode=mode, fold=fold, where=where, selection=selection)
    _print_hits(hits, json)


def duplicates(
    folder: Folder,
    /,
    *,
    similarity: Annotated[
        float, Parameter(help="The least share of wording in common, from 0.5 to 1.")
    ] = 0.8,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """List the groups of copies and near-copies."""
    groups = textscape.open(folder).duplicates(similarity, where=where, selection=selection)
    if json:
        return print_json(groups)
    for group in groups:
        print(f"{group.similarity:4.0%}  {printable(', '.join(group))}")
    spare = sum(map(len, groups)) - len(groups)
    return say(f"{counted(len(groups), 'group')}, with {counted(spare, 'document')} to spare.")


def links(
    folder: Folder, /, *, where: Where = None, selection: Selection = None, json: Json = False
) -> None:
    """List the documents by PageRank."""
    found = textscape.open(folder).links(where=where, selection=selection)
    if json:
        return print_json([each._asdict() for each in found])
    if not any(each.inbound or each.outbound for each in found):
        return say("None of these documents is linked. Name a column of links with build --links.")
    print("PageRank      In    Out  Id")
    for id, pagerank, inbound, outbound in found:
        print(f"{pagerank:8.6f} {inbound:7,} {outbound:6,}  {printable(id)}")
    return None


def _print_hits(hits: list["Hit"], json: bool) -> None:
    if json:
        return print_json([_fields(hit) for hit in hits])
    if not hits:
        return say("No document matches.")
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
        for note in _notes(hit):
            snippet.append(f"\n{note}", "dim")
        for line in snippet.wrap(out, max(out.width - len(_INDENT), 20)):
            line.rstrip()
            out.print(Text(_INDENT) + line, soft_wrap=True)
        out.print()
    return None


def _fields(hit: "Hit") -> dict[str, object]:
    fields = {name: getattr(hit, name) for name in ("id", "score", "title", "snippet")}
    return fields | {name: it for name in ("copies", "signals") if (it := getattr(hit, name))}


def _notes(hit: "Hit") -> Iterator[str]:
    if copies := hit.copies:
        more = f" and {len(copies) - _COPIES_SHOWN:,} more" if copies[_COPIES_SHOWN:] else ""
        yield printable(f"Copies: {', '.join(copies[:_COPIES_SHOWN])}{more}")
    if hit.signals and hit.score:
        parts = sorted(hit.signals.items(), key=lambda signal: -signal[1])
        yield ", ".join(f"{name} {part / hit.score:.0%}" for name, part in parts if part)


COMMANDS = (search, similar, duplicates, links)
