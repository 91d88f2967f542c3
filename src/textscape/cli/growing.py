"""The commands that change a collection, and the one that checks it."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import textscape
from textscape.cli.modelling import AddOptions, RefitOptions
from textscape.cli.options import Folder, Json
from textscape.cli.reading import Sources
from textscape.cli.terminal import print_json, say, showing_progress
from textscape.errors import TextscapeError, counted

if TYPE_CHECKING:
    from textscape.collection import Collection

_ADD_DEFAULTS, _REFIT_DEFAULTS = AddOptions(), RefitOptions()


def add(
    folder: Folder, /, *sources: Sources, json: Json = False, options: AddOptions = _ADD_DEFAULTS
) -> None:
    """Add new documents, and replace changed ones. Nothing else moves."""
    if not sources:
        raise TextscapeError(f"Name what to add, as in: textscape add {folder} today.csv")
    collection = textscape.open(folder)
    with showing_progress() as progress:
        done = collection.add(list(sources), progress=progress, **asdict(options))
    for note in done.notes:
        say(note)
    summary = f"Added {done.added:,}, replaced {done.replaced:,}, had {done.unchanged:,} already."
    _report(collection, summary, asdict(done) if json else None)


def remove(
    folder: Folder,
    /,
    *ids: Annotated[str, Parameter(name="ID", help="The documents' ids.")],
    json: Json = False,
) -> None:
    """Take documents out of the collection and off the disk."""
    if not ids:
        raise TextscapeError(f"Name the documents to remove, as in: textscape remove {folder} ID")
    collection = textscape.open(folder)
    with showing_progress() as progress:
        removed = collection.remove(ids, progress=progress)
    _report(collection, f"Removed {removed:,}.", {"removed": removed} if json else None)


def refit(
    folder: Folder,
    /,
    *,
    seed: Annotated[int | None, Parameter(help="Another seed gives another map.")] = None,
    json: Json = False,
    options: RefitOptions = _REFIT_DEFAULTS,
) -> None:
    """Find the clusters and the map afresh, keeping labels, selections and names."""
    collection = textscape.open(folder)
    with showing_progress() as progress:
        collection.refit(seed=seed, progress=progress, **asdict(options))
    info = collection.info()
    say(f"{counted(info['documents'], 'document')} in {counted(info['levels'][0], 'cluster')}.")
    say_unmatched(collection)
    if json:
        print_json(info | {"names": collection.names()})


def check(folder: Folder, /, *, json: Json = False) -> None:
    """Verify every stored file, and name any that is damaged."""
    from textscape.store import checking

    found = checking.check(folder.expanduser())
    if json:
        print_json({"ok": bool(found)} | asdict(found))
    elif found:
        print(f"All {found.files:,} files are intact ({found.bytes / 1e6:,.1f} MB).")
    if not found:
        faults = "".join(f"\n  {it.file} {it.fault}" for it in found.damaged)
        raise TextscapeError(
            f"{folder} is damaged:{faults}\nRestore it from a copy, or build again."
        )


def say_unmatched(collection: "Collection") -> None:
    for given in collection.names():
        if given["cluster"] is None:
            say(f'No cluster matches the name "{given["name"]}" now. It is kept in case one does.')


def _report(collection: "Collection", summary: str, fields: dict[str, object] | None) -> None:
    info = collection.info()
    say(f"{summary} The collection has {counted(info['documents'], 'document')}.")
    if info["needs_refit"]:
        say(info["notes"][-1])
    if fields is not None:
        print_json(fields | {name: info[name] for name in ("documents", "drift", "needs_refit")})


COMMANDS = (add, remove, refit, check)
