"""What a collection holds: its facts, clusters and table."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from textscape.collection.opened import Opened, Place
from textscape.reports.export import save_table, table_of
from textscape.results import NO_TEXT, Cluster, Points
from textscape.store.manifest import FORMAT


class Reporting(Opened):
    def info(self, *, where: str | None = None, selection: str | None = None) -> dict[str, Any]:
        """What the collection holds, and how it was made."""
        manifest, tree = self._contents.manifest, self._contents.model.tree
        leaves = self._contents.placement.leaves[self._selected(where, selection)]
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

    def clusters(
        self, k: int | None = None, *, where: str | None = None, selection: str | None = None
    ) -> list[Cluster]:
        """Exactly k clusters, largest first, or as many as `info()["most_clusters"]` allows.

        Without k: every level of the tree, parents first, and last the documents without text.
        """
        return self._atlas.clusters(k, self._selected(where, selection))

    def table(
        self, k: int | None = None, *, where: str | None = None, selection: str | None = None
    ) -> pl.DataFrame:
        """The user's columns with each document's id, cluster and place, in input order."""
        return table_of(self._contents, self._atlas, k, self._selected(where, selection)).collect()

    def export(
        self,
        path: Place,
        k: int | None = None,
        *,
        where: str | None = None,
        selection: str | None = None,
    ) -> int:
        """Write `table` as CSV, TSV, JSON Lines or Parquet, by extension. Gives the row count."""
        selected = self._selected(where, selection)
        save_table(table_of(self._contents, self._atlas, k, selected), Path(path).expanduser())
        return int(selected.sum())

    def points(self) -> Points:
        """Every document's place on the map and finest cluster, by row."""
        tree = self._contents.model.tree
        finest = self._atlas.members(tree.level(len(tree.levels) - 1))
        return Points(self._contents.placement.xy.copy(), finest)
