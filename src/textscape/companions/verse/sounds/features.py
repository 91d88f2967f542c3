"""How far apart two runs of sounds are: an edit distance that is priced by phonetic features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textscape.companions.verse.sounds.dictionary import Phones
from textscape.numerics.arrays import Bytes, Floats, Offsets, offsets_of
from textscape.numerics.kernel import kernel

# Height, backness and rounding where the vowel starts, then the height and backness where it ends.
_VOWELS = {
    "IY": (1.0, 0.0, 0, 1.0, 0.0), "IH": (0.8, 0.15, 0, 0.8, 0.15), "EY": (0.6, 0.0, 0, 0.85, 0.1),
    "EH": (0.45, 0.1, 0, 0.45, 0.1), "AE": (0.1, 0.2, 0, 0.1, 0.2), "AA": (0.0, 0.8, 0, 0.0, 0.8),
    "AO": (0.3, 1.0, 1, 0.3, 1.0), "OW": (0.55, 0.9, 1, 0.8, 0.9), "UH": (0.75, 0.8, 1, 0.75, 0.8),
    "UW": (1.0, 0.9, 1, 1.0, 0.9), "AH": (0.4, 0.7, 0, 0.4, 0.7), "ER": (0.5, 0.5, 0, 0.5, 0.5),
    "AY": (0.1, 0.4, 0, 0.85, 0.1), "AW": (0.1, 0.5, 0, 0.8, 0.9), "OY": (0.35, 1.0, 1, 0.85, 0.1),
}  # fmt: skip
_VOWEL_WEIGHTS = (0.2, 0.2, 0.05, 0.2, 0.2)
# Place from the lips back, manner, and voice.
_CONSONANTS = {
    "P": (0, "stop", 0), "B": (0, "stop", 1), "T": (3, "stop", 0), "D": (3, "stop", 1),
    "K": (6, "stop", 0), "G": (6, "stop", 1), "CH": (4, "affricate", 0), "JH": (4, "affricate", 1),
    "F": (1, "fricative", 0), "V": (1, "fricative", 1), "TH": (2, "fricative", 0),
    "DH": (2, "fricative", 1), "S": (3, "fricative", 0), "Z": (3, "fricative", 1),
    "SH": (4, "fricative", 0), "ZH": (4, "fricative", 1), "HH": (7, "fricative", 0),
    "M": (0, "nasal", 1), "N": (3, "nasal", 1), "NG": (6, "nasal", 1), "L": (3, "liquid", 1),
    "R": (5, "liquid", 1), "W": (0, "glide", 1), "Y": (5, "glide", 1),
}  # fmt: skip
# A stressed vowel and a weak one are separate symbols, because a change of the first is heard more.
_SYMBOLS = [*_CONSONANTS, *(vowel + stress for vowel in _VOWELS for stress in "10")]
_CODES = {symbol: code for code, symbol in enumerate(_SYMBOLS)}
_CODES |= {f"{vowel}2": _CODES[f"{vowel}1"] for vowel in _VOWELS}


class Runs(NamedTuple):
    """Run i is `codes[offsets[i]:offsets[i + 1]]`."""

    codes: Bytes
    offsets: Offsets


def runs_of(sounds: Sequence[Phones]) -> Runs:
    """The vowel of "bird" counts as a vowel and an R, which brings it near to that of "beard"."""
    spelled = (each.replace("ER0", "ER0 R").replace("ER1", "ER1 R") for each in sounds)
    runs = [each.replace("ER2", "ER1 R").split() for each in spelled]
    codes = np.array([_CODES[phone] for run in runs for phone in run], np.uint8)
    return Runs(codes, offsets_of(np.array([len(run) for run in runs], np.int64)))


def distances(these: Runs, those: Runs) -> Floats:
    """The cheapest way to turn each of these into each of those. 0 is the same, and 1 is far."""
    found = np.empty((len(these.offsets) - 1, len(those.offsets) - 1), np.float32)
    _align(*these, *those, _CHANGES, _GAPS, found)
    return found


def _change(a: str, b: str) -> float:
    if a in _CONSONANTS and b in _CONSONANTS:
        (place, manner, voice), (place_b, manner_b, voice_b) = _CONSONANTS[a], _CONSONANTS[b]
        moved = min(abs(place - place_b), 2) * (0.1 if manner == manner_b == "nasal" else 0.15)
        return moved + 0.4 * (manner != manner_b) + 0.15 * (voice != voice_b)
    if a in _CONSONANTS or b in _CONSONANTS:
        return 9
    apart = float(np.abs(np.subtract(_VOWELS[a[:2]], _VOWELS[b[:2]])) @ _VOWEL_WEIGHTS)
    cost = 0.25 + 0.7 * apart if apart else 0
    return 0.3 * cost if a[2] == b[2] == "0" else cost + 0.3 * (a[2] != b[2])


def _gap(symbol: str) -> float:
    if symbol in _CONSONANTS:  # The sounds of inflections are the easiest to lose.
        return 0.45 if symbol in ("S", "Z", "T", "D") else 0.6
    return 0.5 if symbol[2] == "0" else 1.5


_CHANGES = np.array([[_change(a, b) for b in _SYMBOLS] for a in _SYMBOLS], np.float32)
_GAPS = np.array([_gap(symbol) for symbol in _SYMBOLS], np.float32)


@kernel
def _align(
    codes: Bytes,
    offsets: Offsets,
    other_codes: Bytes,
    other_offsets: Offsets,
    changes: Floats,
    gaps: Floats,
    found: Floats,
) -> None:
    for i in range(len(offsets) - 1):
        run = codes[offsets[i] : offsets[i + 1]]
        row = np.zeros(len(run) + 1, np.float32)
        for j in range(len(other_offsets) - 1):
            row[0] = 0
            for at in range(len(run)):
                row[at + 1] = row[at] + gaps[run[at]]
            for other in other_codes[other_offsets[j] : other_offsets[j + 1]]:
                diagonal = row[0]
                row[0] += gaps[other]
                for at in range(len(run)):
                    changed = diagonal + changes[run[at], other]
                    diagonal = row[at + 1]
                    row[at + 1] = min(changed, diagonal + gaps[other], row[at] + gaps[run[at]])
            found[i, j] = row[len(run)]
