"""From queries of plain words straight to each segment's terms, remembering each word typed."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from textscape.numerics.arrays import Bytes, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.index import Index
from textscape.search.query import LONGEST_QUERY, plain_words
from textscape.text.language import stem, stop_words_of

_MOST_REMEMBERED = 100_000
_LINE_END = 10


class Lexicon:
    """A term's *record* is 64-bit integers: how many documents hold it, then its id in each segment
    or -1. As bytes, the records of a query are joined far faster than arrays could be.
    """

    def __init__(self, indexes: Sequence[Index], language: str) -> None:
        self._terms = [(*index.terms, index.postings.offsets) for index in indexes]
        self._language, self._width = language, 1 + len(indexes)
        # By what stands between spaces. None if that is more than plain words.
        self._known: dict[str, bytes | None] = {}

    def records(self, texts: Sequence[str]) -> list[bytes]:
        """Each query's records. One that has an operator, or only stop words, has none."""
        # Never emptied, only replaced, so that other threads keep what they have learned.
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        known, found = self._known, []
        for text in texts:
            try:
                parts = text.split() if len(text) <= LONGEST_QUERY else ()
                found.append(b"".join(map(known.__getitem__, parts)))  # type: ignore[arg-type]
            except TypeError:
                found.append(b"")
            except KeyError:
                self._learn(texts[len(found) :], known)
                records = [known[part] for part in parts]
                found.append(b"" if None in records else b"".join(filter(None, records)))
        return found

    def _learn(self, texts: Sequence[str], known: dict[str, bytes | None]) -> None:
        stop_words = stop_words_of(self._language)
        new: dict[str, list[str]] = {}
        for part in chain.from_iterable(it.split() for it in texts if len(it) <= LONGEST_QUERY):
            if part not in known:
                if (words := plain_words(part)) is None:
                    known[part] = None
                else:
                    new[part] = [word for word in words if word not in stop_words]
        terms = stem([*chain.from_iterable(new.values())], self._language)
        wanted = np.frombuffer(bytearray("\n".join([*terms, ""]), "utf-8"), np.uint8)
        records = np.zeros((len(terms), self._width), np.int64)
        for segment, own in enumerate(self._terms):
            _look_up(*own, wanted, segment, records)
        joined, start = records.tobytes(), 0
        for part, words in new.items():
            known[part] = joined[start : (start := start + 8 * self._width * len(words))]


@kernel
def _look_up(
    utf8: Bytes, offsets: Offsets, entries: Offsets, wanted: Bytes, segment: int, records: Offsets
) -> None:
    """Find each line of `wanted` among one segment's sorted terms."""
    start = 0
    for record in records:
        low, high, record[1 + segment] = 0, len(offsets) - 1, -1
        while low < high:
            middle, step = (low + high) >> 1, 0
            first = offsets[middle]
            while utf8[first + step] == wanted[start + step] != _LINE_END:
                step += 1
            if utf8[first + step] == wanted[start + step]:
                record[0] += entries[middle + 1] - entries[middle]
                record[1 + segment] = middle
                break
            if utf8[first + step] < wanted[start + step]:
                low = middle + 1
            else:
                high = middle
        while wanted[start] != _LINE_END:
            start += 1
        start += 1
