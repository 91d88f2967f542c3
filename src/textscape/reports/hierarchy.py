"""The prototype hierarchy as people see it: clusters with words and places, and their records."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from textscape.clusters.fingerprints import most_used
from textscape.clusters.keywords import keywords
from textscape.clusters.names import UNNAMED
from textscape.errors import TextscapeError
from textscape.layout.space import PLACINGS, Placing
from textscape.numerics.arrays import Bools, Floats, Ids, Offsets, offsets_of
from textscape.numerics.sparse import Sparse
from textscape.reports.hierarchy_learning import Learned
from textscape.reports.terms import Terms, some_of
from textscape.results import NO_TEXT, Cluster

_WORDS = 8
_UNPLACED = "No known words"


@dataclass(frozen=True)
class Prototype(Cluster):
    """A cluster of the hierarchy. Level 0 is the finest, and its place is among its siblings."""

    z: float
    # Its number within its level, and its influence field.
    serial: int
    field: int


class Survey:
    """What every selection shares. Ids run through level 0 and then up, by serial number."""

    def __init__(self, terms: Terms, learned: Learned) -> None:
        self.terms, self.learned = terms, learned
        levels = learned.levels
        self.firsts = offsets_of(np.array([len(it.prototypes.fields) for it in levels], int))
        # By id, with -1 for the top level.
        self.parents = np.full(self.firsts[-1], -1)
        for at, level in enumerate(levels[1:]):
            self.parents[self.firsts[at] : self.firsts[at + 1]] = level.owners + self.firsts[at + 1]
        # By level, the id of the cluster of each of the learned rows.
        self.homes = [learned.owners.astype(np.int64)][: len(levels)]
        for _ in levels[1:]:
            self.homes.append(self.parents[self.homes[-1]])

    def level_of(self, id: int) -> int:
        if not 0 <= id < self.firsts[-1]:
            raise TextscapeError(f"There is no prototype {id} among {self.firsts[-1]:,}.")
        return int(np.searchsorted(self.firsts, id, side="right")) - 1

    @cached_property
    def words(self) -> Ids:
        """For each learned row, its most used term."""
        rarity = self.terms.contents.model.embedding.rarity
        pieces = self.terms.counts_by_segment(self.learned.rows)
        return np.concatenate([most_used(counts, rarity) for counts in pieces])

    @cached_property
    def word_lists(self) -> Ids:
        """By id, those of its documents' words that best set it apart."""
        has = self.words >= 0
        ones, width = np.ones(has.sum(), np.float32), self.terms.contents.model.terms.size
        held = Sparse(offsets_of(has), self.words[has], ones, width)
        spans = map(np.arange, self.firsts[:-1], self.firsts[1:])
        levels = zip(self.homes, spans, strict=True)
        return np.concatenate(
            [keywords(held, homes, ids, ids + 1, _WORDS) for homes, ids in levels]
        )


class Hierarchy:
    """Sizes count the selected documents, and clusters that have none are left out."""

    def __init__(self, survey: Survey, selected: Bools, placement: Placing) -> None:
        if placement not in PLACINGS:
            raise TextscapeError(f'Unknown placement "{placement}". Choose neighbours or classes.')
        self._survey, self._place = survey, PLACINGS[placement]
        self._learned, self._chosen = survey.learned, selected[survey.learned.rows]
        self._sizes = np.zeros(len(survey.parents), np.int64)
        for homes in survey.homes:
            self._sizes += np.bincount(homes[self._chosen], minlength=len(self._sizes))
        # Selected documents that have no known word, and so no fingerprint.
        self.left_out = int(selected.sum() - self._chosen.sum())

    def levels(self) -> list[dict[str, int]]:
        """From level 0 up: how many prototypes each has, and the limits that it was learned by."""
        return [
            {"level": at, "prototypes": len(it.prototypes.fields), **it.limits._asdict()}
            for at, it in enumerate(self._learned.levels)
        ]

    def clusters(self) -> list[Prototype]:
        """Every level, parents first, and last the documents that have no fingerprint."""
        found = self.children(None)
        for cluster in found:  # It grows as it is read.
            found += self.children(cluster.id) if cluster.level else []
        rest = Prototype(NO_TEXT, _UNPLACED, self.left_out, None, (), 0, 0, 0, 0, -1, 0)
        return [*found, rest] if self.left_out else found

    def children(self, parent: int | None) -> list[Prototype]:
        """The clusters in one, or with None the top level, largest first."""
        survey = self._survey
        ids = np.flatnonzero(survey.parents == (-1 if parent is None else parent))
        if not self._sizes[ids].any():
            return []
        level = survey.level_of(ids[0])
        prototypes, serials = self._learned.levels[level].prototypes, ids - survey.firsts[level]
        places, found = self._place(prototypes.fingerprints[serials]).tolist(), []
        for id, serial, (x, y, z) in zip(ids.tolist(), serials.tolist(), places, strict=True):
            if size := int(self._sizes[id]):
                words = tuple(survey.terms.spelled(survey.word_lists[id]))
                field = int(prototypes.fields[serial])
                found.append(
                    Prototype(id, self.name(id), size, parent, words, level, x, y, z, serial, field)
                )
        return sorted(found, key=lambda cluster: -cluster.size)

    def name(self, id: int) -> str:
        return ", ".join(self._survey.terms.spelled(self._survey.word_lists[id, :3])) or UNNAMED

    def trail(self, id: int) -> list[int]:
        """The ids from the top level down to a cluster."""
        self._survey.level_of(id)
        parent = int(self._survey.parents[id])
        return [*self.trail(parent), id] if parent >= 0 else [id]

    def rows(self, id: int) -> Offsets:
        """The rows of the selected documents in a cluster."""
        return self._learned.rows[self._within(id)]

    def scatter(self, id: int, most: int) -> tuple[Offsets, list[str], Floats]:
        """Some of a cluster's documents: the row, the word and the place of each."""
        chosen = some_of(np.flatnonzero(self._within(id)), most)
        places = self._place(self._learned.fingerprints[chosen])
        return self._learned.rows[chosen], self._words(chosen), places

    def records(self) -> pl.DataFrame:
        """A record for each member of each `prototype`, which is a serial number in its `level`.

        At level 0 it has a document's `id` and its word. Above, it has the serial number of a
        `child`, with its `words` and `x`, `y` and `z`.
        """
        survey, chosen = self._survey, np.flatnonzero(self._chosen)
        ids = survey.terms.contents.ids(self._learned.rows[chosen])
        owners = self._learned.owners[chosen].tolist()
        members = zip(owners, ids, self._words(chosen), strict=True)
        records = [(0, owner, id, None, word, None, None, None) for owner, id, word in members]
        above = [
            (it.level + 1, it.parent - int(survey.firsts[it.level + 1]), None, it.serial,
             ", ".join(it.words), it.x, it.y, it.z)
            for it in self.clusters()
            if it.parent is not None
        ]  # fmt: skip
        schema = {"level": int, "prototype": int, "id": str, "child": int, "words": str}
        table = pl.DataFrame([*records, *above], schema | dict.fromkeys("xyz", float), orient="row")
        return table.sort("level", "prototype", maintain_order=True)

    def _within(self, id: int) -> Bools:
        return (self._survey.homes[self._survey.level_of(id)] == id) & self._chosen

    def _words(self, chosen: Offsets) -> list[str]:
        spellings = self._survey.terms.spellings
        return [spellings[it] if it >= 0 else "" for it in self._survey.words[chosen].tolist()]
