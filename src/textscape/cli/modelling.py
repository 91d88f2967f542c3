"""The options about a collection's model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Group, Parameter

from textscape.cli.reading import ReadingOptions

_MODEL = Group.create_ordered("Clusters and names")
_WORK = Group.create_ordered("Where the work is done")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class WorkOptions:
    workers: Annotated[
        int | None, Parameter(help="Threads to use. The result is the same.", group=_WORK)
    ] = None
    scheduler: Annotated[
        str | None,
        Parameter(
            help="A Dask scheduler whose workers share the collection's folder.", group=_WORK
        ),
    ] = None


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class AddOptions(WorkOptions, ReadingOptions):
    """The keywords of `Collection.add`."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RefitOptions(WorkOptions):
    """The keywords of `Collection.refit`, but for the seed."""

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


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class BuildOptions(RefitOptions, ReadingOptions):
    """The keywords of `textscape.build`."""

    language: Annotated[
        str | None,
        Parameter(help="For stems and stop words. By default it is recognised.", group=_MODEL),
    ] = None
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
