"""From tokens to the term matrix."""

import numpy as np

from textscape.numerics.arrays import Bytes, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks
from textscape.numerics.sparse import Sparse, stacked
from textscape.text.scan import MARKUP
from textscape.text.tokens import Tokens


def count_terms(tokens: Tokens, terms: Ids, width: int, *, markup: bool = True) -> Sparse:
    """How often each text holds each term. `terms` gives each form's column, or -1 to drop it."""
    skipped = -1 if markup else MARKUP

    def count(start: int, stop: int) -> Sparse:
        bounds = tokens.offsets[start : stop + 1]
        room = bounds[-1] - bounds[0]
        offsets = np.zeros(len(bounds), np.int64)
        columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
        places = np.full(width, -1, np.int64)
        _count(tokens.ids, tokens.joints, bounds, terms, skipped, places, offsets, columns, values)
        return Sparse(offsets, columns[: offsets[-1]], values[: offsets[-1]], width)

    texts = len(tokens.offsets) - 1
    return stacked(in_chunks(count, texts, max(texts // 16, 2048)) or [count(0, 0)])


@kernel
def _count(
    ids: Ids,
    joints: Bytes,
    bounds: Offsets,
    terms: Ids,
    skipped: int,
    places: Offsets,
    offsets: Offsets,
    columns: Ids,
    values: Floats,
) -> None:
    """`places` holds each term's latest entry, which is this text's if it is past its start."""
    entries = 0
    for text in range(len(bounds) - 1):
        first = entries
        for token in range(bounds[text], bounds[text + 1]):
            term = terms[ids[token]]
            if term < 0 or joints[token] == skipped:
                continue
            if places[term] >= first:
                values[places[term]] += 1
            else:
                places[term], columns[entries], values[entries] = entries, term, 1
                entries += 1
        offsets[text + 1] = entries
