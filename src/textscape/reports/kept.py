"""Joins what people have typed to the collection as it is now."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from textscape.clusters.names import Namer
from textscape.clusters.tree import Node
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools, Offsets, offsets_of
from textscape.reports.contents import Contents
from textscape.reports.keys import Keys
from textscape.results import NO_TEXT
from textscape.store.notes import GivenName, Likeness, Notes, unpacked

Span = tuple[int, int]

_SAMPLE = 1000
# The share of their documents that two clusters must have in common to be the same one.
_SAME = 0.6
_LONGEST_NAME = 200


class Kept:
    """Reads the notes afresh for each answer, so a change by another program shows at once."""

    def __init__(self, contents: Contents, notes: Notes) -> None:
        self._contents, self.notes, self.keys = contents, notes, Keys(contents)
        self._found: dict[int, Node | None] = {}
        self._mask = lru_cache(32)(lambda packed: self.keys.among(unpacked(packed)))

    def names(self) -> list[tuple[GivenName, Node | None]]:
        """Each given name, oldest first, and its cluster if that still exists."""
        given = self.notes.names()
        for each in given:
            if each.id not in self._found:
                self._found[each.id] = self._find(each.cluster)
        return [(each, self._found[each.id]) for each in given]

    def names_by_span(self) -> dict[Span, str]:
        return {(node.first, node.stop): given.name for given, node in self.names() if node}

    def rename(self, cluster: int, name: str) -> None:
        node = self._contents.model.tree.node(cluster)
        if node is None:
            raise TextscapeError(
                f"There is no cluster {cluster} to rename. List them with: textscape clusters DIR"
            )
        leaves = self._contents.placement.leaves
        rows = np.flatnonzero((node.first <= leaves) & (leaves < node.stop))
        sample = self.keys.of(np.random.default_rng(0).permutation(rows)[:_SAMPLE])
        model = self._contents.manifest.model.crc32
        likeness = Likeness(model, node.first, node.stop, len(rows), self._words(node), sample)
        old = [given.id for given, found in self.names() if found and found[1:] == node[1:]]
        self.notes.replace_names(old, _tidied(name), likeness)

    def selections(self) -> dict[str, int]:
        """How many of each saved selection's documents the collection holds."""
        return {name: int(self._mask(it).sum()) for name, it in self.notes.selections().items()}

    def selection(self, name: str) -> Bools:
        saved = self.notes.selections()
        if _tidied(name) not in saved:
            known = "The saved ones are " + ", ".join(f'"{each}"' for each in saved)
            advice = known if saved else "Save one in the browser, or with: textscape save DIR NAME"
            raise TextscapeError(f'There is no saved selection "{name}". {advice}.')
        return self._mask(saved[_tidied(name)])

    def save(self, name: str, selected: Bools) -> None:
        if not _tidied(name):
            raise TextscapeError("A selection needs a name.")
        if not selected.any():
            raise TextscapeError("No document is selected, so there is nothing to save.")
        self.notes.save_selection(_tidied(name), self.keys.of(np.flatnonzero(selected)))

    def forget(self, name: str) -> None:
        self.selection(name)
        self.notes.forget_selection(_tidied(name))

    def _find(self, old: Likeness) -> Node | None:
        """The cluster with mostly the same documents and some of the same words, if any."""
        if old.model == self._contents.manifest.model.crc32:
            spans = (node for nodes in self._candidates() for node in nodes)
            return next((node for node in spans if node[1:] == (old.first, old.stop)), None)
        sampled, sizes = self._before(self.keys.among(old.sample)), self._before(slice(None))

        def likeness(node: Node) -> float:
            size = sizes[node.stop] - sizes[node.first]
            share = (sampled[node.stop] - sampled[node.first]) / max(len(old.sample), 1)
            shared = min(share * old.size, size)
            return shared / max(old.size + size - shared, 1)

        for nodes in self._candidates():
            best = max(nodes, key=likeness)
            words = self._words(best)
            if likeness(best) >= _SAME and (words == old.words or set(words) & set(old.words)):
                return best
        return None

    def _before(self, rows: Bools | slice) -> Offsets:
        """For each leaf, how many of the rows lie in earlier ones."""
        leaves = self._contents.placement.leaves[rows]
        count = self._contents.model.tree.leaves
        return offsets_of(np.bincount(leaves[leaves != NO_TEXT], minlength=count))

    def _words(self, node: Node) -> list[str]:
        return " ".join(self._namer.name([node])[0].words).lower().split()

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._contents.model.phrases)

    def _candidates(self) -> Iterator[list[Node]]:
        """The clusters that the map shows, and then those of any cut."""
        tree = self._contents.model.tree
        yield [node for depth in range(len(tree.levels)) for node in tree.level(depth)]
        yield sorted({node for k in range(1, tree.leaves + 1) for node in tree.cut(k)})


def _tidied(name: str) -> str:
    """One line of printable text."""
    text = name.encode(errors="replace").decode()
    tidy = " ".join("".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text).split())
    if len(tidy) > _LONGEST_NAME:
        raise TextscapeError(f"A name may have {_LONGEST_NAME} characters, not {len(tidy):,}.")
    return tidy
