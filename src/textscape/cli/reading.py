"""The sources of a command, and the options about reading them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Group, Parameter

Sources = Annotated[Path, Parameter(name="SOURCE", help="Files or folders of documents.")]

_COLUMNS = Group.create_ordered('Columns (guessed unless given; "none" for no such column)')
_READING = Group.create_ordered("Reading")


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """The fields of `ReadOptions`."""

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
