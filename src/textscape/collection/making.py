"""Making a collection."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from textscape.building.settings import Settings, ignored_words, listed
from textscape.collection.opened import Place
from textscape.collection.whole import Collection
from textscape.progress import Progress
from textscape.sources import ReadOptions, Source
from textscape.text.language import language_named


def build(
    source: Source,
    path: Place,
    *,
    text: str | Iterable[str] = (),
    language: str | None = None,
    stop_words: Place | None = None,
    ignore: str | Iterable[str] = (),
    forget_ignored: bool = False,
    encoder: Place | None = None,
    vectors: str | None = None,
    links: str | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    reuse: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> Collection:
    """Make a collection in a folder from files, a list of strings or a data frame.

    The keywords are the options of `textscape build`; `title`, `id`, `date`, `label`, `split` and
    the rest of those about reading are the fields of `ReadOptions`. With `reuse`, a collection
    whose sources and options are unchanged is opened as it is, and one that would lose added
    documents is refused.

    A collection already in the folder is replaced only once the new one is complete, and hands on
    its ignored words. A folder that holds anything else is refused.
    """
    from textscape.building.crew import Means
    from textscape.building.pipeline import build_collection

    settings = Settings(
        ReadOptions(text=listed(text), **reading),
        language_named(language) if language else None,
        ignored_words(stop_words, listed(ignore)),
        seed,
        str(encoder) if encoder else None,
        vectors,
        links,
    )
    build_collection(
        source,
        Path(path).expanduser(),
        settings,
        reuse=reuse,
        forget_ignored=forget_ignored,
        means=Means(workers, scheduler, progress or Progress()),
    )
    return Collection(path)
