"""Word vectors from a word2vec (text or binary), GloVe or fastText file, which may be gzipped.

The file is streamed and only the wanted words are kept, so its size does not matter.
"""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

import numpy as np

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats
from textscape.sources import fasttext_model

_HEADER = re.compile(rb"\s*(\d+)[ \t]+(\d+)\s*")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_PACKED = {b"PK\x03\x04": "ZIP", b"BZh9": "bzip2", b"\xfd7zX": "xz"}
_LONGEST_LINE = 1 << 20
_MOST_DIMENSIONS = 20_000

# A word as the file spells it, and its numbers, not yet parsed.
_Entry = tuple[bytes, bytes]


def read_word_vectors(path: Path, words: Sequence[str], fold: Callable[[str], str]) -> Floats:
    """A row for each distinct, folded word, with zeros where the file lacks it.

    A word takes the entry that is spelled as it is or else, as "paris" takes "Paris", the first
    that folds to it.
    """
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            magic = file.peek(4)[:4]
            if magic in _PACKED:
                raise ValueError(f"it is packed as {_PACKED[magic]}, so unpack it first")
            read = fasttext_model.read_model if magic == fasttext_model.MAGIC else _read
            with np.errstate(all="ignore"):
                vectors = read(file, words, fold)
        if not np.isfinite(vectors).all():
            raise ValueError("some of its numbers are not finite")
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise TextscapeError(f"Could not read the word vectors {path}: {reason}.") from error
    except ValueError as error:
        raise TextscapeError(
            f"{path} cannot be read as word vectors: {error}. Give a word2vec or GloVe file, or "
            "fastText's .vec or .bin file, in UTF-8."
        ) from error
    return vectors


def _read(file: BufferedIOBase, words: Sequence[str], fold: Callable[[str], str]) -> Floats:
    first = file.readline(_LONGEST_LINE).removeprefix(b"\xef\xbb\xbf")
    header = _HEADER.fullmatch(first)
    size = int(header[2]) if header else len(first.split()) - 1
    if not 0 < size <= _MOST_DIMENSIONS:
        raise ValueError("its first line is neither two counts nor a word with its numbers")
    start = file.tell()
    binary = bool(header) and _is_binary(file.read(_LONGEST_LINE), size)
    if not header and not _is_entry(first, size):
        raise ValueError("its first line is not a word with its numbers")
    file.seek(start)
    entries = _records(file, size) if binary else _lines(chain([] if header else [first], file))

    rows = {word: row for row, word in enumerate(words)}
    vectors, ranks, count = np.zeros((len(rows), size), np.float32), [0] * len(rows), 0
    for spelling, numbers in entries:
        count += 1
        word = spelling.decode(errors="replace")
        folded = fold(word)
        rank = 2 if folded == word else 1
        if (row := rows.get(folded)) is None or ranks[row] >= rank:
            continue
        values = np.frombuffer(numbers, "<f4") if binary else numbers.split()
        # GloVe has a few words with spaces in them, such as "at home" or "route 66".
        if not binary and _is_rest_of_word(numbers.split()[:-size]):
            continue
        if len(values) != size:
            raise ValueError(f'"{word}" has {len(values)} numbers in place of {size}')
        vectors[row], ranks[row] = values, rank
    if header and count < int(header[1]):
        raise ValueError(f"it ends after {count:,} of its {int(header[1]):,} words")
    if header and binary and count > int(header[1]):
        raise ValueError(f"it goes on after its {int(header[1]):,} words of {size} numbers")
    return vectors


def _is_binary(start: bytes, size: int) -> bool:
    """Text whose first entry is faulty must not pass for floats, since any bytes would."""
    if _is_entry(start.partition(b"\n")[0], size):
        return False
    sample = start[: 64 * size]
    return bool(_CONTROL.search(sample)) or sample.decode(errors="replace").count("\ufffd") > size


def _is_rest_of_word(parts: list[bytes]) -> bool:
    return not all(re.fullmatch(rb"-?\d*\.\d+(e[-+]?\d+)?", part) for part in parts)


def _is_entry(line: bytes, size: int) -> bool:
    try:
        return len([float(number) for number in line.split()[1:]]) == size
    except ValueError:
        return False


def _lines(lines: Iterator[bytes]) -> Iterator[_Entry]:
    for line in lines:
        if parts := line.split(None, 1):
            yield parts[0], b"".join(parts[1:])


def _records(file: BufferedIOBase, size: int) -> Iterator[_Entry]:
    """A word, a space and the floats. The original tool adds a line end, and gensim does not."""
    held = b""
    while block := file.read(_LONGEST_LINE):
        held, at = held + block, 0
        while 0 <= (space := held.find(b" ", at)) < len(held) - 4 * size:
            yield held[at:space].lstrip(b"\n"), held[space + 1 : space + 1 + 4 * size]
            at = space + 1 + 4 * size
        if len(held := held[at:]) > _LONGEST_LINE:
            break
    if held.strip():
        raise ValueError("it breaks off within a word's numbers")
