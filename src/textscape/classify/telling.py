"""The few words of each document that speak most for its class."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from textscape.classify.features import Corpus
from textscape.numerics.arrays import Ids, Offsets, offsets_of
from textscape.numerics.kernel import kernel


def telling_words(corpus: Corpus, gains: csr_matrix, count: int) -> list[list[tuple[str, float]]]:
    """Each document's stems of highest positive gain, as it first spells them, with their gains."""
    gains.data = gains.data.round(4).clip(min=0)
    gains.eliminate_zeros()
    tokens, count = corpus.tokens, min(count, gains.shape[1])
    offsets = offsets_of(np.minimum(np.diff(gains.indptr), count))
    forms, best = np.zeros(offsets[-1], np.int32), np.zeros(offsets[-1])
    by_stem = gains.indptr.astype(np.int64), gains.indices.astype(np.int32), gains.data
    # A last place takes the forms that have no stem.
    stems, scratch = corpus.stems[0], np.zeros(gains.shape[1] + 1)
    _pick(tokens.ids, tokens.offsets, stems, *by_stem, scratch, offsets, forms, best)
    words = list(zip(corpus.vocabulary["form"].gather(forms).to_list(), best.tolist(), strict=True))
    return [words[start:stop] for start, stop in pairwise(offsets.tolist())]


@kernel
def _pick(
    ids: Ids, bounds: Offsets, form_stems: Ids, rows: Offsets, stems: Ids,
    gains: NDArray[np.float64], scratch: NDArray[np.float64],
    offsets: Offsets, forms: Ids, best: NDArray[np.float64],
) -> None:  # fmt: skip
    """Of equal gains, the earlier word wins."""
    for row in range(len(bounds) - 1):
        for entry in range(rows[row], rows[row + 1]):
            scratch[stems[entry]] = gains[entry]
        first, stop = offsets[row], offsets[row + 1]
        for token in range(bounds[row], bounds[row + 1]):
            stem = form_stems[ids[token]]
            gain, place = scratch[stem], stop
            scratch[stem] = 0
            while place > first and best[place - 1] < gain:
                place -= 1
                if place + 1 < stop:
                    forms[place + 1], best[place + 1] = forms[place], best[place]
                forms[place], best[place] = ids[token], gain
        for entry in range(rows[row], rows[row + 1]):
            scratch[stems[entry]] = 0
