"""Word vectors from a whole fastText model, its `.bin` file, read once from start to end.

A word's vector is the mean of its own row, if it has one, and the rows of its character n-grams.
So a word that the model never saw has a vector too.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from io import BufferedIOBase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Floats

MAGIC = (793712314).to_bytes(4, "little")
_SUPERVISED = 3
_COUNT_AND_KIND = 9  # The bytes after each word of the dictionary.
_BLOCK = 1 << 24
_MOST_DIMENSIONS, _LONGEST_WORD = 20_000, 1 << 20


def read_model(file: BufferedIOBase, words: Sequence[str], fold: Callable[[str], str]) -> Floats:
    """A row for each folded word. Raises ValueError with the fault in a file."""
    version, size, kind, buckets, shortest, longest = _fields(file, "<4x2i24x4i12x")
    if version not in (11, 12):
        raise ValueError(f"it is a fastText model of version {version}, and not 11 or 12")
    if version == 11 and kind == _SUPERVISED:
        longest = 0
    entries, known, pruned = _fields(file, "<2i12xq")
    own = _spellings(_dictionary(file, entries), known, set(words), fold)
    if pruned >= 0 or _fields(file, "?")[0]:
        raise ValueError("it is a quantised fastText model")
    height = known + buckets
    if _fields(file, "<2q") != (height, size) or not 0 < size <= _MOST_DIMENSIONS or buckets < 0:
        raise ValueError("its matrix does not fit its dictionary")

    spelled = [own[word][1] if word in own else word for word in words]
    grams = [_ngrams(word, shortest, longest) if buckets else [] for word in spelled]
    owners = np.repeat(np.arange(len(words)), np.array([len(it) for it in grams], int))
    rows = known + _hashes([gram for it in grams for gram in it]).astype(int) % max(buckets, 1)
    whole = [(at, own[word][0]) for at, word in enumerate(words) if word in own]
    owners, rows = np.hstack([[owners, rows], np.array(whole, int).reshape(-1, 2).T])
    needed, places = np.unique(rows, return_inverse=True)
    shares = (1 / np.bincount(owners)[owners]).astype(np.float32)
    from scipy.sparse import csc_array  # Every command imports this module.

    weights = csc_array((shares, (owners, places)), (len(words), len(needed)))

    vectors, step = np.zeros((len(words), size), np.float32), _BLOCK // (4 * size)
    for start in range(0, height, step):
        count = min(step, height - start)
        block = np.frombuffer(_bytes(file, 4 * size * count), "<f4").reshape(count, size)
        first, end = np.searchsorted(needed, [start, start + count])
        part = weights[:, first:end].tocsr()
        touched = np.flatnonzero(np.diff(part.indptr))
        vectors[touched] += part[touched] @ block[needed[first:end] - start]
    return vectors


def _dictionary(file: BufferedIOBase, entries: int) -> Iterator[bytes]:
    for _ in range(entries):
        word = bytearray()
        while (letter := _bytes(file, 1)) != b"\0" and len(word) < _LONGEST_WORD:
            word += letter
        _bytes(file, _COUNT_AND_KIND)
        yield bytes(word)


def _spellings(
    dictionary: Iterator[bytes], known: int, wanted: set[str], fold: Callable[[str], str]
) -> dict[str, tuple[int, str]]:
    """Each wanted word's row and spelling. The entries after the known words are labels."""
    found: dict[str, tuple[int, str]] = {}
    for row, entry in enumerate(dictionary):
        folded = fold(word := entry.decode(errors="replace"))
        if row < known and folded in wanted and (folded == word or folded not in found):
            found[folded] = row, word
    return found


def _ngrams(word: str, shortest: int, longest: int) -> list[bytes]:
    marked = f"<{word}>"
    return [
        gram.encode(errors="replace")
        for length in range(max(shortest, 1), min(longest, len(marked)) + 1)
        for start in range(len(marked) - length + 1)
        if (gram := marked[start : start + length]) not in ("<", ">")
    ]


def _hashes(grams: list[bytes]) -> NDArray[np.uint32]:
    """FNV-1a, in which fastText takes each byte as signed."""
    padded = np.array(grams, "S")
    hashes = np.full(len(grams), 2166136261, np.uint32)
    for column in padded.view(np.int8).reshape(-1, padded.itemsize).T:
        hashes = np.where(column, (hashes ^ column.astype(np.uint32)) * np.uint32(16777619), hashes)
    return hashes


def _fields(file: BufferedIOBase, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, _bytes(file, struct.calcsize(layout)))


def _bytes(file: BufferedIOBase, count: int) -> bytes:
    if len(content := file.read(count)) < count:
        raise ValueError("it is a fastText model that breaks off")
    return content
