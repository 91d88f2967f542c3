"""Options that several commands share, so that each has one name and one description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Group, Parameter

Folder = Annotated[Path, Parameter(name="DIR", help="The collection's folder.")]
Sources = Annotated[Path, Parameter(name="SOURCE", help="Files or folders of documents.")]
Json = Annotated[bool, Parameter(help="Print one JSON value.", show_default=False)]
Where = Annotated[
    str | None,
    Parameter(help="Only the documents that match this query.", allow_leading_hyphen=True),
]
Clusters = Annotated[int | None, Parameter(name="-k", help="Cut into exactly this many clusters.")]
Port = Annotated[int | None, Parameter(help="The port to serve on. By default, a free one.")]
NoOpen = Annotated[bool, Parameter(help="Do not open a browser.", show_default=False)]

_COLUMNS = Group.create_ordered('Columns (guessed unless given; "none" for no such column)')
_READING = Group.create_ordered("Reading")
_MODEL = Group.create_ordered("Clusters and names")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """The keywords of `textscape.build`."""

    text: Annotated[
        tuple[str, ...],
        Parameter(help="The text. Repeat to join several.", group=_COLUMNS, show_default=False),
    ] = ()
    title: Annotated[str | None, Parameter(help="The title.", group=_COLUMNS)] = None
    id: Annotated[str | None, Parameter(help="A unique id.", group=_COLUMNS)] = None
    date: Annotated[str | None, Parameter(help="The date.", group=_COLUMNS)] = None
    label: Annotated[
        str | None, Parameter(help="The class, which is never read as text.", group=_COLUMNS)
    ] = None
    split: Annotated[
        Literal["paragraphs"] | None,
        Parameter(help="Make each paragraph a document.", group=_READING),
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, Parameter(help="How to read 01/02/2024.", group=_READING)
    ] = None
    encoding: Annotated[
        str | None, Parameter(help="The files' encoding, if it is misjudged.", group=_READING)
    ] = None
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
    seed: Annotated[int, Parameter(help="Another seed gives another map.", group=_MODEL)] = 0
    workers: Annotated[
        int | None, Parameter(help="Threads to use. The result is the same.", group=_MODEL)
    ] = None
