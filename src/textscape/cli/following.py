"""The commands that follow the news: stories, trends, the mosaic and the link graph."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import textscape
from textscape.cli.options import OUTPUT, Folder, Json, Selection, Where
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import counted

if TYPE_CHECKING:
    from textscape.reports.stories import Branch
    from textscape.results import Document

Popularity = Annotated[str | None, Parameter(help="A column of numbers, such as shares or points.")]


def story(
    folder: Folder,
    id: Annotated[str, Parameter(help="The article to start from.", allow_leading_hyphen=True)],
    /,
    *,
    backwards: Annotated[bool, Parameter(help="Show what led to it.", show_default=False)] = False,
    depth: Annotated[int, Parameter(help="How many times to branch.")] = 1,
    popularity: Popularity = None,
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="An .html page of the story and its articles.")
    ] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Show the directions that a story took after an article."""
    collection = textscape.open(folder)
    branches = collection.story(
        id, backwards=backwards, depth=depth, popularity=popularity, output=output,
        where=where, selection=selection,
    )  # fmt: skip
    if output:
        say(f"Wrote the story to {output}")
    if json:
        return print_json(list(map(_fields, branches)))
    print(_headline(collection.documents([collection.row_of(id)])[0]))
    _print_branches(branches, "")
    if not branches:
        say(f"Nothing {'earlier' if backwards else 'later'} is closely related to it.")
    return None


def trends(
    folder: Folder,
    /,
    *,
    since: Annotated[str | None, Parameter(help="The first year, month or day: 2024-03.")] = None,
    until: Annotated[str | None, Parameter(help="The last year, month or day.")] = None,
    k: Annotated[int, Parameter(name="-k", help="How many clusters, and phrases.")] = 10,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """List the clusters and phrases that are new or rising in a period."""
    found = textscape.open(folder).trends(since, until, k, where=where, selection=selection)
    if json:
        return print_json(asdict(found))
    period = f"{counted(found.documents, 'document')} from {found.since:%Y-%m-%d}"
    if not (found.documents and found.baseline):
        return say(f"Nothing to compare: {period}, and {found.before:,} before.")
    say(f"{period}, against {found.before:,} from {found.baseline:%Y-%m-%d}.")
    for heading, rising in [("Clusters", found.clusters), ("Phrases", found.phrases)]:
        print(f"\n   Now  Before  {heading}" if rising else f"\n{heading}: none is clearly rising.")
        for it in rising:
            before = "new" if it.new else f"{it.before / found.before:.1%}"
            line = f"{it.documents / found.documents:6.1%}  {before:>6}  {it.name:42}"
            print(printable(f"{line}  {it.query or ''}"))
    return None


def mosaic(
    folder: Folder,
    /,
    *,
    output: Annotated[Path | None, Parameter(OUTPUT, help="A table to write.")] = None,
    layout: Annotated[
        Literal["map", "banded"], Parameter(help="From the map, or in bands by PCA.")
    ] = "map",
    emphasis: Annotated[
        Literal["pagerank", "recency"] | None, Parameter(help="What a tile's weight shows.")
    ] = None,
    popularity: Popularity = None,
    aspect: Annotated[float, Parameter(help="The grid's width divided by its height.")] = 1.0,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Lay the documents out on a grid, with similar ones side by side."""
    from textscape.reports.export import save_table

    tiles = textscape.open(folder).mosaic(
        layout=layout, emphasis=emphasis, popularity=popularity, aspect=aspect,
        where=where, selection=selection,
    ).table()  # fmt: skip
    if output:
        save_table(tiles.lazy(), output.expanduser())
        say(f"Wrote {counted(tiles.height, 'tile')} to {output}")
    if json:
        print_json(tiles.to_dicts())
    elif not output:
        lines = (
            f"{row:5} {column:6} {cluster:7} {weight:6.2f}  {printable(id)}"
            for id, row, column, cluster, weight in tiles.iter_rows()
        )
        print("\n".join(["  Row Column Cluster Weight  Id", *lines]))


def graph(
    folder: Folder,
    /,
    *,
    output: Annotated[Path | None, Parameter(OUTPUT, help="A .graphml or .gexf file.")] = None,
    edges: Annotated[
        Literal["explicit", "similar", "both"] | None,
        Parameter(help="By default the documents' own links, or similarity if there are none."),
    ] = None,
    neighbours: Annotated[int, Parameter(help="The most similarity links from a document.")] = 3,
    min_component: Annotated[int, Parameter(help="Leave out smaller components.")] = 1,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Export the graph of links or of similarity, ready for Gephi."""
    found = textscape.open(folder).graph(
        edges=edges, neighbours=neighbours, min_component=min_component,
        where=where, selection=selection,
    )  # fmt: skip
    size = f"{counted(len(found.rows), 'node')} and {counted(len(found.sources), 'edge')}"
    if output:
        found.save(output)
        say(f"Wrote {size} to {output}")
    if json:
        print_json({"nodes": found.nodes.to_dicts(), "edges": found.edges.to_dicts()})
    elif not output:
        say(f"{size}. Write them with -o FILE.graphml or -o FILE.gexf. The most central:")
        central = found.nodes.sort("pagerank", descending=True, maintain_order=True).head(10)
        for rank, id, label in central.select("pagerank", "id", "label").iter_rows():
            print(printable(f"{rank:8.6f}  {id}  {label}"))


def _fields(branch: "Branch") -> dict[str, object]:
    names = ("id", "date", "title", "words", "similarity", "days", "documents")
    fields = {name: getattr(branch, name) for name in names}
    fields["date"] = branch.date and branch.date.isoformat()
    return fields | ({"branches": list(map(_fields, branch.branches))} if branch.branches else {})


def _headline(document: "Document") -> str:
    title = " ".join((document.title or document.snippet).split())
    return printable(f"{document.date:%Y-%m-%d}  {title[:90]}  ({document.id})")


def _print_branches(branches: Sequence["Branch"], indent: str) -> None:
    for branch in branches:
        fork, below = ("└─ ", "   ") if branch is branches[-1] else ("├─ ", "│  ")
        print(f"{indent}{fork}{printable(', '.join(branch.words))}")
        print(f"{indent}{below}{_headline(branch.document)}")
        _print_branches(branch.branches, indent + below)


COMMANDS = (story, trends, mosaic, graph)
