"""What a collection holds: its facts, clusters and table."""

from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

import numpy as np
import polars as pl

from textscape.collection.keeping import Keeping
from textscape.collection.labelling import Labelling
from textscape.collection.opened import Place
from textscape.collection.prototypes import Prototyping
from textscape.collection.selecting import Selecting
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.export import check_format, save_table, table_of
from textscape.reports.page import save_page
from textscape.results import NO_TEXT, Cluster, Points
from textscape.store.manifest import FORMAT


class Reporting(Keeping, Labelling, Prototyping, Selecting):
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
        self,
        k: int | None = None,
        *,
        method: Literal["tree", "rbf"] = "tree",
        where: str | None = None,
        selection: str | None = None,
        **learning: Any,
    ) -> list[Cluster]:
        """Exactly k clusters, largest first, or as many as `info()["most_clusters"]` allows.

        Without k: every level of the tree, parents first, and last the documents without text.
        The method "rbf" gives the prototype hierarchy instead, and takes `hierarchy`'s options.
        """
        if method == "rbf":
            if k is not None:
                raise TextscapeError("--method rbf cannot be cut with -k. Try --budget.")
            return list(self.hierarchy(**learning, where=where, selection=selection).clusters())
        if method != "tree":
            raise TextscapeError(f'Unknown method "{method}". Choose tree or rbf.')
        if learning:
            raise TextscapeError(f"--{next(iter(learning))} is no option without --method rbf.")
        return self._atlas.clusters(k, self._selected(where, selection))

    def table(
        self, k: int | None = None, *, where: str | None = None, selection: str | None = None
    ) -> pl.DataFrame:
        """The user's columns with each document's id, cluster and place, in input order.

        Once documents have been labelled, it also has `labelled` and `predicted`.
        """
        return self._table(k, self._selected(where, selection)).collect()

    def export(
        self,
        path: Place,
        k: int | None = None,
        *,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> int:
        """Write `table` in the format of the extension, and give the number of documents.

        An `.html` file is the map with its search and reader, and works offline.
        """
        selected, path = self._narrowed(where, selection, within), Path(path).expanduser()
        if path.suffix.lower() == ".html":
            save_page(self._contents, self._atlas, k, selected, path)
        else:
            check_format(path, ".html", ".graphml", ".gexf")
            save_table(self._table(k, selected), path)
        return int(selected.sum())

    def points(self) -> Points:
        """Every document's place on the map and finest cluster, by row."""
        return Points(self._contents.placement.xy.copy(), self._atlas.finest())

    def serve(
        self, *, host: str = "127.0.0.1", port: int | None = None, no_open: bool = False
    ) -> None:
        """Print the workbench's address, open it in the browser, and serve it until Ctrl-C."""

        def announce(url: str) -> None:
            print(f"The map is at {url} (Ctrl-C stops it)", flush=True)

        # The server stands on the collection, so it is named here and not imported.
        import_module("textscape.server").serve(
            self, host=host, port=port, open_browser=not no_open, on_ready=announce
        )

    def show(self, *, height: int = 720) -> Any:
        """The workbench, as a notebook cell's output. The result has a `url` and a `close()`."""
        return import_module("textscape.server.notebook").Workbench(self, height)

    def _table(self, k: int | None, selected: Bools) -> pl.LazyFrame:
        return table_of(self._contents, self._atlas, k, selected, self._taught(predicted=True))
