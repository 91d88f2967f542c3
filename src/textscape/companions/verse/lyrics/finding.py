"""Choosing words by their sound."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from textscape.companions.verse.sounds.dictionary import Phones, commonness, entries, words_in
from textscape.companions.verse.sounds.features import Runs, distances, runs_of
from textscape.companions.verse.sounds.metre import scan, usual
from textscape.companions.verse.sounds.pronouncing import last_word, pronounce
from textscape.companions.verse.sounds.rhyme import NEAR, Endings, endings_of, rhyme_scores
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats

# On the Zipf scale. The dictionary's rarer words are mostly surnames.
_LEAST_COMMON = 2.0
_ALIKE = 0.5


class Shelf:
    """Words or phrases to choose from. Each test scores all of them, with 0 for those that fail."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = [word for word in words if last_word(word).variants]
        self.commonness = np.array([commonness(word) for word in self.words], np.float32)

    def rhyming(self, word: str) -> Floats:
        return (self._rhyme_scores(word) == 1).astype(np.float32)

    def nearly_rhyming(self, word: str) -> Floats:
        scores = self._rhyme_scores(word)
        return scores * ((scores >= NEAR) & (scores < 1))

    def alliterating(self, word: str) -> Floats:
        return (self._initials == initial_of(_said(word))).astype(np.float32)

    def sounding_like(self, word: str) -> Floats:
        sound = _said(word)
        # A longer word is still recognised through more changes.
        scores = np.exp(-distances(runs_of([sound]), self._runs)[0] * 4 / (len(sound.split()) + 1))
        return scores * (scores >= _ALIKE)

    def scanning_like(self, model: str) -> Floats:
        """The model is a word or phrase, or marks such as "x/x"."""
        marks = model if not model.strip("x/") else _marks(_said(model))
        return (self._marks == marks).astype(np.float32)

    def _rhyme_scores(self, word: str) -> Floats:
        _said(word)
        return rhyme_scores(endings_of([word]), self._endings)[0]

    @cached_property
    def _endings(self) -> Endings:
        return endings_of(self.words)

    @cached_property
    def _sounds(self) -> list[Phones]:
        return [_sound(word) for word in self.words]

    @cached_property
    def _runs(self) -> Runs:
        return runs_of(self._sounds)

    @cached_property
    def _initials(self) -> np.ndarray:
        return np.array([initial_of(sound) for sound in self._sounds], str)

    @cached_property
    def _marks(self) -> np.ndarray:
        return np.array([_marks(sound) for sound in self._sounds], str)


@cache
def everyday_words() -> Shelf:
    words = (word for word in entries() if word.isalpha() and len(word) > 1)
    return Shelf([word for word in words if commonness(word) >= _LEAST_COMMON])


def initial_of(sound: Phones) -> str:
    """The first sound, so that "phone" goes with "fire" and "city" does not go with "cat"."""
    return sound.partition(" ")[0].rstrip("012")


def _marks(sound: Phones) -> str:
    return "".join("/" if mark == "1" else "x" for mark in sound if mark.isdigit())


def _sound(text: str) -> Phones:
    words = words_in(text)
    if len(words) == 1:
        return usual(pronounce(words[0][0]))
    # In a phrase, small words lose their stress.
    sounds = ((usual(pronounce(each.word)), each.stresses) for each in scan(text).words)
    return " ".join(sound if "/" in marks else sound.replace("1", "0") for sound, marks in sounds)


def _said(text: str) -> Phones:
    if not (sound := _sound(text).strip()):
        raise TextscapeError(
            f'There is no English way to say "{text}". Give a word, such as "sea".'
        )
    return sound
