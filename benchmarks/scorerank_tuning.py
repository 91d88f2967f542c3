"""Fits ScoreRank's forecasting constants, on the seasons before those that are tested.

Three seasons of results are too noisy to settle them, so the target is mostly the bookmaker's
chances for those same matches. Each constant is also held near a round first guess. The same
constants must serve two divisions, one division, and files with no shots.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

from benchmarks.measuring import Row
from textscape.companions.scorerank.matches import Floats, day_of
from textscape.companions.scorerank.reading import read_matches
from textscape.companions.scorerank.scorelines import chances
from textscape.companions.scorerank.strengths import TUNED, Constants, strengths

_MARGIN = {
    "tier": 0.8, "newcomer": -0.3, "spread": 0.45, "drift": 0.2, "kept": 0.92, "kept_moving": 0.75,
    "summer": 0.12, "summer_moving": 0.2, "style_spread": 0.18, "loading": 0.8,
    "chance_noise": 0.85, "correlation": 0.3,
}  # fmt: skip
_GUESSES = _MARGIN | {"shots": 0.6, "corners": 0.2, "red_goals": 0.5, "red_chances": 0.4}
_RESULTS = 0.25  # their share of the target
_HOLD = 0.3


def measure(data: Path) -> Iterator[Row]:
    files = sorted((data / "football").glob("E[01]_201[012]-*.csv"))
    both = read_matches(files)
    top = both[both.leagues == both.league("E0")]
    no_shots = replace(top, on_target=top.shots * np.nan, shots=top.shots * np.nan)

    def errors(logs: Floats) -> Floats:
        parts = [_HOLD * logs]
        for matches, weight in ((both, 1), (top, 0.7), (no_shots, 0.4)):
            book = 1 / matches.odds
            # A bookmaker's margin falls about evenly on the three results.
            book -= (book.sum(axis=1, keepdims=True) - 1) / 3
            results = np.sign(matches.goals @ [1, -1])[:, None] == [1, 0, -1]
            target = _RESULTS * results + (1 - _RESULTS) * book
            error = chances(strengths(matches, _constants(logs)).rates) - target
            parts.append(weight * error[matches.days >= day_of("2011-01-01"), ::2].ravel())
        return np.nan_to_num(np.concatenate(parts))

    highest = [-np.log(guess) - 0.005 if "kept" in name else 3 for name, guess in _GUESSES.items()]
    start = np.zeros(len(_GUESSES))
    fitted = least_squares(errors, start, bounds=(-3, highest), max_nfev=4).x
    for (name, guess), log in zip(_GUESSES.items(), fitted, strict=True):
        yield {"Constant": name, "First guess": guess, "Fitted": f"{guess * np.exp(log):.3f}"}


def _constants(logs: Floats) -> Constants:
    values = dict(zip(_GUESSES, np.exp(logs) * list(_GUESSES.values()), strict=True))
    margin = TUNED.margin._replace(**{name: values.pop(name) for name in _MARGIN})
    return TUNED._replace(margin=margin, **values)
