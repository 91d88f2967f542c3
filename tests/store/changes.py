"""One small collection and each kind of change to it, for the tests that interrupt them."""

from pathlib import Path

import textscape
from tests.generated import news_frame
from textscape.store.manifest import MANIFEST

NEWS = news_frame(60).select("id", "text")
CHANGES = {
    "first build": lambda path: textscape.build(NEWS, path),
    "build": lambda path: textscape.build(NEWS.tail(30), path),
    # Replaces one document, merges two segments and brings a new column.
    "add": lambda path: textscape.open(path).add(
        [{"id": "n3", "text": "zeppelin", "stars": 1}, *NEWS.tail(20).to_dicts()]
    ),
    "remove": lambda path: textscape.open(path).remove("n5", "n35"),
    "refit": lambda path: textscape.open(path).refit(seed=1),
}
SEGMENT_ROWS = 32


def start(path: Path, change: str) -> None:
    """Makes the collection that a change starts from."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if change != "first build":
        textscape.build(NEWS.head(40), path).save("kept", where="id:n39")


def state_of(path: Path) -> object:
    """All that a user can see of a collection, once it is known to be intact."""
    if not (path / MANIFEST).exists():
        return None
    collection = textscape.open(path)
    assert collection.check().damaged == []
    hits = collection.search("wheat zeppelin", mode="keyword")
    return collection.table().rows(), [(it.id, it.score) for it in hits], collection.selections()
