"""Why some documents are together, and why others with the same words are not with them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textscape.clusters.cohesion import Reals, cohesion, fragile, kindred
from textscape.numerics.arrays import Bools, Offsets, unit_rows
from textscape.numerics.sparse import Sparse
from textscape.reports.clusters import Atlas
from textscape.reports.terms import Terms, some_of
from textscape.results import NO_TEXT, Cluster
from textscape.text.weighting import weighted

_SAMPLE, _HOME_SAMPLE = 3000, 200
_WORDS, _SOUGHT_WORDS, _STRAYS, _KINDRED = 12, 3, 8, 5
# A word is rare if at most this share of the documents outside the group hold it.
_RARE = 0.02
_LIFT = 2


@dataclass(frozen=True)
class Stray:
    """A document that holds the group's words but is not in it."""

    id: str
    row: int
    holds: list[str]
    # Where it went: its finest cluster, and the other words that tie it to that.
    cluster: int
    cluster_name: str
    because: list[str]
    # The cosine of its vector with the centre of the group, and with that of its own cluster.
    near_group: float
    near_cluster: float


@dataclass(frozen=True)
class Reasons:
    documents: int
    # The mean TF-IDF cosine of two of them, and of any two documents of the collection.
    similarity: float
    chance: float
    # By word, largest first: its share of `similarity`, and how many documents hold it.
    words: list[str]
    shares: list[float]
    inside: list[int]
    outside: list[int]
    # One or two rare words that do nearly all of the holding, and a sentence that says so.
    fragile: list[str]
    warning: str | None
    # For a pair: a word of each that are near in meaning.
    related: list[tuple[str, str]]
    # The smallest cluster that holds them all.
    cluster: int | None
    cluster_name: str | None
    elsewhere: list[Stray]


class Reasoner:
    def __init__(self, terms: Terms, atlas: Atlas) -> None:
        self._terms, self._atlas, self._contents = terms, atlas, terms.contents

    def explain(self, rows: Offsets, others: Bools) -> Reasons:
        """`rows` rise, and `others` says by row where to look for documents that went elsewhere."""
        terms, group = self._terms, np.zeros(self._contents.size, np.bool_)
        group[rows] = True
        worded = rows[self._contents.placement.leaves[rows] != NO_TEXT]
        sample = some_of(worded, _SAMPLE)
        matrix = self._matrix(sample)
        parts = cohesion(matrix)
        total, chance = float(parts.sum()), float(self._chance.sum())
        # What ties any documents is no reason for a group, unless it is all that the group has.
        telling = parts * ((parts > _LIFT * self._chance) | (len(rows) == 2))
        best = _largest(telling if telling.any() else parts, _WORDS)
        holders = [terms.holders(column) for column in best.tolist()]
        inside = np.array([np.count_nonzero(held & group) for held in holders], int)
        outside = np.array([np.count_nonzero(held) for held in holders], int) - inside

        # A word that a large part of the collection holds is a subject, wherever its holders are.
        few = np.maximum(_RARE * (len(group) - len(rows)), 1)
        rare = np.flatnonzero((outside <= few) & (inside + outside <= len(group) / 8))
        weak = rare[: fragile(parts[best[rare]], total, chance)]
        sought = weak if len(weak) else np.arange(len(best))[:_SOUGHT_WORDS]
        scores = np.zeros(len(group))
        for at in sought.tolist():
            scores += holders[at] * parts[best[at]]

        clusters = {it.id: it for it in self._atlas.clusters(None, np.ones_like(group))}
        homes = [it for it in self._atlas.clusters(None, group) if it.size == len(rows)]
        meanings = self._contents.model.embedding.words
        pairs = kindred(matrix, meanings, _KINDRED) if len(sample) == len(rows) == 2 else []
        if homes:  # Whatever shares their finest cluster has not gone elsewhere.
            scores[self._atlas.finest() == homes[-1].id] = 0
        weak_words = terms.spelled(best[weak])
        return Reasons(
            documents=len(rows),
            similarity=total,
            chance=chance,
            words=terms.spelled(best),
            shares=(parts[best] / total).tolist(),
            inside=inside.tolist(),
            outside=outside.tolist(),
            fragile=weak_words,
            warning=_warning(weak_words, parts[best[weak]].sum() / total) if weak_words else None,
            related=[(terms.spellings[left], terms.spellings[right]) for left, right in pairs],
            cluster=homes[-1].id if homes else None,
            cluster_name=homes[-1].name if homes else None,
            elsewhere=self._strays(sample, scores * (others & ~group), best[sought], clusters),
        )

    def _strays(
        self, sample: Offsets, scores: Reals, sought: Offsets, clusters: dict[int, Cluster]
    ) -> list[Stray]:
        """Of those that hold most of the sought words, the ones in which they weigh most."""
        candidates = np.sort(_largest(scores, _SAMPLE))
        matrix, finest = self._matrix(candidates), self._atlas.finest()
        wanted = np.isin(matrix.columns, sought)
        weights = np.bincount(matrix.rows(), matrix.values * wanted, len(candidates))
        vectors, strays = self._contents.vectors, []
        for place in _largest(weights * scores[candidates], _STRAYS).tolist():
            row, own = int(candidates[place]), matrix.take(np.array([place]))
            fellows = np.flatnonzero(finest == finest[row])
            fellows = some_of(fellows[fellows != row], _HOME_SAMPLE)
            home = self._matrix(fellows)
            ties = np.bincount(home.columns, home.values, home.width)[own.columns] * own.values
            held = np.isin(own.columns, sought)
            centres = np.stack([vectors.take(it).sum(axis=0) for it in (sample, fellows)])
            cluster = clusters[int(finest[row])]
            strays.append(
                Stray(
                    self._contents.id_of(row),
                    row,
                    self._terms.spelled(sought[np.isin(sought, own.columns)]),
                    cluster.id,
                    cluster.name,
                    self._terms.spelled(own.columns[_largest(ties * ~held, 3)]),
                    *(unit_rows(centres) @ vectors.take(np.array([row]))[0]).tolist(),
                )
            )
        return strays

    def _matrix(self, rows: Offsets) -> Sparse:
        return weighted(self._terms.counts(rows), self._contents.model.embedding.rarity)

    @cached_property
    def _chance(self) -> Reals:
        rows = np.flatnonzero(self._contents.placement.leaves != NO_TEXT)
        return cohesion(self._matrix(some_of(rows, _SAMPLE)))


def _largest(values: Reals, count: int) -> Offsets:
    """The places of the largest positive values."""
    places = np.flatnonzero(values > 0)
    return places[np.argsort(-values[places], kind="stable")[:count]]


def _warning(words: list[str], share: float) -> str:
    quoted = " and ".join(f'"{word}"' for word in words)
    subject, pronoun = ("words", "them") if words[1:] else ("word", "it")
    return (
        f"{share:.0%} of what these documents share is the rare {subject} {quoted}. "
        f"Without {pronoun}, little holds them together."
    )
