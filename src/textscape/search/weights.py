"""The modes of search, the signals that rank its hits, and the weight of each."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from textscape.errors import TextscapeError
from textscape.results import Mode

SIGNALS = (
    "bm25", "frequency", "location", "distance", "title", "exact",
    "meaning", "neighbours", "pagerank", "inbound", "anchor",
)  # fmt: skip
LINK_SIGNALS = ("pagerank", "inbound", "anchor")

_LINKS = {"pagerank": 0.1, "inbound": 0.05, "anchor": 0.4}
_WORDS = {"bm25": 1, "location": 0.3, "distance": 0.1, "title": 0.1, "exact": 2}
_DEFAULTS: dict[str, dict[str, float]] = {
    "keyword": {"bm25": 1, **_LINKS},
    "meaning": {"meaning": 1},
    "hybrid": {**_WORDS, "meaning": 0.7, "neighbours": 0.3, **_LINKS},
}
# An encoder knows far more of meaning than vectors learned from the collection alone.
_WITH_ENCODER = {"meaning": 2.0, "neighbours": 0.5, "exact": 4.0}
_PRESETS = {"classic": {"frequency": 1.0, "location": 1.0, "distance": 1.0}}

Weights = str | Mapping[str, float]


@lru_cache
def weights_of(mode: Mode, given: str, encoder: bool, links: bool) -> dict[str, float]:
    """The signals that count, with their weights: the mode's own, changed by those given.

    They are given as `name=weight` or a preset, with commas between. A preset replaces all.
    """
    if mode not in get_args(Mode):
        raise TextscapeError(f'Unknown mode "{mode}". Choose from {", ".join(get_args(Mode))}.')
    weights = _DEFAULTS[mode] | (_WITH_ENCODER if encoder and mode == "hybrid" else {})
    for part in filter(None, map(str.strip, given.lower().split(","))):
        if part in _PRESETS:
            weights = dict(_PRESETS[part])
        else:
            name, _, value = map(str.strip, part.partition("="))
            weights[name] = _checked(name, value)
    counted = [name for name in SIGNALS if links or name not in LINK_SIGNALS]
    return {name: weights[name] for name in counted if weights.get(name)}


def _checked(name: str, value: str) -> float:
    if name not in SIGNALS:
        raise TextscapeError(
            f'Unknown signal "{name}". Choose from {", ".join(SIGNALS)}, as in '
            "--weights title=2,pagerank=0, or give --weights classic."
        )
    try:
        weight = float(value)
    except ValueError:
        weight = math.nan
    if not 0 <= weight <= 1000:
        raise TextscapeError(f'The weight of {name} must be from 0 to 1000, not "{value}".')
    return weight
