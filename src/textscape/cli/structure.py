"""The commands that show structure: topics, a dendrogram, reasons and the prototype hierarchy."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import textscape
from textscape.cli.options import OUTPUT, Folder, Json, Selection, Where
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import counted

if TYPE_CHECKING:
    import polars as pl

    from textscape.collection import Collection
    from textscape.reports.dendrogram import Branch
    from textscape.reports.reasons import Reasons

_NO_WORD = "They share no word, stop words aside."


@Parameter(name="*", group="Prototype hierarchy")
@dataclass(frozen=True)
class Learning:
    mif: Annotated[int | None, Parameter(help="The smallest influence field.")] = None
    maf: Annotated[int | None, Parameter(help="The field of a new prototype.")] = None
    mcs: Annotated[int | None, Parameter(help="The most members before a field shrinks.")] = None
    budget: Annotated[int | None, Parameter(help="About how many prototypes to learn.")] = None
    norm: Annotated[Literal["l1", "lsup"], Parameter(help="The distance.")] = "l1"
    placement: Annotated[
        Literal["neighbours", "classes"], Parameter(help="How x, y and z are found.")
    ] = "neighbours"


def topics(
    folder: Folder,
    /,
    *,
    k: Annotated[int, Parameter(name="-k", help="How many topics.")] = 10,
    solver: Annotated[
        Literal["hals", "mu"], Parameter(help="mu is Lee and Seung's multiplicative updates.")
    ] = "hals",
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="Write each document's mix of topics as a table.")
    ] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Find topics, of which each document is a mix."""
    collection = textscape.open(folder)
    found = collection.topics(k, solver=solver, where=where, selection=selection)
    if len(found) < k:
        say(f"These documents have {counted(len(found), 'topic')}, not {k:,}.")
    if output:
        _save(found.table(), output)
    if json:
        return print_json([asdict(topic) for topic in found])
    for topic, rows in zip(found, found.top_rows, strict=True):
        print(printable(f"{topic.id:>3} {topic.share:>4.0%}  {', '.join(topic.words)}"))
        for row, weight in zip(rows[:3].tolist(), topic.document_weights, strict=False):
            print(f"{weight:>14.2f}  {_line(collection, row)}")
    return None


def dendrogram(
    folder: Folder,
    /,
    *,
    linkage: Annotated[
        Literal["ward", "average", "complete", "single"], Parameter(help="How branches merge.")
    ] = "ward",
    distance: Annotated[
        Literal["cosine", "pearson"], Parameter(help="Between two documents.")
    ] = "cosine",
    k: Annotated[int, Parameter(name="-k", help="Print it down to this many branches.")] = 20,
    around: Annotated[
        str | None, Parameter(help="Print the branch around the document with this id.")
    ] = None,
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="A .svg drawing, or a .npy linkage matrix for SciPy.")
    ] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Merge the documents into a tree with named branches."""
    collection = textscape.open(folder)
    tree = collection.dendrogram(
        linkage=linkage, distance=distance, where=where, selection=selection
    )
    shown = tree.outline(k, None if around is None else collection.row_of(around))
    if tree.left_out:
        say(f"Left out {counted(tree.left_out, 'document')} with no known word.")
    if output:
        tree.save(output)
        say(f"Wrote {output}")
    if json:
        branches = [asdict(branch) for branch in tree.branches]
        print_json({"linkage": tree.linkage.tolist(), "leaves": tree.leaves, "branches": branches})
    elif not output:
        _print_outline(shown)


def explain(
    folder: Folder,
    /,
    *ids: Annotated[str, Parameter(name="ID", help="Two or more documents.")],
    cluster: Annotated[int | None, Parameter(help="A cluster's id, in place of documents.")] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Say which words tie two documents, a cluster or a selection together."""
    collection = textscape.open(folder)
    found = collection.explain(*ids, cluster=cluster, where=where, selection=selection)
    if json:
        return print_json(asdict(found))
    for id in ids:
        print(_line(collection, collection.row_of(id)))
    return _print_reasons(collection, found)


def hierarchy(
    folder: Folder,
    /,
    *,
    learning: Learning | None = None,
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="Write the records of every level as a table.")
    ] = None,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Give the levels and limits of the prototype hierarchy, or write its records."""
    options = asdict(learning or Learning())
    found = textscape.open(folder).hierarchy(**options, where=where, selection=selection)
    if output:
        _save(found.records(), output)
    if json:
        return print_json(found.levels())
    print(*(f"{name:>10}" for name in ("level", "prototypes", "MIF", "MAF", "MCS")))
    for level in found.levels():
        print(*(f"{value:>10,}" for value in level.values()))
    return None


def _print_outline(shown: list[tuple[int, "Branch"]]) -> None:
    print(f"{'height':>7} {'size':>9}  name")
    for depth, it in shown:
        name = f"{it.document}  {it.name}" if it.document else it.name
        print(printable(f"{it.height:>7.3f} {it.size:>9,}  {'| ' * depth}{name}"))


def _print_reasons(collection: "Collection", found: "Reasons") -> None:
    lines = [
        f"{counted(found.documents, 'document')}, with a similarity of {found.similarity:.3f}. "
        f"Any two have {found.chance:.3f}."
    ]
    if found.cluster_name:
        lines += [f"Together in cluster {found.cluster}: {found.cluster_name}"]
    if found.warning:
        lines += [f"Warning: {found.warning}"]
    lines += ["", f"{'share':>6} {'here':>8} {'elsewhere':>9}  word" if found.words else _NO_WORD]
    columns = zip(found.shares, found.inside, found.outside, found.words, strict=True)
    lines += ["{:>6.1%} {:>8,} {:>9,}  {}".format(*row) for row in columns]
    if found.related:
        lines += ["", "Near in meaning: " + ", ".join(map(" ~ ".join, found.related))]
    if found.elsewhere:
        lines += ["", "With these words, but elsewhere:"]
    for it in found.elsewhere:
        because = f", through {', '.join(it.because)}" if it.because else ""
        lines += [
            _line(collection, it.row),
            f"    has {', '.join(it.holds)}; in cluster {it.cluster} ({it.cluster_name}){because}",
        ]
    print(printable("\n".join(lines)))


def _line(collection: "Collection", row: int) -> str:
    document = collection.documents([row])[0]
    words = " ".join((document.title or document.snippet).split())
    return printable(f"{document.id}  {words[:80]}")


def _save(table: "pl.DataFrame", path: Path) -> None:
    from textscape.reports.export import save_table

    save_table(table.lazy(), path.expanduser())
    say(f"Wrote {counted(table.height, 'row')} to {path}")


COMMANDS = (topics, dendrogram, explain, hierarchy)
