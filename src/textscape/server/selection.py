"""The collection, and the part of it that a request is about, as FastAPI dependencies."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import TypeAdapter, ValidationError

from textscape.collection import Collection
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.results import Mode

# By row, which documents a view's own kind of filter selects for a value.
Part = Callable[[Collection, str], Bools]

_LAST_WORD = re.compile(r"(?<!\S)\+?(\w+)\Z")
_CHOICES = TypeAdapter(dict[str, list[str | float]])
_PARTS = TypeAdapter(dict[str, tuple[str, str]])
_CORNERS = TypeAdapter(list[float])


@dataclass(frozen=True)
class Selection:
    """The same parameters as in the page's address. A document must meet them all."""

    q: Annotated[str, Query(description="A search query. Empty matches everything.")] = ""
    mode: Annotated[
        Mode, Query(description="Beyond keyword, it selects the nearest documents.")
    ] = "keyword"
    cluster: Annotated[int | None, Query(description="A cluster at any level.")] = None
    lasso: Annotated[str, Query(description="JSON: x and y of each corner of a shape.")] = ""
    facets: Annotated[
        str, Query(description="JSON: by column, any of some values, or [from, below].")
    ] = ""
    saved: Annotated[str, Query(description="A saved selection's name.")] = ""
    parts: Annotated[
        str, Query(description="JSON: by a view's kind of filter, [value, caption].")
    ] = ""


@dataclass(frozen=True)
class Selected:
    # The query as it was run.
    query: str
    mode: Mode
    # By row: what each chosen facet selects, and what all the other parts do together.
    by_facet: dict[str, Bools]
    others: Bools

    @cached_property
    def mask(self) -> Bools:
        """By row, whether the document is selected."""
        return self.without(None)

    def without(self, column: str | None) -> Bools:
        """The selection but for one facet, whose other values can then still be counted."""
        mask = self.others.copy()
        for name, chosen in self.by_facet.items():
            if name != column:
                mask &= chosen
        return mask


class Selector:
    """Resolves selections. A change alters one part, so it remembers the costly ones."""

    def __init__(self, collection: Collection, parts: Mapping[str, Part]) -> None:
        self.collection, self._parts = collection, parts
        self._searched = lru_cache(32)(self._search)
        self._inside = lru_cache(16)(lambda it: collection.inside(_read(_CORNERS, "lasso", it)))

    def resolve(self, selection: Selection) -> Selected:
        collection = self.collection
        query, mask = self._searched(selection.q, selection.mode)
        if selection.cluster is not None:
            mask = mask & collection.members(selection.cluster)
        if selection.lasso:
            mask = mask & self._inside(selection.lasso)
        if selection.saved:
            mask = mask & collection.saved(selection.saved)
        for kind, (value, _) in _read(_PARTS, "parts", selection.parts or "{}").items():
            if kind not in self._parts:
                raise TextscapeError(f'There is no kind of filter "{kind}".')
            mask = mask & self._parts[kind](collection, value)
        choices = _read(_CHOICES, "facets", selection.facets or "{}")
        by_facet = {name: collection.facet(name).select(it) for name, it in choices.items()}
        return Selected(query, selection.mode, by_facet, mask)

    def _search(self, query: str, mode: Mode) -> tuple[str, Bools]:
        collection, query = self.collection, self._completed(query)
        return query, collection.matches(query) if mode == "keyword" else collection.near(
            query, mode
        )

    def _completed(self, query: str) -> str:
        """With its last word as a prefix, if no document has that word and some have the start."""
        last = _LAST_WORD.search(query)
        if not last or query.count('"') % 2:
            return query
        matches, word = self.collection.matches, f"+{last[1]}"
        return f"{query}*" if not matches(word).any() and matches(f"{word}*").any() else query


def _read(shape: TypeAdapter[Any], name: str, text: str) -> Any:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        reason = error.errors()[0]["msg"]
        raise TextscapeError(f'The "{name}" in the address cannot be read: {reason}.') from error


async def _served(request: Request) -> Collection:
    return request.state.selector.collection


def _selected(request: Request, selection: Annotated[Selection, Depends()]) -> Selected:
    return request.state.selector.resolve(selection)


Served = Annotated[Collection, Depends(_served)]
Selecting = Annotated[Selected, Depends(_selected)]
