"""Joining the links that each segment holds into one graph."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from textscape.links.finding import addresses_of
from textscape.links.graph import Graph, anchor_texts, graph_of, resolve
from textscape.search.index import Index, index_documents
from textscape.store.manifest import SegmentFiles
from textscape.store.snapshot import StoredTable
from textscape.store.writer import Writer


class Links(NamedTuple):
    graph: Graph
    # Document r of this index is the text of all links to row r.
    anchors: Index


def join_links(
    writer: Writer, segments: Sequence[SegmentFiles], language: str, split: bool
) -> Links | None:
    """None if no link reaches another document."""
    size, parts = 0, []
    for segment in segments:
        if segment.links:
            own = StoredTable(writer.folder, segment.links)
            parts.append(own.scan().with_columns(pl.col("source") + size).collect())
        size += segment.rows
    if not parts:
        return None
    tables = [StoredTable(writer.folder, segment.documents) for segment in segments]
    addresses = pl.concat([addresses_of(table.scan(), split) for table in tables]).collect()
    links = resolve(pl.concat(parts), addresses)
    if links.is_empty():
        return None
    blank = pl.repeat("", size, eager=True)
    anchors = index_documents(blank, blank, anchor_texts(size, links), language)
    return Links(graph_of(size, links), anchors)
