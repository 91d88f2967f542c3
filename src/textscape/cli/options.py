"""Options that several commands share, so that each has one name and one description."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

OUTPUT = ("--output", "-o")

Folder = Annotated[Path, Parameter(name="DIR", help="The collection's folder.")]
Json = Annotated[bool, Parameter(help="Print one JSON value.", show_default=False)]
Where = Annotated[
    str | None,
    Parameter(help="Only the documents that match this query.", allow_leading_hyphen=True),
]
Selection = Annotated[str | None, Parameter(help="Only the documents of this saved selection.")]
Clusters = Annotated[int | None, Parameter(name="-k", help="Cut into exactly this many clusters.")]
Port = Annotated[int | None, Parameter(help="The port to serve on. By default, a free one.")]
NoOpen = Annotated[bool, Parameter(help="Do not open a browser.", show_default=False)]
