"""The tokeniser: texts in, an id for each token out.

Only the distinct spellings are folded and stemmed afterwards, which is far less work than doing it
to every token, and keeps each word's natural spelling for cluster names.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bytes, Ids, Offsets, offsets_of, ranges
from textscape.numerics.parallel import each
from textscape.text.intern import intern
from textscape.text.scan import scan

# Small enough for a chunk's bytes and hash table to stay in a core's cache.
_CHUNK_BYTES = 1 << 20


class Tokens(NamedTuple):
    """Text t's tokens, in order, are `ids[offsets[t]:offsets[t + 1]]`."""

    ids: Ids
    # How each token follows the one before: see `scan`.
    joints: Bytes
    offsets: Offsets

    def take(self, texts: Offsets, longest: int) -> "Tokens":
        """The tokens of the given texts, each cut to a length."""
        lengths = np.minimum(np.diff(self.offsets)[texts], longest)
        kept = ranges(self.offsets[texts], lengths)
        return Tokens(self.ids[kept], self.joints[kept], offsets_of(lengths))


def tokenize(texts: pl.Series) -> tuple[Tokens, list[str]]:
    """The tokens of the texts, on all cores, and the form (the spelling as typed) of each id."""
    texts = texts.fill_null("")
    offsets = offsets_of(texts.str.len_bytes().to_numpy())
    utf8 = np.frombuffer(texts.str.join("").cast(pl.Binary).item(), np.uint8)

    def read(bounds: tuple[int, int]) -> _Chunk:
        spans = scan(utf8, offsets[bounds[0] : bounds[1] + 1])
        ids, firsts = intern(utf8, spans.starts, spans.ends)
        return _Chunk(
            ids, spans.joints.copy(), spans.counts, spans.starts[firsts], spans.ends[firsts]
        )

    cuts = np.searchsorted(offsets, np.arange(_CHUNK_BYTES, offsets[-1], _CHUNK_BYTES))
    chunks = each(read, pairwise([0, *sorted({*cuts.tolist(), len(texts)})]))

    starts = np.concatenate([chunk.starts for chunk in chunks])
    ends = np.concatenate([chunk.ends for chunk in chunks])
    merged, firsts = intern(utf8, starts, ends)
    new_ids = np.split(merged, np.cumsum([len(chunk.starts) for chunk in chunks])[:-1])
    tokens = Tokens(
        np.concatenate([new.take(chunk.ids) for new, chunk in zip(new_ids, chunks, strict=True)]),
        np.concatenate([chunk.joints for chunk in chunks]),
        offsets_of(np.concatenate([chunk.counts for chunk in chunks])),
    )
    return tokens, _strings(utf8, starts[firsts], ends[firsts])


def texts_of(texts: Iterable[str | None]) -> pl.Series:
    """Strings from any container, as a series. None and NaN are empty texts."""
    if isinstance(texts, pl.Series):
        return texts.cast(pl.String)
    if isinstance(texts, str) or hasattr(texts, "columns"):
        raise TextscapeError(f"Expected a list or column of texts, not one {type(texts).__name__}.")
    # Half of a surrogate pair has no UTF-8, and becomes a question mark.
    encoded = [_encoded(text) for text in texts]
    return pl.Series(encoded, dtype=pl.Binary).cast(pl.String)


def locate(text: str) -> list[tuple[str, int, int]]:
    """One text's tokens: each one's form, and its start and end in code points."""
    encoded = text.encode(errors="replace")
    utf8 = np.frombuffer(encoded, np.uint8)
    spans = scan(utf8, np.array([0, len(utf8)], np.int64))
    starts, ends = spans.starts, spans.ends
    if len(utf8) != len(text):
        characters_before = offsets_of((utf8 & 0xC0) != 0x80)
        starts, ends = characters_before[starts], characters_before[ends]
    return [(text[a:b], a, b) for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]


class _Chunk(NamedTuple):
    ids: Ids
    joints: Bytes
    counts: Offsets
    # The first span of each of the chunk's own ids.
    starts: Offsets
    ends: Offsets


def _encoded(text: object) -> bytes:
    if isinstance(text, str):
        return text.encode(errors="replace")
    if text is None or str(text) in ("nan", "<NA>"):
        return b""
    raise TextscapeError(f"Expected each text to be a string, but found {text!r:.60}.")


def _strings(utf8: Bytes, starts: Offsets, ends: Offsets) -> list[str]:
    """Decoded in one call, as lines."""
    sizes = ends - starts + 1
    lines = utf8.take(ranges(starts, sizes), mode="clip")
    lines[np.cumsum(sizes) - 1] = ord("\n")
    return lines.tobytes().decode().split("\n")[:-1]
