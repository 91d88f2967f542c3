"""The reduce of stage three: choosing a set of lines for each rhyme of the form."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from textscape.companions.verse.poems.forms import Form, Need
from textscape.companions.verse.poems.picking import Pick

_BEAM, _CHOICES = 60, 12
# Couplets may come back to a rhyme, at this cost. A limerick or a sonnet may not.
_REPEAT = 1.0


class Draft(NamedTuple):
    worth: float
    # The number of the line at each place that is filled.
    lines: dict[int, int]
    words: frozenset[str]
    rhymes: frozenset[str]


def arrange(form: Form, needs: Sequence[Need], picks: Mapping[Need, list[Pick]]) -> Draft:
    """The best poem that a beam search finds. A rhyme that nothing can fill is left out."""
    ranked = {need: sorted(sets, key=lambda s: (-s.worth, s.lines)) for need, sets in picks.items()}
    beam = [Draft(0, {}, frozenset(), frozenset())]
    for rhyme, need in enumerate(needs):
        places = form.places(rhyme)
        longer: dict[frozenset[int], Draft] = {}
        for draft in beam:
            options = (_extended(draft, each, places, need) for each in ranked[need])
            for option in islice(filter(None, options), _CHOICES):
                longer.setdefault(frozenset(option.lines.values()), option)
        # In order of time, a draft that uses early lines leaves more for the rest.
        drafts = sorted(longer.values(), key=lambda draft: -draft.worth)
        roomy = sorted(drafts[_BEAM:], key=lambda d: max(d.lines.values())) if need.times else []
        beam = drafts[:_BEAM] + roomy[: _BEAM // 3] or beam
    return beam[0]


def _extended(draft: Draft, pick: Pick, places: list[int], need: Need) -> Draft | None:
    repeats = not draft.rhymes.isdisjoint(pick.rhymes)
    if not draft.words.isdisjoint(pick.words) or (repeats and need.metre):
        return None
    lines = draft.lines | dict(zip(places, pick.lines, strict=True))
    if need.times and any(lines[a] > lines[b] for a, b in pairwise(sorted(lines))):
        return None
    worth = draft.worth + pick.worth - _REPEAT * repeats
    return Draft(worth, lines, draft.words | pick.words, draft.rhymes | pick.rhymes)
