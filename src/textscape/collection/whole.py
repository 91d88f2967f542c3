"""The collection, put together from its parts."""

from textscape.collection.following import Following
from textscape.collection.growing import Growing
from textscape.collection.opened import Place
from textscape.collection.structure import Structure


class Collection(Growing, Structure, Following):
    """Documents with their index, clusters and map.

    Any number of threads may share one, except during its own `add`, `remove` or `refit`.

    A document's *row* is its position in the input. `where` is a search query that narrows an
    answer to the documents that match it, and `selection` names a saved selection that does so.
    """


def open(path: Place) -> Collection:
    """Open a collection. It stays as it is now, whatever is written to the folder later."""
    return Collection(path)
