"""Swapping a line's words, and choosing swaps that alliterate."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from textscape.companions.verse.lyrics.finding import initial_of
from textscape.companions.verse.lyrics.pairs import familiarity
from textscape.companions.verse.lyrics.thesaurus import Related
from textscape.companions.verse.sounds.dictionary import words_in
from textscape.companions.verse.sounds.metre import usual
from textscape.companions.verse.sounds.pronouncing import pronounce
from textscape.text.english import STOP_WORDS

_BEAM = 200


def reworded(line: str, swaps: Mapping[int, str]) -> str:
    """The line with new words at some places, keeping capitals, and "a" or "an" right."""
    words = words_in(line)
    swaps = dict(swaps)
    for at, word in list(swaps.items()):
        if at and words[at - 1][0].lower() in ("a", "an"):
            swaps[at - 1] = "an" if re.match("[AEIOU]", usual(pronounce(word))) else "a"
    for at in sorted(swaps, reverse=True):
        old, new = words[at], swaps[at]
        if old[0][0].isupper():
            new = new.upper() if old[0][1:].isupper() else new.capitalize()
        line = line[: old.start()] + new + line[old.end() :]
    return line


def alliteration_of(words: Sequence[str]) -> int:
    """How many pairs of words start with the same sound. Words of grammar do not count."""
    sounds = Counter(_initial(word) for word in set(words) if word not in STOP_WORDS)
    return sum(count * (count - 1) // 2 for sound, count in sounds.items() if sound)


def most_alliterative(
    words: Sequence[str], options: Mapping[int, Sequence[Related]], k: int
) -> list[list[str]]:
    """Versions of the words that alliterate more: the most first, and then the most faithful."""
    beam = [(list(words), 0.0)]
    for at, related in options.items():
        # Two for each sound, in case another place takes the first.
        by_sound: dict[str, list[tuple[str, float]]] = {}
        for worth, word in sorted((r.closeness * familiarity(r.word), r.word) for r in related)[
            ::-1
        ]:
            by_sound.setdefault(_initial(word), []).append((word, 1 - worth))
        swaps = [swap for same in by_sound.values() for swap in same[:2]]
        beam += [
            ([*version[:at], word, *version[at + 1 :]], loss + more)
            for version, loss in beam
            for word, more in swaps
            if word not in version
        ]
        beam = sorted(beam, key=lambda each: (-alliteration_of(each[0]), each[1]))[:_BEAM]
    before = alliteration_of(words)
    return [version for version, _ in beam if alliteration_of(version) > before][:k]


def _initial(word: str) -> str:
    return initial_of(next(iter(pronounce(word).variants), ""))
