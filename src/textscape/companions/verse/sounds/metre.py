"""A line's stresses, and how well they fit a metre."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textscape.companions.verse.sounds.dictionary import Phones, stresses_of, words_in
from textscape.companions.verse.sounds.pronouncing import Pronunciation, pronounce
from textscape.numerics.arrays import Floats

# Each kind of syllable, with its cost off the beat and on it. The stress within a longer word is
# fixed, while a word of one syllable bends to the line.
_COSTS = {
    "P": (np.inf, 0.0),  # the main stress of a longer word
    "D": (0.1, 0.0),  # one of two: numbers, initials and compounds move their stress freely
    "u": (0.0, np.inf),  # a weak syllable next to a stress in its word
    "e": (0.1, 0.2),  # one that can go either way: a second stress, or the end of "memory"
    "S": (0.6, 0.0),  # a word of one syllable that has a meaning of its own
    "w": (0.0, 0.4),  # a pronoun, preposition or auxiliary
    "a": (0.0, np.inf),  # an article
}
_TABLE = np.zeros((128, 2), np.float32)
_TABLE[[ord(kind) for kind in _COSTS]] = list(_COSTS.values())
_ARTICLES = {"a", "an", "the"}
_WEAK = frozenset(
    """am and are as at be been but by can could did do does for from had has have he her him his i
    if in is it its may me must my nor of on or our shall she should so than that their them there
    they thy to us was we were when who will with would you your i'm i'd i'll i've it's he's she's
    we're we've we'll you're you've you'll they're that's there's u ur im""".split()  # noqa: SIM905
)
# By syllable. Above this, a line has to be forced into the metre.
MOST_STRAIN = 0.16

# In a pattern, "/" is a beat. A line may add weak syllables after its last.
METRES = {
    "iambic pentameter": ("x/x/x/x/x/", "/xx/x/x/x/"),
    "iambic tetrameter": ("x/x/x/x/", "/xx/x/x/"),
    "iambic trimeter": ("x/x/x/",),
    "iambic hexameter": ("x/x/x/x/x/x/",),
    "trochaic trimeter": ("/x/x/",),
    "trochaic tetrameter": ("/x/x/x/",),
    "trochaic pentameter": ("/x/x/x/x/",),
    "anapaestic dimeter": ("x/xx/", "xx/xx/"),
    "anapaestic trimeter": ("x/xx/xx/", "xx/xx/xx/"),
    "anapaestic tetrameter": ("x/xx/xx/xx/", "xx/xx/xx/xx/"),
    "dactylic trimeter": ("/xx/xx/",),
    "dactylic tetrameter": ("/xx/xx/xx/",),
}


@dataclass(frozen=True)
class ScannedWord:
    word: str
    # A mark a syllable: "/" stressed, "x" weak.
    stresses: str
    variants: tuple[Phones, ...]
    guessed: bool


@dataclass(frozen=True)
class Scansion:
    words: list[ScannedWord]
    syllables: int
    metre: str | None


def scan(line: str) -> Scansion:
    """A line's stresses: as its metre reads them if it has one, and else as in speech."""
    typed = [word[0] for word in words_in(line)]
    spoken = [pronounce(word) for word in typed]
    kinds = [kinds_of(word) for word in spoken]
    whole = "".join(kinds)
    fits = [
        (float(_strain([whole], beats)[0]), metre, beats)
        for metre, patterns in METRES.items()
        for beats in (pattern + tail for pattern in patterns for tail in ("", "x"))
        if len(beats) == len(whole)
    ]
    strain, metre, marks = min(fits, default=(np.inf, "", ""))
    if strain > MOST_STRAIN:
        metre, marks = "", marks_of(whole)
    words, rest = [], iter(marks)
    for text, word, own in zip(typed, spoken, kinds, strict=True):
        words.append(ScannedWord(text, "".join(next(rest) for _ in own), *word[1:]))
    return Scansion(words, len(whole), metre or None)


def usual(word: Pronunciation) -> Phones:
    """The variant of running speech, which is the first of the shortest: "ev'ry"."""
    stressed = [phones for phones in word.variants if "1" in phones] or word.variants
    return min(stressed, key=lambda phones: len(stresses_of(phones)), default="")


def kinds_of(word: Pronunciation) -> str:
    """A letter of `_COSTS` for each syllable."""
    digits = stresses_of(usual(word))
    if len(digits) == 1:
        return "a" if word.word in _ARTICLES else "w" if word.word in _WEAK else "S"
    main = "P" if digits.count("1") == 1 else "D"

    def kind(at: int) -> str:
        if digits[at] == "0":
            return "u" if digits[max(at - 1, 0) : at + 2].strip("0") else "e"
        return main if digits[at] == "1" else "e"

    return "".join(map(kind, range(len(digits))))


def marks_of(kinds: str) -> str:
    """The stresses of plain speech."""
    return "".join("/" if kind in "PDS" else "x" for kind in kinds)


def strains(lines: np.ndarray, tails: np.ndarray, metre: str) -> Floats:
    """For each line of kinds, its cost a syllable in the metre, or infinity if it does not scan.

    The last beat must fall on the rhyme, after which a line has `tails` weak syllables.
    """
    kinds = lines.astype(np.bytes_, copy=False)
    lengths = np.strings.str_len(kinds)
    best = np.full(len(kinds), np.inf, np.float32)
    for pattern in METRES[metre]:
        for tail in (0, 1):
            rows = np.flatnonzero((lengths == len(pattern) + tail) & (tails == tail))
            best[rows] = np.minimum(best[rows], _strain(kinds[rows], pattern + "x" * tail))
    return np.where(best <= MOST_STRAIN, best, np.float32(np.inf))


def _strain(lines: Sequence[str] | np.ndarray, beats: str) -> Floats:
    kinds = np.array(lines, f"S{len(beats)}").view(np.uint8).reshape(-1, len(beats))
    return _TABLE[kinds, [int(mark == "/") for mark in beats]].mean(axis=1)
