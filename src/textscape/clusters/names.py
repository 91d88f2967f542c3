"""Naming clusters by the phrases that set them apart."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textscape.clusters.phrases import Phrases
from textscape.clusters.tree import Node
from textscape.numerics.arrays import Floats, Offsets
from textscape.text.english import BLAND

UNNAMED = "Common words only"

_WORDS = 10
_PHRASES_A_NAME = 3
_LONGEST_NAME = 40
_CANDIDATES = 40
# A phrase must be this many times as common inside a cluster as outside, which boilerplate is not.
_LIFT = 2
# A phrase of several words says more than one word, and is always rarer.
_PHRASE_BONUS = 1.7
# Words with digits and words of two letters are mostly codes and abbreviations.
_CODE, _CODE_PENALTY = r"\d|\b[a-z]{2}\b", 0.4
_BLAND_PENALTY = 0.3
# At 1 a score is the phrase's share of the divergence from the rest, which favours bland words.
_EMPHASIS = 1.2
_ROOT_LETTERS = 5
_PARTS = 8


class Name(NamedTuple):
    name: str
    words: tuple[str, ...]


class Namer:
    """Names any nodes of the tree from the stored counts, without reading a document."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._root = Node(0, 0, len(phrases.leaf_sizes))
        self._totals = self._dense_counts(self._root)
        terms = phrases.terms.series()
        self._bonus = np.where(terms.str.contains(" ", literal=True), _PHRASE_BONUS, 1)
        self._bonus *= np.where(terms.str.contains(_CODE), _CODE_PENALTY, 1)
        self._bonus *= np.where(terms.is_in(list(BLAND)), _BLAND_PENALTY, 1)

    def name(
        self, nodes: list[Node], parent: Node | None = None, taken: Iterable[str] = ()
    ) -> list[Name]:
        """A different name for each of the siblings, and none of those already taken."""
        within = self._dense_counts(parent) if parent and len(nodes) > 1 else None
        ranked = [self._ranked(node, parent, within) for node in nodes]
        names: dict[int, Name] = {}
        used, leads = set(taken), set[int]()
        # The sibling in which a phrase scores highest is the one that leads with it.
        for place in sorted(range(len(nodes)), key=lambda at: -max(ranked[at].values(), default=0)):
            phrases = list(ranked[place])
            lead = [phrase for phrase in phrases if phrase not in leads][:1]
            name = _unused_name(self._spellings(lead + phrases), used)
            used.add(name)
            leads.update(lead)
            names[place] = Name(name, tuple(self._spellings(phrases)))
        return [names[place] for place in range(len(nodes))]

    def _ranked(
        self, node: Node, parent: Node | None, within: NDArray[np.float64] | None
    ) -> dict[int, float]:
        """The best phrases and their scores: common in the cluster, and much rarer outside it."""
        held, counts = self._entries(node)
        phrases, places = np.unique(held, return_inverse=True)
        size, evenness = self._size(node), self._evenness(node, places, counts)
        counts = np.bincount(places, counts).astype(np.float32)
        inside = counts / size
        outside = (self._totals[phrases] - counts + 1) / (self._size(self._root) - size + 2)
        good = inside >= _LIFT * outside
        if parent and within is not None:
            siblings = (within[phrases] - counts + outside) / (self._size(parent) - size + 1)
            outside = np.maximum(outside, (outside + siblings) / 2)
        # One document's own words say little about a cluster of several.
        support = (counts - 0.9) / size * self._bonus[phrases] * evenness
        if good.any():
            scores = support * np.log(np.maximum(inside / outside, 1.1)) ** _EMPHASIS
        else:  # A tiny collection, or a cluster that is the whole of it.
            scores, good = support * inside / outside, inside > 0
        places = np.flatnonzero(good)
        best = places[np.argsort(-scores[places], kind="stable")[:_CANDIDATES]]
        return dict(zip(phrases[best].tolist(), scores[best].tolist(), strict=True))

    def _evenness(self, node: Node, phrases: Offsets, counts: Floats) -> NDArray[np.float64]:
        """1 for a phrase that all parts of a node use alike, and less for one corner's signature.

        This is the Bhattacharyya coefficient between the phrase's documents and all the node's.
        """
        sizes = self._phrases.leaf_sizes[node.first : node.stop]
        parts = (np.cumsum(sizes) - sizes) * _PARTS // sizes.sum()
        widths = np.diff(self._phrases.documents.offsets[node.first : node.stop + 1])
        cells = phrases * _PARTS + parts.repeat(widths)
        held = np.bincount(cells, counts, (phrases.max(initial=-1) + 1) * _PARTS)
        held, shares = held.reshape(-1, _PARTS), np.bincount(parts, sizes, _PARTS) / sizes.sum()
        return np.sqrt(held * shares).sum(axis=1) / np.sqrt(held.sum(axis=1))

    def _spellings(self, phrases: list[int]) -> list[str]:
        """The first phrases that repeat no word of an earlier one, as "Israeli" does "Israel"."""
        spellings: list[str] = []
        seen: set[str] = set()
        for phrase in phrases:
            terms, spelling = (
                self._phrases.terms.at(phrase).split(),
                self._phrases.spellings.at(phrase),
            )
            roots = {*terms, *(word[:_ROOT_LETTERS] for word in spelling.lower().split())}
            if seen.isdisjoint(roots) and len(set(terms)) == len(terms):
                seen.update(roots)
                spellings.append(spelling)
                if len(spellings) == _WORDS:
                    break
        return spellings

    def _dense_counts(self, node: Node) -> NDArray[np.float64]:
        counts = np.bincount(*self._entries(node), minlength=self._phrases.documents.width)
        return counts.astype(np.float64)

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
