"""The commands that report on a collection."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import textscape
from textscape.cli import keeping
from textscape.cli.options import OUTPUT, Clusters, Folder, Json, Selection, Where
from textscape.cli.structure import Learning
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import counted

if TYPE_CHECKING:
    from textscape.collection import Collection
    from textscape.results import Cluster


def info(
    folder: Folder, /, *, where: Where = None, selection: Selection = None, json: Json = False
) -> None:
    """Say what a collection holds."""
    facts = textscape.open(folder).info(where=where, selection=selection)
    if json:
        return print_json(facts)
    columns = facts["columns"] | {"text": " + ".join(facts["columns"]["text"])}
    lines = {
        "Name": facts["name"],
        "Documents": f"{facts['documents']:,} ({facts['without_text']:,} with no text)",
        "Clusters": " > ".join(map(str, facts["levels"])),
        "Language": facts["language"],
        "Columns": ", ".join(f"{part}: {name}" for part, name in columns.items() if name),
        "Ignored": ", ".join(facts["ignored"]),
        "Notes": " ".join(facts["notes"]),
        "Stored": f"{facts['path']} ({facts['bytes'] / 1e6:,.1f} MB, format {facts['format']})",
    }
    print(printable("\n".join(f"{name:<10} {value}" for name, value in lines.items() if value)))
    return None


def clusters(
    folder: Folder,
    /,
    *,
    k: Clusters = None,
    method: Annotated[
        Literal["tree", "rbf"], Parameter(help="rbf lists the prototype hierarchy.")
    ] = "tree",
    learning: Learning | None = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """List the clusters, as a tree or cut to a number."""
    collection = textscape.open(folder)
    given = asdict(learning) if learning else {}
    chosen = {name: it for name, it in given.items() if it != getattr(Learning, name)}
    found = collection.clusters(k, method=method, where=where, selection=selection, **chosen)
    _say_if_fewer(collection, k)
    if json:
        print_json([asdict(cluster) for cluster in found])
    else:
        print(f"{'id':>5} {'size':>9}  name")
        families: dict[int | None, list[Cluster]] = {}
        for cluster in found:
            families.setdefault(cluster.parent, []).append(cluster)
        _print_tree(families, None, 0)


def describe(
    folder: Folder, /, *, where: Where = None, selection: Selection = None, json: Json = False
) -> None:
    """Say what sets some documents apart from the rest."""
    collection = textscape.open(folder)
    found = collection.describe(where=where, selection=selection)
    typical = collection.documents(found.typical)
    if json:
        shown = [{"id": it.id, "title": it.title, "snippet": it.snippet} for it in typical]
        return print_json(asdict(found) | {"typical": shown})
    print(f"{counted(found.documents, 'document')}\n\n{'these':>6} {'others':>6}  phrase")
    for phrase in found.phrases:
        print(printable(f"{phrase.inside:>6.0%} {phrase.outside:>6.0%}  {phrase.text}"))
    print("\nMost typical:")
    for document in typical:
        print(printable(f"{document.id}  {' '.join((document.title or document.snippet).split())}"))
    return None


def export(
    folder: Folder,
    /,
    *,
    output: Annotated[
        Path,
        Parameter(OUTPUT, help="A .csv, .tsv, .xlsx, .jsonl, .parquet or .html file."),
    ],
    k: Clusters = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Write your columns with each document's cluster and place, or an offline map."""
    collection = textscape.open(folder)
    written = collection.export(output, k, where=where, selection=selection)
    _say_if_fewer(collection, k)
    say(f"Wrote {counted(written, 'document')} to {output}")
    if json:
        print_json({"documents": written, "path": str(output)})


def _say_if_fewer(collection: "Collection", k: int | None) -> None:
    if k and k > (most := collection.info()["most_clusters"]):
        say(f"This collection splits into at most {counted(most, 'cluster')}, not {k:,}.")


def _print_tree(
    families: dict[int | None, list["Cluster"]], parent: int | None, depth: int
) -> None:
    children = families.get(parent, [])
    for cluster in children:
        if parent is None or len(children) > 1:
            print(f"{cluster.id:>5} {cluster.size:>9,}  {'  ' * depth}{cluster.name}")
        _print_tree(families, cluster.id, depth + 1)


COMMANDS = (info, clusters, describe, export, *keeping.COMMANDS)
