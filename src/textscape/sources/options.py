"""What a user can say about how to read the sources."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class ReadOptions:
    """A column left as None is guessed; "none" says that there is no such column."""

    text: tuple[str, ...] = ()
    title: str | None = None
    id: str | None = None
    date: str | None = None
    label: str | None = None
    split: Literal["paragraphs"] | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    sheet: str | None = None
    records: str | None = None
    query: str | None = None
    crawl: int | None = None
    max_pages: int = 1000
    delay: float = 0.5  # seconds between requests to a site
    key_as: str | None = None  # how the key is sent; these options are stored, so never the key
