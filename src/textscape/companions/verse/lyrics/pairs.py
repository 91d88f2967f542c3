"""Crossing two lines' possible endings, to find those that rhyme."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from textscape.companions.verse.lyrics.thesaurus import Related
from textscape.companions.verse.sounds.dictionary import commonness, entries
from textscape.companions.verse.sounds.metre import kinds_of, usual
from textscape.companions.verse.sounds.pronouncing import last_word
from textscape.companions.verse.sounds.rhyme import (
    NEAR,
    endings_of,
    lead_of,
    rhyme_of,
    rhyme_scores,
)
from textscape.numerics.arrays import Floats
from textscape.text.language import stem

_RHYME_POWER = 4
_A_SYLLABLE = 0.8
# So that one good word does not fill the list.
_MOST_USES = 3


def rhyming_pairs(
    these: Sequence[Related], those: Sequence[Related], k: int
) -> list[tuple[Related, Related, float, float]]:
    """The best pairs, each with its rhyme score and its score in all."""
    # The first of each is the writer's own word. Of the others, nobody says "carolings".
    these, those = (
        [side[0], *(each for each in side[1:] if commonness(each.word) or each.relation == "topic")]
        for side in (these, those)
    )
    # A rhyme that needs a second pronunciation, as the verb "desolate" has, may be another word's.
    best, first = (
        rhyme_scores(*(endings_of([each.word for each in side], most) for side in (these, those)))
        for most in (None, 1)
    )
    rhymes = (best + first) / 2
    scores = rhymes**_RHYME_POWER * np.sqrt(np.outer(_worth(these), _worth(those)))
    ranked = []
    for i, j in np.argwhere(rhymes >= NEAR):
        a, b = these[i].word, those[j].word
        if len(set(stem([a, b], "english"))) == 2:
            score = float(scores[i, j]) * (0.3 if _repeats(a, b) else 1)
            ranked.append((these[i], those[j], float(rhymes[i, j]), score))
    found, uses = [], Counter[str]()
    for pair in sorted(ranked, key=lambda pair: -pair[3]):
        if max(uses[pair[0].word], uses[pair[1].word]) < _MOST_USES:
            uses.update([pair[0].word, pair[1].word])
            found.append(pair)
    return found[:k]


def familiarity(word: str) -> float:
    """1 for a word that every listener knows, and less for a rare one."""
    return min(max(commonness(word) - 1, 0.2) / 2.5, 1) * (1 if word in entries() else 0.5)


def _worth(words: Sequence[Related]) -> Floats:
    """An opposite turns the line's meaning round, and a longer or shorter word upsets its metre."""
    lengths = np.array([len(kinds_of(last_word(each.word))) for each in words])
    worth = [
        each.closeness * familiarity(each.word) * (0.3 if each.relation == "opposite" else 1)
        for each in words
    ]
    return (worth * _A_SYLLABLE ** abs(lengths - lengths[0])).astype(np.float32)


def _repeats(a: str, b: str) -> bool:
    """As "pleased" and "displeased" do."""
    first, second = (usual(last_word(word)) for word in (a, b))
    return (lead_of(first), rhyme_of(first)) == (lead_of(second), rhyme_of(second))
