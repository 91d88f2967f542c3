"""Following the news: stories, trends, the mosaic and the link graph."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from textscape.collection.opened import Place
from textscape.collection.reporting import Reporting
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.measures import Measures
from textscape.reports.mosaic import Emphasis, Layout, Mosaic, arranged, columns_for, weights_of
from textscape.reports.network import Edges, Network, network_of
from textscape.reports.page import save_story
from textscape.reports.stories import Branch, Storyteller, tree_of
from textscape.reports.trends import Moment, Trends, trends_of

_ADDRESSES = ("url", "link", "permalink", "href", "source_url", "web_url")


class Following(Reporting):
    def story(
        self,
        id: str,
        *,
        backwards: bool = False,
        depth: int = 1,
        popularity: str | None = None,
        output: Place | None = None,
        shown: Sequence[int] = (),
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> list[Branch]:
        """Up to three directions that a story took after a document, or that led to it.

        A branch is strictly later than its parent (earlier, with `backwards`). It is never a
        near-copy of another, of the document, or of one at the rows in `shown`. Those are the
        story so far, and the first is where it began. `output` is an offline page to draw it in.
        """
        row, allowed = self._contents.row_of(str(id)), self._narrowed(where, selection, within)
        steps = self._storyteller.spread(row, shown, depth, allowed, backwards, popularity)
        if output is not None:
            save_story(self._contents, self._atlas, steps, Path(output).expanduser())
        return tree_of(steps)

    def export_story(
        self,
        path: Place,
        openings: Sequence[tuple[str, bool]],
        *,
        popularity: str | None = None,
        within: Bools | None = None,
    ) -> None:
        """Write the page of a story as it was opened: each article's id, and whether backwards."""
        if not openings:
            raise TextscapeError("A story needs an article to start from.")
        rows = [(self.row_of(id), backwards) for id, backwards in openings]
        steps = self._storyteller.replay(rows, self._narrowed(None, None, within), popularity)
        save_story(self._contents, self._atlas, steps, Path(path).expanduser())

    def trends(
        self,
        since: Moment = None,
        until: Moment = None,
        k: int = 10,
        *,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Trends:
        """Up to k clusters and k phrases that are new or rising against the time before.

        The period takes in both ends, each a year, month, day or moment. By default it is the
        days of the latest tenth of the documents.
        """
        dates, selected = self._measures.dates, self._narrowed(where, selection, within)
        parts = self._contents, self._atlas, self._finder
        return trends_of(*parts, dates, selected, since, until, k)

    def mosaic(
        self,
        *,
        layout: Layout = "map",
        emphasis: Emphasis | None = None,
        popularity: str | None = None,
        aspect: float = 1.0,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Mosaic:
        """A tile for each document, with similar ones side by side. `aspect` is width by height."""
        rows = np.flatnonzero(self._narrowed(where, selection, within))
        columns = columns_for(len(rows), aspect)
        rows = arranged(self._contents, rows, layout, columns)
        weights = weights_of(self._measures, rows, emphasis, popularity)
        return Mosaic(columns, rows, self._atlas.finest()[rows], weights, self._contents)

    def graph(
        self,
        *,
        edges: Edges | None = None,
        neighbours: int = 3,
        min_component: int = 1,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> Network:
        """The documents with their own links or, if there are none, links to their most similar.

        Components of fewer than `min_component` documents are left out.
        """
        rows = np.flatnonzero(self._narrowed(where, selection, within))
        return network_of(self._contents, self._atlas, rows, edges, neighbours, min_component)

    def export(
        self,
        path: Place,
        k: int | None = None,
        *,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> int:
        """Write a table, an offline map or `graph`, by the extension. Gives the document count."""
        if Path(path).suffix.lower() not in (".graphml", ".gexf"):
            return super().export(path, k, where=where, selection=selection, within=within)
        if k is not None:
            raise TextscapeError("A graph holds the top level's clusters. Leave out -k.")
        network = self.graph(where=where, selection=selection, within=within)
        network.save(path)
        return len(network.rows)

    def connections(self) -> dict[str, Any]:
        """Whether documents are `linked` to each other, and the column of their web `address`."""
        names = [name for name, it in self._contents.schema.items() if it == pl.String]
        address = next((name for name in names if name.casefold() in _ADDRESSES), None)
        return {"linked": bool(self._contents.manifest.links), "address": address}

    @cached_property
    def _measures(self) -> Measures:
        return Measures(self._contents)

    @cached_property
    def _storyteller(self) -> Storyteller:
        return Storyteller(self._contents, self._finder, self._measures)
