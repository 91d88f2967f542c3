"""Naming clusters by the phrases that set them apart."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.clusters.phrases import Phrases
from textscape.clusters.tree import Node

UNNAMED = "Common words only"

_WORDS = 10
_PHRASES_A_NAME = 3
_LONGEST_NAME = 40
_CANDIDATES = 40
# A phrase must be this many times as common inside a cluster as outside, which boilerplate is not.
_LIFT = 2
# A phrase of several words says more than one word, and is always rarer.
_PHRASE_BONUS = 1.6


class Name(NamedTuple):
    name: str
    words: tuple[str, ...]


class Namer:
    """Names any nodes of the tree from the stored counts, without reading a document."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._root = Node(0, 0, len(phrases.leaf_sizes))
        self._totals = self._dense_counts(self._root)
        spaces = np.flatnonzero(phrases.terms.utf8 == ord(" "))
        several = np.diff(np.searchsorted(spaces, phrases.terms.offsets)) > 0
        self._bonus = np.where(several, _PHRASE_BONUS, 1)

    def name(
        self, nodes: list[Node], parent: Node | None = None, taken: Iterable[str] = ()
    ) -> list[Name]:
        """A different name for each of the siblings, and none of those already taken."""
        within = self._dense_counts(parent) if parent and len(nodes) > 1 else None
        ranked = [self._ranked(node, parent, within) for node in nodes]
        # The sibling in which a phrase scores highest is the only one that may lead with it.
        owners: dict[int, tuple[float, int]] = {}
        for place, scores in enumerate(ranked):
            for phrase, score in scores.items():
                owners[phrase] = max(owners.get(phrase, (0, 0)), (score, -place))

        names, used = [], set(taken)
        for place, scores in enumerate(ranked):
            own_first = sorted(scores, key=lambda phrase: owners[phrase][1] != -place)
            name = _unused_name(self._spellings(own_first), used)
            used.add(name)
            names.append(Name(name, tuple(self._spellings(list(scores)))))
        return names

    def _ranked(
        self, node: Node, parent: Node | None, within: NDArray[np.float64] | None
    ) -> dict[int, float]:
        """The best phrases and their scores: each one's share of the divergence from the rest."""
        phrases, counts = self._counts(node)
        size = self._size(node)
        inside = counts / size
        outside = (self._totals[phrases] - counts + 1) / (self._size(self._root) - size + 2)
        if parent and within is not None:
            siblings = (within[phrases] - counts + outside) / (self._size(parent) - size + 1)
            outside = (outside + siblings) / 2
        # One document's own words say little about a cluster of several.
        support = (counts - 0.9) / size
        scores = support * np.log(inside / outside) * self._bonus[phrases]
        good = inside >= _LIFT * outside
        if not good.any():  # A tiny collection, or a cluster that is the whole of it.
            scores, good = support * inside / outside * self._bonus[phrases], inside > 0
        places = np.flatnonzero(good)
        best = places[np.argsort(-scores[places], kind="stable")[:_CANDIDATES]]
        return dict(zip(phrases[best].tolist(), scores[best].tolist(), strict=True))

    def _spellings(self, phrases: list[int]) -> list[str]:
        """The first phrases that share no term with an earlier one."""
        spellings: list[str] = []
        seen: set[str] = set()
        for phrase in phrases:
            terms = self._phrases.terms.at(phrase).split(" ")
            if seen.isdisjoint(terms):
                seen.update(terms)
                spellings.append(self._phrases.spellings.at(phrase))
                if len(spellings) == _WORDS:
                    break
        return spellings

    def _counts(self, node: Node) -> tuple[NDArray[np.integer], NDArray[np.float64]]:
        phrases, places = np.unique(self._entries(node)[0], return_inverse=True)
        return phrases, np.bincount(places, self._entries(node)[1])

    def _dense_counts(self, node: Node) -> NDArray[np.float64]:
        return np.bincount(*self._entries(node), minlength=self._phrases.documents.width)

    def _entries(self, node: Node) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        offsets, phrases, counts, _ = self._phrases.documents
        entries = slice(offsets[node.first], offsets[node.stop])
        return phrases[entries], counts[entries]

    def _size(self, node: Node) -> int:
        return int(self._phrases.leaf_sizes[node.first : node.stop].sum())


def _unused_name(phrases: list[str], used: set[str]) -> str:
    """The first few phrases; more of them if that name is used; and as a last resort a number."""
    count = min(_PHRASES_A_NAME, len(phrases))
    while count > 1 and len(", ".join(phrases[:count])) > _LONGEST_NAME:
        count -= 1
    names = [", ".join(phrases[:more]) or UNNAMED for more in (count, count + 1, count + 2)]
    names += [f"{names[0]} ({number})" for number in range(2, len(used) + 2)]
    return next(name for name in names if name not in used)
