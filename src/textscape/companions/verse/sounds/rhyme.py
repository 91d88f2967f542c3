"""Whether words rhyme, and how nearly."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from textscape.companions.verse.sounds.dictionary import Phones, commonness, entries, stresses_of
from textscape.companions.verse.sounds.features import Runs, distances, runs_of
from textscape.companions.verse.sounds.pronouncing import last_word
from textscape.numerics.arrays import Floats, Offsets, offsets_of

# The least score of a near rhyme: one small change, as from "time" to "mine" or "cold" to "soul".
NEAR = 0.6

_FROM_LAST_STRESS = re.compile(r".*\b(\w+[12].*)|.*?\b(\w+0.*)")
_LAST_SYLLABLE = re.compile(r"\w+\d\D*$")
_TWO_WAYS = re.compile(r"(A[WY]1) R\b(?! \w+\d)")
# The cost of rhyming on a weak last syllable: small in "memory", and large in "happy".
_PROMOTED, _WRENCHED = 0.15, 0.6


class Endings(NamedTuple):
    """The sounds on which each of some words can rhyme. Word i has those from `firsts[i]` on."""

    runs: Runs
    costs: Floats
    firsts: Offsets


def rhyme_score(a: str, b: str) -> float:
    """How well two words, or the last words of two lines, rhyme: from 0 to 1, a perfect rhyme.

    It is the best over their pronunciations. What cannot be pronounced scores 0.
    """
    return float(rhyme_scores(endings_of([a]), endings_of([b]))[0, 0])


def rhyme_scores(these: Endings, those: Endings) -> Floats:
    """`rhyme_score` of each of these words with each of those."""
    apart = distances(these.runs, those.runs) + (these.costs[:, None] + those.costs)
    if apart.size:
        apart = np.minimum.reduceat(np.minimum.reduceat(apart, these.firsts), those.firsts, axis=1)
    return np.exp(-apart.round(4))


def endings_of(words: Sequence[str], variants: int | None = None) -> Endings:
    """Of every pronunciation, or of only the first so many."""
    each = [_endings(word, variants) for word in words]
    return Endings(
        runs_of([sound for endings in each for sound in endings]),
        np.array([cost for endings in each for cost in endings.values()], np.float32),
        offsets_of(np.array([len(endings) for endings in each], np.int64))[:-1],
    )


def rhyme_of(phones: Phones) -> Phones:
    """What a perfect rhyme shares: all from the last stressed vowel on."""
    found = _FROM_LAST_STRESS.match(phones)
    sound = re.sub(r"\d", "1", found[1] or found[2], count=1) if found else phones
    # The dictionary has "fire" and "hour" with one syllable or two, and weak "i" and "a" by chance.
    return _TWO_WAYS.sub(r"\1 ER0", sound).replace("IH0", "AH0")


def lead_of(phones: Phones) -> Phones:
    """The consonants before the rhyme. Words that share them too only repeat each other."""
    found = _FROM_LAST_STRESS.match(phones)
    return re.split(r"\d", phones[: found.start(found.lastindex or 0)] if found else "")[-1].strip()


def rhymes(word: str) -> list[str]:
    """The dictionary's other words that rhyme perfectly, the commonest first."""
    sounds_of, _ = _index()
    if (sounds := sounds_of.get(word)) is None:
        word, variants, _ = last_word(word)
        sounds = tuple(map(rhyme_of, variants))
    found = _rhyming(sounds).copy()
    if word in sounds_of:
        found.remove(word)
    return found


@lru_cache(maxsize=100_000)
def _endings(word: str, most: int | None) -> dict[Phones, float]:
    found: dict[Phones, float] = {}
    variants = last_word(word).variants
    # A weak form, such as that of "to" in passing, never ends a line.
    for phones in _strong(variants)[:most]:
        found[sound := rhyme_of(phones)] = 0
        if (syllables := len(stresses_of(sound))) > 1 and (last := _LAST_SYLLABLE.search(phones)):
            found.setdefault(last[0].replace("0", "1"), _PROMOTED if syllables > 2 else _WRENCHED)
    return found or {"": np.inf}


def _strong(variants: tuple[Phones, ...]) -> Sequence[Phones]:
    return [phones for phones in variants if "1" in phones] or variants


@cache
def _index() -> tuple[dict[str, tuple[Phones, ...]], dict[Phones, list[str]]]:
    """Each word's rhymes, and each rhyme's words."""
    sounds_of, words_of = {}, dict[Phones, list[str]]()
    for word in sorted(entries(), key=commonness, reverse=True):
        sounds_of[word] = tuple(dict.fromkeys(map(rhyme_of, _strong(entries()[word]))))
        for sound in sounds_of[word]:
            words_of.setdefault(sound, []).append(word)
    return sounds_of, words_of


def _rhyming(sounds: tuple[Phones, ...]) -> list[str]:
    return _index()[1].get(sounds[0], []) if len(sounds) == 1 else _merged(sounds)


@lru_cache(maxsize=10_000)
def _merged(sounds: tuple[Phones, ...]) -> list[str]:
    words = dict.fromkeys(word for sound in sounds for word in _index()[1].get(sound, []))
    return sorted(words, key=commonness, reverse=True)
