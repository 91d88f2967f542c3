"""The default model: each team's attack and defence, followed from match to match.

Their sum sets a match's margin and their difference its total. Those two are nearly independent,
so each has a filter of its own.
"""

import re
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from textscape.companions.scorerank.kalman import Dynamics, follow
from textscape.companions.scorerank.matches import Floats, Ints, Matches
from textscape.companions.scorerank.scorelines import expected_goals
from textscape.errors import TextscapeError

USUAL_TOTAL = 2.6
_MOST_TEAMS = 1000  # linked by matches; the filter's memory is the square of this


class Constants(NamedTuple):
    margin: Dynamics
    total: Dynamics
    # Weights in a team's chances, where a shot on target has 1.
    shots: float
    corners: float
    # The margin that a sending-off is taken to have cost, in goals and in chances.
    red_goals: float
    red_chances: float


# From `python -m benchmarks scorerank_tuning`, which reads no match after June 2013.
TUNED = Constants(
    margin=Dynamics(
        sign=-1, base=0.35, base_spread=0.06, base_drift=0.04, tier=0.8, level_spread=0.2,
        newcomer=-0.22, spread=1.01, drift=0.27, kept=0.99, kept_moving=0.72, summer=0.1,
        summer_moving=0.32, style_spread=0.1, style_kept=0.85, loading=0.61, goal_noise=1.6,
        chance_noise=0.98, correlation=0.25,
    ),
    total=Dynamics(
        sign=1, base=2.55, base_spread=0.25, base_drift=0.07, tier=0.0, level_spread=0.0,
        newcomer=0.0, spread=0.15, drift=0.08, kept=0.8, kept_moving=0.6, summer=0.07,
        summer_moving=0.12, style_spread=0.12, style_kept=0.85, loading=0.7, goal_noise=1.62,
        chance_noise=0.65, correlation=0.3,
    ),
    shots=0.65, corners=0.55, red_goals=0.21, red_chances=0.2,
)  # fmt: skip


class Strengths(NamedTuple):
    """By match and side."""

    rates: Floats  # expected goals, from earlier days alone
    # At the end of the day, in goals a match: more scored, and fewer conceded.
    attack: Floats
    defence: Floats


def strengths(matches: Matches, constants: Constants = TUNED) -> Strengths:
    found = Strengths(*np.empty((3, len(matches), 2)))
    tiers = np.array([_tier(name) for name in matches.league_names], np.float64)
    pools = _pools(matches)
    with threadpool_limits(1):  # The matrices are small, and threads only wait for each other.
        for pool in np.unique(pools):
            followed = _strengths(matches[pools == pool], tiers, constants)
            for whole, part in zip(found, followed, strict=True):
                whole[pools == pool] = part
    return found


def _pools(matches: Matches) -> Ints:
    """A number for each match, shared by the leagues that have a team in common."""
    members = np.zeros((len(matches.team_names), len(matches.league_names)), np.bool_)
    members[matches.teams, matches.leagues[:, None]] = True
    pools = np.arange(len(matches.league_names))
    for leagues in members[members.sum(axis=1) > 1]:
        pools[np.isin(pools, pools[leagues])] = pools[leagues].min()
    return pools[matches.leagues]


def _strengths(matches: Matches, tiers: Floats, constants: Constants) -> Strengths:
    if (teams := len(np.unique(matches.teams))) > _MOST_TEAMS:
        raise TextscapeError(
            f"These matches link {teams:,} teams, and the model follows at most {_MOST_TEAMS:,} "
            "that are linked. Give fewer leagues or seasons."
        )
    seen = np.stack([matches.goals, _chances(matches, constants)], axis=1)
    sent_off = np.nan_to_num(matches.red_cards @ [1, -1]).clip(-2, 2)
    excused = np.outer(sent_off, [constants.red_goals, constants.red_chances])
    margin = follow(matches, seen @ [1, -1] + excused, tiers, constants.margin)
    # Uneven matches have more goals, whoever plays them.
    uneven = np.hypot(USUAL_TOTAL, margin.expected) - USUAL_TOTAL
    total = follow(matches, seen.sum(axis=2) - uneven[:, None], tiers, constants.total)
    return Strengths(
        expected_goals(margin.expected, total.expected),
        (margin.after + total.after) / 2,
        (margin.after - total.after) / 2,
    )


def _chances(matches: Matches, constants: Constants) -> Floats:
    """Shots and corners as the goals that they would usually bring. NaN without shots."""
    kinds = np.stack(
        [
            as_goals(matches, matches.on_target, 0.3),
            as_goals(matches, matches.shots, 0.11),
            as_goals(matches, matches.corners, 0.25),
        ]
    )
    known = ~np.isnan(kinds)
    weights = known * np.array([1, constants.shots, constants.corners])[:, None, None]
    shot = known[:2].any(axis=0)
    return np.nansum(weights * kinds, axis=0) / np.where(shot, weights.sum(axis=0), np.nan)


def as_goals(matches: Matches, counts: Floats, usual: float) -> Floats:
    """Counts times their league's recent goals for each, since ways of counting them change."""
    goals = np.empty_like(counts)
    for league in np.unique(matches.leagues):
        rows = matches.leagues == league
        part, made = matches[rows], counts[rows].sum(axis=1)
        # Where both are zero, the feed was down.
        known = np.where((made > 0) & part.played, 1, np.nan)
        scored = part.sum_before(known * part.goals.sum(axis=1), 120)
        rate = (scored + 20) / (part.sum_before(known * made, 120) + 20 / usual)
        goals[rows] = counts[rows] * (known * rate)[:, None]
    return goals


def _tier(league: str) -> int:
    """A first guess from a code such as D2, which promotions then correct."""
    if british := re.fullmatch(r"(?:E|SC)([0-3])|EC", league):
        return int(british[1] or 4)
    other = re.fullmatch(r"\D+([1-5])", league)
    return int(other[1]) - 1 if other else 0
