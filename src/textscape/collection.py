"""The face of the product: `build`, `open`, and the collection that they give."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
import polars as pl

from textscape.building.settings import Settings, ignored_words, listed
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Offsets
from textscape.progress import Progress
from textscape.reports.clusters import Atlas
from textscape.reports.contents import Contents
from textscape.reports.documents import hits_of, read_documents
from textscape.reports.export import save_table, table_of
from textscape.reports.finding import Finder
from textscape.results import NO_TEXT, Cluster, Document, Hit, Points
from textscape.search.keyword import best_rows
from textscape.sources import ReadOptions, Source
from textscape.store.manifest import FORMAT
from textscape.store.snapshot import open_snapshot
from textscape.text.language import language_named

Place = str | PathLike[str]
Mode = Literal["keyword"]


def build(
    source: Source,
    path: Place,
    *,
    text: str | Iterable[str] = (),
    language: str | None = None,
    stop_words: Place | None = None,
    ignore: str | Iterable[str] = (),
    forget_ignored: bool = False,
    seed: int = 0,
    workers: int | None = None,
    reuse: bool = False,
    progress: Progress | None = None,
    **reading: Any,
) -> "Collection":
    """Make a collection in a folder from files, a list of strings or a data frame.

    The keywords are the options of `textscape build`; `title`, `id`, `date`, `label`, `split` and
    the rest of those about reading are the fields of `ReadOptions`. With `reuse`, a collection
    whose sources and options are unchanged is opened as it is.

    A collection already in the folder is replaced only once the new one is complete, and hands on
    its ignored words. A folder that holds anything else is refused.
    """
    from textscape.building.pipeline import build_collection

    if workers is not None and workers < 1:
        raise TextscapeError(f"--workers must be 1 or more, not {workers}.")
    if seed < 0:
        raise TextscapeError(f"--seed must be 0 or more, not {seed}.")
    settings = Settings(
        ReadOptions(text=listed(text), **reading),
        language_named(language) if language else None,
        ignored_words(stop_words, listed(ignore)),
        seed,
    )
    build_collection(
        source,
        Path(path).expanduser(),
        settings,
        reuse=reuse,
        forget_ignored=forget_ignored,
        threads=workers,
        progress=progress or Progress(),
    )
    return Collection(path)


def open(path: Place) -> "Collection":
    """Open a collection. It stays as it is now, whatever is written to the folder later."""
    return Collection(path)


class Collection:
    """Documents with their index, clusters and map. Any number of threads may share one.

    A document's *row* is its position in the input. `where` is a search query that narrows an
    answer to the documents that match it.
    """

    def __init__(self, path: Place) -> None:
        self.path = Path(path).expanduser()
        self._contents = Contents(open_snapshot(self.path))

    def __len__(self) -> int:
        return self._contents.size

    def __repr__(self) -> str:
        return f"<Collection of {len(self):,} documents at {self.path}>"

    def info(self, *, where: str | None = None) -> dict[str, Any]:
        """What the collection holds, and how it was made."""
        manifest, tree = self._contents.manifest, self._contents.model.tree
        leaves = self._contents.placement.leaves[self.matches(where)]
        return {
            "name": manifest.name,
            "documents": len(leaves),
            "without_text": int(np.count_nonzero(leaves == NO_TEXT)),
            "language": manifest.language,
            "columns": asdict(manifest.columns) | {"text": list(manifest.columns.text)},
            "ignored": manifest.ignored,
            "levels": tree.levels.tolist(),
            "most_clusters": tree.leaves,
            "notes": manifest.notes,
            "path": str(self.path.resolve()),
            "segments": len(manifest.segments),
            "bytes": sum(file.size for file in manifest.files()),
            "format": FORMAT,
        }

    def search(
        self, query: str, k: int = 10, *, mode: Mode = "keyword", where: str | None = None
    ) -> list[Hit]:
        """The best k matches, best first. No query is a syntax error."""
        return self.search_many([query], k, mode=mode, where=where)[0]

    def search_many(
        self,
        queries: Iterable[str],
        k: int = 10,
        *,
        mode: Mode = "keyword",
        where: str | None = None,
    ) -> list[list[Hit]]:
        """The hits of each query."""
        if mode != "keyword":
            raise TextscapeError(f'Unknown mode "{mode}". The only mode is keyword.')
        if k < 1:
            raise TextscapeError(f"-k must be 1 or more, not {k}.")
        within, found = self.matches(where), []
        for query in map(self._finder.parse, listed(queries)):
            matched, scores = self._finder.evaluate(query)
            rows = best_rows(matched & within, scores, k)
            found.append(hits_of(self._contents, rows, scores[rows], query))
        return found

    def clusters(self, k: int | None = None, *, where: str | None = None) -> list[Cluster]:
        """Exactly k clusters, largest first, or as many as `info()["most_clusters"]` allows.

        Without k: every level of the tree, parents first, and last the documents without text.
        """
        return self._atlas.clusters(k, self.matches(where))

    def table(self, k: int | None = None, *, where: str | None = None) -> pl.DataFrame:
        """The user's columns with each document's id, cluster and place, in input order."""
        return table_of(self._contents, self._atlas, k, self.matches(where)).collect()

    def export(self, path: Place, k: int | None = None, *, where: str | None = None) -> int:
        """Write `table` as CSV, TSV, JSON Lines or Parquet, by extension. Gives the row count."""
        selected = self.matches(where)
        save_table(table_of(self._contents, self._atlas, k, selected), Path(path).expanduser())
        return int(selected.sum())

    def matches(self, query: str | None) -> Bools:
        """By row, whether the document matches. An empty query matches every one."""
        return self._finder.matches(query)

    def members(self, cluster: int) -> Bools:
        """By row, whether the document is in a cluster of any level or cut."""
        return self._finder.in_cluster(cluster)

    def rank(self, query: str, k: int, *, within: Bools | None = None) -> Offsets:
        """The best k rows: by score if the query has words, or else a tour of the clusters."""
        parsed = self._finder.parse(query)
        if parsed.wanted():
            matched, scores = self._finder.evaluate(parsed)
        else:
            matched, scores = self.matches(query), self._atlas.tour
        return best_rows(matched if within is None else matched & within, scores, k)

    def documents(self, rows: Sequence[int] | Offsets, query: str = "") -> list[Document]:
        """The documents at the rows, with a query's matches marked."""
        return read_documents(self._contents, np.asarray(rows, np.int64), self._finder.parse(query))

    def row_of(self, id: str) -> int:
        return self._contents.row_of(str(id))

    def points(self) -> Points:
        """Every document's place on the map and finest cluster, by row."""
        tree = self._contents.model.tree
        finest = self._atlas.members(tree.level(len(tree.levels) - 1))
        return Points(self._contents.placement.xy.copy(), finest)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._contents)

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self._contents)
