"""The tokeniser: texts in, an id for each token out.

Only the distinct spellings are folded and stemmed afterwards, which is far less work than doing it
to every token, and keeps each word's natural spelling for cluster names.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bytes, Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import each
from textscape.text.intern import intern
from textscape.text.scan import Spans, scan
from textscape.text.strings import Strings, cut_out

# Small enough for a chunk's bytes and hash table to stay in a core's cache.
_CHUNK_BYTES = 2 << 20


class Tokens(NamedTuple):
    """Text t's tokens, in order, are `ids[offsets[t]:offsets[t + 1]]`."""

    ids: Ids
    # How each token follows the one before: see `scan`.
    joints: Bytes
    offsets: Offsets

    def take(self, texts: Offsets, longest: int) -> "Tokens":
        """The tokens of the given texts, each cut to a length."""
        starts = self.offsets[:-1][texts]
        offsets = offsets_of(np.minimum(self.offsets[1:][texts] - starts, longest))
        taken = Tokens(np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.uint8), offsets)
        _copy_runs(self.ids, self.joints, starts, *taken)
        return taken


def tokenize(texts: pl.Series, *, flag_markup: bool = True) -> tuple[Tokens, pl.Series]:
    """The tokens of the texts, on all cores, and the form (the spelling as typed) of each id."""
    texts = texts.fill_null("")
    offsets = offsets_of(texts.str.len_bytes().to_numpy())
    utf8 = np.frombuffer(texts.str.join("").cast(pl.Binary).item(), np.uint8)

    def read(bounds: tuple[int, int]) -> _Chunk:
        spans = scan(utf8, offsets[bounds[0] : bounds[1] + 1], flag_markup=flag_markup)
        ids, firsts = intern(utf8, spans.starts, spans.ends)
        forms = cut_out(utf8, spans.starts[firsts], spans.ends[firsts])
        return _Chunk(ids, spans.joints.copy(), spans.counts, forms)

    cuts = np.searchsorted(offsets, np.arange(_CHUNK_BYTES, offsets[-1], _CHUNK_BYTES))
    return _merged(each(read, pairwise([0, *sorted({*cuts.tolist(), len(texts)})])))


def texts_of(texts: Iterable[str | None]) -> pl.Series:
    """Strings from any container, as a series. None and NaN are empty texts."""
    if isinstance(texts, pl.Series):
        return texts.cast(pl.String)
    if isinstance(texts, str) or hasattr(texts, "columns"):
        raise TextscapeError(f"Expected a list or column of texts, not one {type(texts).__name__}.")
    if isinstance(texts, list) and set(map(type, texts)) == {str}:
        with suppress(UnicodeEncodeError):
            return pl.Series(texts, dtype=pl.String)
    # Half of a surrogate pair has no UTF-8, and becomes a question mark.
    encoded = [
        text.encode("utf-8", "replace") if isinstance(text, str) else _missing(text)
        for text in texts
    ]
    return pl.Series(encoded, dtype=pl.Binary).cast(pl.String)


def locate(text: str) -> list[tuple[str, int, int]]:
    """One text's tokens: each one's form, and its start and end in code points."""
    starts, ends = _scanned(text)[-2:]
    return [(text[a:b], a, b) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]


def locate_by_form(text: str) -> tuple[Ids, list[str], Offsets, Offsets]:
    """As `locate`, for a long text: each token's id, each id's form, and the starts and ends."""
    utf8, spans, starts, ends = _scanned(text)
    ids, firsts = intern(utf8, spans.starts, spans.ends)
    places = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    return ids, [text[start:end] for start, end in places], starts, ends


def _scanned(text: str) -> tuple[Bytes, Spans, Offsets, Offsets]:
    """Its bytes, its tokens in those, and their starts and ends in code points."""
    utf8 = np.frombuffer(text.encode(errors="replace"), np.uint8)
    spans = scan(utf8, np.array([0, len(utf8)], np.int64))
    starts, ends = spans.starts, spans.ends
    if len(utf8) != len(text):
        continuations = np.flatnonzero((utf8 & 0xC0) == 0x80)
        starts, ends = (at - np.searchsorted(continuations, at) for at in (starts, ends))
    return utf8, spans, starts, ends


@kernel
def _copy_runs(
    ids: Ids, joints: Bytes, starts: Offsets, new_ids: Ids, new_joints: Bytes, offsets: Offsets
) -> None:
    for text in range(len(starts)):
        for step in range(offsets[text + 1] - offsets[text]):
            old, new = np.uint64(starts[text] + step), np.uint64(offsets[text] + step)
            new_ids[new], new_joints[new] = ids[old], joints[old]


class _Chunk(NamedTuple):
    ids: Ids
    joints: Bytes
    counts: Offsets
    forms: Strings


def _merged(chunks: list[_Chunk]) -> tuple[Tokens, pl.Series]:
    """Each chunk numbered its own forms. Number those again, as one text."""
    utf8 = np.concatenate([chunk.forms.utf8 for chunk in chunks])
    bounds = offsets_of(np.concatenate([np.diff(chunk.forms.offsets) for chunk in chunks]))
    starts, ends = bounds[:-1], bounds[1:] - 1
    utf8.flags.writeable = False  # As the texts' bytes are, so that one compiled kernel serves.
    merged, firsts = intern(utf8, starts, ends)
    new_ids = np.split(merged, np.cumsum([chunk.forms.size for chunk in chunks])[:-1])
    tokens = Tokens(
        np.concatenate(each(lambda at: new_ids[at].take(chunks[at].ids), range(len(chunks)))),
        np.concatenate([chunk.joints for chunk in chunks]),
        offsets_of(np.concatenate([chunk.counts for chunk in chunks])),
    )
    return tokens, cut_out(utf8, starts[firsts], ends[firsts]).series()


def _missing(text: object) -> bytes:
    if text is None or str(text) in ("nan", "<NA>"):
        return b""
    raise TextscapeError(f"Expected each text to be a string, but found {text!r:.60}.")
