"""The options about a collection's model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Group, Parameter

from textscape.cli.reading import ReadingOptions

_MODEL = Group.create_ordered("Clusters and names")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class BuildOptions(ReadingOptions):
    """The keywords of `textscape.build`."""

    language: Annotated[
        str | None,
        Parameter(help="For stems and stop words. By default it is recognised.", group=_MODEL),
    ] = None
    stop_words: Annotated[
        Path | None,
        Parameter(help="A file of more words to leave out. They are remembered.", group=_MODEL),
    ] = None
    ignore: Annotated[
        tuple[str, ...],
        Parameter(help="One more word to leave out. Repeatable.", group=_MODEL, show_default=False),
    ] = ()
    forget_ignored: Annotated[
        bool,
        Parameter(help="Drop the words that were remembered.", group=_MODEL, show_default=False),
    ] = False
    encoder: Annotated[
        str | None,
        Parameter(
            help="A sentence encoder: its name on the Hugging Face hub, or its folder.",
            group=_MODEL,
        ),
    ] = None
    vectors: Annotated[
        str | None, Parameter(help="A column that holds your own vectors.", group=_MODEL)
    ] = None
    links: Annotated[
        str | None,
        Parameter(help="A column of the ids or URLs that each document links to.", group=_MODEL),
    ] = None
    seed: Annotated[int, Parameter(help="Another seed gives another map.", group=_MODEL)] = 0
    workers: Annotated[
        int | None, Parameter(help="Threads to use. The result is the same.", group=_MODEL)
    ] = None
