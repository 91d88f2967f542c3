"""Keeping work: the names given to clusters, and saved selections."""

from typing import Any

from textscape.collection.opened import Opened
from textscape.numerics.arrays import Bools


class Keeping(Opened):
    def rename(self, cluster: int, name: str) -> None:
        """Name a cluster, durably. An empty name brings back the automatic one."""
        self._kept.rename(cluster, name)

    def names(self) -> list[dict[str, Any]]:
        """Each given `name` and its `cluster`, which is None while a rebuild leaves it none."""
        found = self._kept.names()
        newest = {node[1:]: given.id for given, node in found if node}
        return [
            {"name": it.name, "cluster": node.id if node and newest[node[1:]] == it.id else None}
            for it, node in found
        ]

    def save(
        self,
        name: str,
        *,
        where: str | None = None,
        selection: str | None = None,
        within: Bools | None = None,
    ) -> int:
        """Keep the documents selected now under a new name, durably. Gives their number."""
        selected = self._narrowed(where, selection, within)
        self._kept.save(name, selected)
        return int(selected.sum())

    def selections(self) -> list[dict[str, Any]]:
        """Each saved selection's `name`, and how many of its `documents` the collection holds."""
        return [{"name": name, "documents": n} for name, n in self._kept.selections().items()]

    def saved(self, name: str) -> Bools:
        """By row, whether the document is in a saved selection."""
        return self._selected(None, name)

    def forget(self, name: str) -> None:
        """Delete a saved selection. Its documents stay."""
        self._kept.forget(name)
