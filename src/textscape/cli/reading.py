"""The sources of a command, and the options about reading them."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter, Token


def _source(kind: type, tokens: Sequence[Token]) -> PathLike[str]:
    """A Path would fold the slashes of a URL."""
    from textscape.sources.addresses import Address, is_url

    return (Address if is_url(tokens[0].value) else Path)(tokens[0].value)


Sources = Annotated[
    Any,  # A Path or an Address, as `_source` decides.
    Parameter(
        name="SOURCE",
        help="Files, folders, patterns, URLs of sites or databases, or - for standard input.",
        converter=_source,
    ),
]

_COLUMNS = Group.create_ordered('Columns (guessed unless given; "none" for no such column)')
_READING = Group.create_ordered("Reading")
_WEB = Group.create_ordered("Sites and APIs")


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
    sheet: Annotated[
        str | None, Parameter(help="A workbook's sheet, by name or number.", group=_READING)
    ] = None
    records: Annotated[
        str | None, Parameter(help="The list in a JSON reply, as in data.items.", group=_READING)
    ] = None
    query: Annotated[str | None, Parameter(help="The SQL for a database.", group=_READING)] = None
    crawl: Annotated[
        int | None, Parameter(help="Follow the site's links this many steps.", group=_WEB)
    ] = None
    max_pages: Annotated[int, Parameter(help="The most pages to ask for.", group=_WEB)] = 1000
    delay: Annotated[float, Parameter(help="Seconds between requests.", group=_WEB)] = 0.5
    key_as: Annotated[
        str | None,
        Parameter(
            help="How to send TEXTSCAPE_API_KEY: a parameter's name, header:NAME or bearer.",
            group=_WEB,
        ),
    ] = None
