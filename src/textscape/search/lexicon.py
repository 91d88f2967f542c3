"""From queries of plain words straight to each segment's terms, remembering each word typed."""

from collections.abc import Sequence
from itertools import chain, filterfalse

import numpy as np

from textscape.numerics.arrays import Offsets
from textscape.numerics.kernel import kernel
from textscape.search.addresses import array_at, table_of
from textscape.search.index import Index
from textscape.search.query import LONGEST_QUERY, plain_words
from textscape.text.language import stem, stop_words_of

_MOST_REMEMBERED = 100_000
_LINE_END = 10


class Lexicon(dict[str, bytes | None]):
    """The records of what stands between spaces, or None if that is more than plain words.

    A term's *record* is 64-bit integers: how many documents hold it, then its id in each segment
    or -1. As bytes, the records of a query are joined far faster than arrays could be.
    """

    def __init__(self, indexes: Sequence[Index], language: str) -> None:
        self._segments = [(*it.terms, it.terms.size, it.postings.offsets) for it in indexes]
        self._table, self._record_bytes = table_of(self._segments), 8 * (1 + len(indexes))
        self._language, self._stop_words = language, stop_words_of(language)

    def records(self, text: str) -> bytes:
        """A query's records. One that has an operator, or only stop words, has none."""
        return self._joined(text.split()) if len(text) <= LONGEST_QUERY else b""

    def records_of_many(self, texts: Sequence[str]) -> list[bytes]:
        """Each query's records. New words are looked up together, which is quicker."""
        queries = [text.split() if len(text) <= LONGEST_QUERY else [] for text in texts]
        unknown = filterfalse(self.__contains__, chain.from_iterable(queries))
        new = {part: self._words(part) for part in unknown}
        records, end = self._records([*chain.from_iterable(filter(None, new.values()))]), 0
        for part, words in new.items():
            start, end = end, end + self._record_bytes * len(words or ())
            self[part] = None if words is None else records[start:end]
        return list(map(self._joined, queries))

    def _joined(self, parts: list[str]) -> bytes:
        try:
            return b"".join(map(self.__getitem__, parts))  # type: ignore[arg-type]
        except TypeError:
            return b""

    def __missing__(self, part: str) -> bytes | None:
        words = self._words(part)
        records = self[part] = None if words is None else self._records(words)
        return records

    def _words(self, part: str) -> list[str] | None:
        words = plain_words(part)
        if not words or self._stop_words.isdisjoint(words):
            return words
        return [word for word in words if word not in self._stop_words]

    def _records(self, words: list[str]) -> bytes:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        records = bytearray(self._record_bytes * len(words))
        _look_up(self._table, "\n".join(stem(words, self._language)).encode() + b"\n", records)
        return bytes(records)


@kernel
def _look_up(table: Offsets, lines: bytes, records: bytearray) -> None:
    """Find each line among each segment's sorted terms, which also end in line ends."""
    numbers, start = np.frombuffer(records, np.int64), 0
    for record in range(0, len(numbers), 1 + len(table)):
        for segment in range(len(table)):
            own = table[segment]
            utf8, offsets = array_at(own[0], np.uint8), array_at(own[1], np.int64)
            low, high, entries = 0, own[2], array_at(own[3], np.int64)
            numbers[record + 1 + segment] = -1
            while low < high:
                middle, step = (low + high) >> 1, 0
                first = offsets[middle]
                while utf8[first + step] == lines[start + step] != _LINE_END:
                    step += 1
                if utf8[first + step] == lines[start + step]:
                    numbers[record] += entries[middle + 1] - entries[middle]
                    numbers[record + 1 + segment] = middle
                    break
                if utf8[first + step] < lines[start + step]:
                    low = middle + 1
                else:
                    high = middle
        while lines[start] != _LINE_END:
            start += 1
        start += 1
