"""The selected documents as a directed graph."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.columns import ID
from textscape.errors import TextscapeError
from textscape.links.network import in_large_components, similar_pairs
from textscape.numerics.arrays import Bytes, Offsets
from textscape.numerics.pagerank import pagerank
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.graph_files import save_graph
from textscape.reports.measures import NO_LINKS
from textscape.results import NO_TEXT, NO_TEXT_NAME

Edges = Literal["explicit", "similar", "both"]

EXPLICIT, SIMILAR = 1, 2
MOST_SIMILAR = 100_000
MOST_NEIGHBOURS = 20


@dataclass(frozen=True)
class Network:
    """Documents and the edges between them. PageRank is that of this very graph."""

    # By node.
    rows: Offsets
    ranks: NDArray[np.float64]
    # By edge: the places of its nodes, and EXPLICIT, SIMILAR or their sum.
    sources: Offsets
    targets: Offsets
    kinds: Bytes
    _contents: Contents
    _atlas: Atlas

    def __repr__(self) -> str:
        return f"<Network of {len(self.rows):,} nodes and {len(self.sources):,} edges>"

    @cached_property
    def nodes(self) -> pl.DataFrame:
        """Each node's `id`, `label`, top-level `cluster`, `cluster_name`, `pagerank`, `x`, `y`."""
        columns, cut = self._contents.manifest.columns, self._atlas.cut(None)
        opening = columns.text_of().str.strip_chars().str.slice(0, 80)
        said = (it.str.replace_all(r"\s+", " ") for it in (columns.title_of(), opening))
        label = pl.coalesce(*(it.str.strip_chars().replace("", None) for it in said), ID)
        table = pl.concat(self._contents.scans()).select(id=ID, label=label).collect()
        names = {it.node.id: it.name.name for it in cut} | {NO_TEXT: NO_TEXT_NAME}
        clusters = pl.Series(self._atlas.members([it.node for it in cut])[self.rows])
        x, y = map(pl.Series, self._contents.placement.xy[self.rows].T)
        return table[self.rows].with_columns(
            cluster=clusters,
            cluster_name=clusters.replace_strict(names, return_dtype=pl.String),
            pagerank=pl.Series(self.ranks),
            x=x,
            y=y,
        )

    @cached_property
    def edges(self) -> pl.DataFrame:
        """The ids of each edge's `source` and `target`, and its `kind`."""
        ids, kinds = self.nodes["id"], pl.Series(get_args(Edges)).gather(self.kinds - 1)
        ends = {"source": ids.gather(self.sources), "target": ids.gather(self.targets)}
        return pl.DataFrame(ends | {"kind": kinds})

    def save(self, path: str | PathLike[str]) -> None:
        """Write GraphML or GEXF, by the extension. The file appears whole or not at all."""
        save_graph(self.nodes, self.edges, Path(path).expanduser())


def network_of(
    contents: Contents, atlas: Atlas, rows: Offsets, edges: Edges | None, neighbours: int,
    min_component: int,
) -> Network:  # fmt: skip
    edges = edges or ("explicit" if contents.links else "similar")
    if edges not in get_args(Edges):
        raise TextscapeError(f'--edges is explicit, similar or both, not "{edges}".')
    if not 1 <= neighbours <= MOST_NEIGHBOURS:
        raise TextscapeError(f"--neighbours must be from 1 to {MOST_NEIGHBOURS}, not {neighbours}.")
    if edges == "explicit" and not contents.links:
        raise TextscapeError(NO_LINKS)
    if edges != "explicit" and len(rows) > MOST_SIMILAR:
        raise TextscapeError(
            f"Similarity links are drawn among at most {MOST_SIMILAR:,} documents, and "
            f"{len(rows):,} are selected. Narrow them with a search or --where."
        )
    pairs = {}
    if edges != "similar" and contents.links:
        graph = contents.links.graph
        pairs[EXPLICIT] = _among(rows, contents.size, graph.sources, graph.targets)[:2]
    if edges != "explicit":
        pairs[SIMILAR] = similar_pairs(contents.vectors.take(rows), neighbours)
    keys = {kind: sources * len(rows) + targets for kind, (sources, targets) in pairs.items()}
    distinct = np.unique(np.concatenate(list(keys.values())))
    kinds = np.zeros(len(distinct), np.uint8)
    for kind, own in keys.items():
        kinds[np.searchsorted(distinct, own)] += kind
    sources, targets = np.divmod(distinct, len(rows) or 1)
    if min_component > 1 and len(rows):
        large = np.flatnonzero(in_large_components(len(rows), sources, targets, min_component))
        sources, targets, kept = _among(large, len(rows), sources, targets)
        rows, kinds = rows[large], kinds[kept]
    ranks = pagerank(len(rows), sources, targets).ranks if len(rows) else np.zeros(0)
    return Network(rows, ranks, sources, targets, kinds, contents, atlas)


def _among(
    nodes: Offsets, count: int, sources: Offsets, targets: Offsets
) -> tuple[Offsets, Offsets, Offsets]:
    """The edges between some of `count` nodes, with their ends renumbered, and their places."""
    places = np.full(count, -1)
    places[nodes] = np.arange(len(nodes))
    kept = np.flatnonzero((places[sources] >= 0) & (places[targets] >= 0))
    return places[sources[kept]], places[targets[kept]], kept
