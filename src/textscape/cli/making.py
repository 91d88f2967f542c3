"""The commands that make a collection."""

import time
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import textscape
from textscape.cli import growing
from textscape.cli.addresses import CREDIT, addresses_file
from textscape.cli.modelling import BuildOptions
from textscape.cli.options import OUTPUT, Json
from textscape.cli.reading import Sources
from textscape.cli.serving import SERVE_DEFAULTS, ServeOptions
from textscape.cli.terminal import print_json, say, showing_progress
from textscape.errors import TextscapeError, counted

if TYPE_CHECKING:
    from textscape.collection import Collection

_DEFAULTS = BuildOptions()


def explore(
    *sources: Sources,
    output: Annotated[
        Path | None, Parameter(OUTPUT, help="Its folder. By default, NAME.textscape here.")
    ] = None,
    serving: ServeOptions = SERVE_DEFAULTS,
    options: BuildOptions = _DEFAULTS,
) -> None:
    """Map your documents and open the map in the browser."""
    from textscape.sources import name_of

    output = output or Path(f"{name_of(_given(sources))}.textscape")
    _build(_given(sources), output, options, reuse=True).serve(**asdict(serving))


def demo(
    *,
    output: Annotated[Path, Parameter(OUTPUT, help="Its folder.")] = Path("demo.textscape"),
    serving: ServeOptions = SERVE_DEFAULTS,
) -> None:
    """Explore the State of the Union addresses, paragraph by paragraph."""
    file = addresses_file()
    say(CREDIT)
    _build([file], output, BuildOptions(split="paragraphs"), reuse=True).serve(**asdict(serving))


def build(
    *sources: Sources,
    output: Annotated[Path, Parameter(OUTPUT, help="The collection's folder.")],
    json: Json = False,
    options: BuildOptions = _DEFAULTS,
) -> None:
    """Make a collection without opening it."""
    collection = _build(_given(sources), output, options, reuse=False)
    if json:
        print_json(collection.info())


def _given(sources: tuple[PathLike[str], ...]) -> list[PathLike[str]]:
    if not sources:
        raise TextscapeError("Name a file or folder of documents, or try: textscape demo")
    return list(sources)


def _build(
    sources: list[PathLike[str]], output: Path, options: BuildOptions, reuse: bool
) -> "Collection":
    started = time.perf_counter()
    with showing_progress() as progress:
        collection = textscape.build(
            sources, output, reuse=reuse, progress=progress, **asdict(options)
        )
    info = collection.info()
    for note in info["notes"]:
        say(note)
    empty = f" ({info['without_text']:,} with no text)" if info["without_text"] else ""
    say(
        f"{counted(info['documents'], 'document')}{empty} in "
        f"{counted(info['levels'][0], 'cluster')}, {time.perf_counter() - started:.1f} s. "
        f"The collection is in {info['path']}"
    )
    growing.say_unmatched(collection)
    return collection


COMMANDS = (explore, demo, build, *growing.COMMANDS)
