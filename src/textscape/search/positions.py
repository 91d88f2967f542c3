"""The signals that come from reading where a query's words stand in each document."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textscape.numerics.arrays import Bytes, Floats, Ids, Offsets
from textscape.numerics.kernel import kernel
from textscape.search.keyword import Searcher, rarity
from textscape.search.query import Pattern, Phrase

SIGNALS = ("frequency", "location", "distance", "title", "exact")
# A word that first stands so many tokens in counts half of one that opens the document.
_EARLY = 20.0
# If more documents than this hold all of a query's words, holding them is nothing rare.
RARE = 20
# A query of more words than this describes a subject, and does not look up a name or a code.
_LOOK_UP = 3
# Being near a word counts in full from this rarity on, which is about 1 document in 50.
_FULL_RARITY = 4.0


def read_signals(
    searcher: Searcher, clauses: Sequence[Phrase | Pattern], rows: Offsets
) -> dict[str, Floats]:
    """Each signal's value for each of the rows, which must rise. Rarer words count for more."""
    wanted: dict[str | Pattern, str] = {}
    for clause in clauses:
        if isinstance(clause, Pattern):
            wanted[clause] = ""
        else:
            wanted |= dict(zip(clause.terms, clause.words, strict=True))
    held = np.zeros(len(wanted))
    homes = np.split(rows, np.searchsorted(rows, searcher.starts[1:-1]))
    slots = [_slots(searcher, at, wanted, held, len(own) > 0) for at, own in enumerate(homes)]
    weights = np.array([rarity(searcher.size, count) for count in held])

    parts = []
    for segment, (index, own) in enumerate(zip(searcher.indexes, homes, strict=True)):
        values = np.zeros((len(own), 6), np.float32)
        if len(own):
            forms, _, offsets = index.tokens
            texts = (forms, offsets, index.title_lengths, own - searcher.starts[segment])
            _read(*texts, *slots[segment], weights, searcher.saturation[own], values)
        parts.append(values)
    *signals, as_terms, as_typed = np.concatenate(parts).T
    exact = np.zeros(len(rows), np.float32)
    for holds, value in ((as_terms == len(wanted), 0.75), (as_typed == len(wanted), 1)):
        if len(wanted) <= _LOOK_UP and holds.sum() <= RARE:
            exact[holds] = value
    return dict(zip(SIGNALS, [*signals, exact], strict=True))


def _slots(
    searcher: Searcher, segment: int, wanted: dict[str | Pattern, str],
    held: NDArray[np.float64], needed: bool,
) -> tuple[Ids, Bytes]:  # fmt: skip
    """By form, which wanted word it is or -1, and whether it is spelled as typed.

    Also adds to how many documents hold each word.
    """
    index = searcher.indexes[segment]
    slots = np.full(index.forms.size * needed, -1, np.int32)
    typed = np.zeros(len(slots), np.uint8)
    for slot, (word, spelling) in enumerate(wanted.items()):
        if isinstance(word, Pattern):
            forms = np.flatnonzero(searcher.fitting(segment, word))
            terms = np.flatnonzero(np.bincount(index.form_terms[forms]))
            spelled = np.ones(len(forms), np.bool_)
        elif (term := index.terms.find(word)) >= 0:
            forms, terms = np.flatnonzero(index.form_terms[: len(slots)] == term), np.array([term])
            spelled = np.array([index.words.at(form) == spelling for form in forms.tolist()])
        else:
            continue
        offsets = index.postings.offsets
        held[slot] += min(index.size, (offsets[terms + 1] - offsets[terms]).sum())
        if needed:
            slots[forms], typed[forms] = slot, spelled
    return slots, typed


@kernel
def _read(
    forms: Ids, offsets: Offsets, title_lengths: Ids, documents: Offsets, slots: Ids, typed: Bytes,
    weights: NDArray[np.float64], saturation: NDArray[np.float64], values: Floats,
) -> None:  # fmt: skip
    """Distance is the accumulator of Büttcher, Clarke and Lushman (2006): 1 / gap squared."""
    words = len(weights)
    firsts, nearness, spelled = np.empty(words), np.empty(words), np.empty(words, np.uint8)
    for place in range(len(documents)):
        document, out = documents[place], values[place]
        firsts.fill(-1)
        nearness.fill(0)
        spelled.fill(0)
        before, before_at = -1, 0
        for at in range(offsets[document + 1] - offsets[document]):
            form = forms[offsets[document] + at]
            word = slots[form]
            if word < 0:
                continue
            out[0] += 1
            spelled[word] |= typed[form]
            if firsts[word] < 0:
                firsts[word] = at
            if before >= 0 and before != word:
                closeness = 1 / (at - before_at) ** 2
                nearness[word] += closeness * min(1.0, weights[before] / _FULL_RARITY)
                nearness[before] += closeness * min(1.0, weights[word] / _FULL_RARITY)
            before, before_at = word, at
        for word in range(words):
            if firsts[word] >= 0:
                out[1] += weights[word] / (1 + firsts[word] / _EARLY)
                out[2] += weights[word] * nearness[word] / (nearness[word] + saturation[place])
                out[3] += weights[word] * (firsts[word] < title_lengths[document])
                out[4] += 1
                out[5] += spelled[word]
