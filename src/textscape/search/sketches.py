"""MinHash sketches (Broder, 1997) of each document's runs of three words, a byte a hash.

Two sketches agree in about the share of their bytes that the documents share of those runs.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bytes, Hashes, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks
from textscape.text.strings import Strings
from textscape.text.tokens import Tokens

SKETCH_BYTES = 64
_RUN = 3
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
# Sketches are stored, so these must never change, as a random generator's numbers may.
_MULTIPLIERS = np.array([pow(0x2C1B3C6D, 7 * n + 1, 1 << 32) for n in range(64)], np.uint32)


def sketches_of(tokens: Tokens, words: Strings) -> Bytes:
    """A row for each document, given each form's word. One with no words has zeros."""
    hashes, count = word_hashes(words), len(tokens.offsets) - 1
    sketches = np.zeros((count, SKETCH_BYTES), np.uint8)

    def sketch(start: int, stop: int) -> None:
        bounds = tokens.offsets[start : stop + 1]
        _sketch(tokens.ids, bounds, hashes, _MULTIPLIERS, sketches[start:stop])

    in_chunks(sketch, count, 4096)
    return sketches


def word_hashes(words: Strings) -> Hashes:
    """64 bits a word, the same in every segment (FNV-1a)."""
    hashes = np.empty(words.size, np.uint64)
    _hash_words(words.utf8.copy(), words.offsets, hashes)
    return hashes


@kernel
def runs_of(forms: Ids, hashes: Hashes) -> Hashes:
    """A hash for each run of words in one document. A shorter document is one run."""
    size = min(_RUN, len(forms))
    runs = np.empty(len(forms) - size + 1 if size else 0, np.uint64)
    for start in range(len(runs)):
        mixed = np.uint64(0)
        for step in range(size):
            mixed = (mixed ^ hashes[forms[start + step]]) * _GOLDEN
            mixed ^= mixed >> np.uint64(29)
        runs[start] = mixed
    return runs


@kernel
def _hash_words(utf8: Bytes, offsets: Offsets, hashes: Hashes) -> None:
    for word in range(len(hashes)):
        mixed = np.uint64(0xCBF29CE484222325)
        for at in range(offsets[word], offsets[word + 1]):
            mixed = (mixed ^ np.uint64(utf8[at])) * np.uint64(0x100000001B3)
        hashes[word] = mixed


@kernel
def _sketch(
    forms: Ids, bounds: Offsets, hashes: Hashes, multipliers: NDArray[Any], sketches: Bytes
) -> None:
    least = np.empty(len(multipliers), np.uint32)
    for document in range(len(sketches)):
        runs = runs_of(forms[bounds[document] : bounds[document + 1]], hashes)
        if not len(runs):
            continue
        least.fill(0xFFFFFFFF)
        for run in runs:
            seed = np.uint32(run >> np.uint64(32))
            for lane in range(len(least)):
                least[lane] = min(least[lane], np.uint32(seed * multipliers[lane]))
        for lane in range(len(least)):
            sketches[document, lane] = (np.uint64(least[lane]) * _GOLDEN) >> np.uint64(56)
