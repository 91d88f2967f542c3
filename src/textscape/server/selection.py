"""The part of a collection that a request is about."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np
from fastapi import Query
from numpy.typing import NDArray

if TYPE_CHECKING:
    from textscape.collection import Collection


class Selected(NamedTuple):
    # The query as it was run.
    query: str
    # By row.
    mask: NDArray[np.bool_]


@dataclass(frozen=True)
class Selection:
    """The same parameters as in the page's address. A document must meet them all."""

    q: Annotated[str, Query(description="A search query. Empty matches everything.")] = ""
    cluster: Annotated[int | None, Query(description="A cluster at any level.")] = None

    def resolve(self, collection: "Collection") -> Selected:
        query = self.q
        mask = collection.matches(query)
        if query[-1:].isalnum() and not mask.any():
            # The last word may be half typed.
            completed = collection.matches(f"{query}*")
            if completed.any():
                query, mask = f"{query}*", completed
        if self.cluster is not None:
            mask = mask & collection.members(self.cluster)
        return Selected(query, mask)
