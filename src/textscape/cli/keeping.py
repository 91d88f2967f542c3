"""The commands that keep work: cluster names and saved selections."""

from typing import Annotated

from cyclopts import Parameter

import textscape
from textscape.cli.options import Folder, Json, Selection, Where
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import counted

Name = Annotated[str, Parameter(help="The selection's name.")]


def rename(
    folder: Folder,
    cluster: Annotated[int, Parameter(help="The cluster's id.")],
    name: Annotated[str, Parameter(help='Its name, or "" for the automatic one.')],
    /,
    *,
    json: Json = False,
) -> None:
    """Give a cluster a name of your own."""
    collection = textscape.open(folder)
    collection.rename(cluster, name)
    say(f"Cluster {cluster} has " + (f'the name "{name}".' if name.strip() else "its own name."))
    if json:
        print_json(collection.names())


def names(folder: Folder, /, *, json: Json = False) -> None:
    """List the names that you gave to clusters."""
    found = textscape.open(folder).names()
    if json:
        return print_json(found)
    print(f"{'cluster':>7}  name")
    for each in found:
        cluster = "gone" if each["cluster"] is None else each["cluster"]
        print(printable(f"{cluster:>7}  {each['name']}"))
    return None


def save(
    folder: Folder,
    name: Name,
    /,
    *,
    where: Where = None,
    selection: Selection = None,
    json: Json = False,
) -> None:
    """Save the documents that match a query as a selection."""
    count = textscape.open(folder).save(name, where=where, selection=selection)
    say(f'Saved {counted(count, "document")} as "{name}".')
    if json:
        print_json({"name": name, "documents": count})


def selections(folder: Folder, /, *, json: Json = False) -> None:
    """List the saved selections."""
    found = textscape.open(folder).selections()
    if json:
        return print_json(found)
    print(f"{'documents':>9}  name")
    for each in found:
        print(printable(f"{each['documents']:>9,}  {each['name']}"))
    return None


def forget(folder: Folder, name: Name, /, *, json: Json = False) -> None:
    """Delete a saved selection. Its documents stay."""
    collection = textscape.open(folder)
    collection.forget(name)
    say(f'Forgot "{name}".')
    if json:
        print_json(collection.selections())


COMMANDS = (rename, names, save, selections, forget)
