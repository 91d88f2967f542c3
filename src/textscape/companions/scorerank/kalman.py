"""A Kalman filter that follows one quantity for each team: its part in a margin, or in a total.

A match is measured twice, by its goals and by its chances. A team's chances differ from its goals
by a lasting style of its own, so a side that shoots from anywhere is not overrated for long.
"""

from typing import NamedTuple

import numpy as np

from textscape.companions.scorerank.matches import Floats, Matches

_BREAK = 45  # days without a match, after which a squad may have changed
_YEAR = 365


class Dynamics(NamedTuple):
    """Spreads are standard deviations, in goals a match."""

    sign: int  # of the away team's part
    base: float  # what a league adds: home advantage, or its usual total
    base_spread: float
    base_drift: float  # in a year
    tier: float  # how far a division lies below the one above
    level_spread: float  # of a league's average team
    newcomer: float  # where a team from outside the files starts, against its league
    spread: float  # of teams within a league
    drift: float  # in a year
    kept: float  # share of a team's distance from its league's average that lasts a break
    kept_moving: float  # the same, on promotion or relegation
    summer: float  # spread of the change over a break
    summer_moving: float
    style_spread: float
    style_kept: float
    loading: float  # how much of a team's quantity shows in its chances
    goal_noise: float
    chance_noise: float
    correlation: float  # of those two noises


class Track(NamedTuple):
    expected: Floats  # by match, from earlier days alone
    after: Floats  # by match and side: the team's quantity at the end of that day


def follow(matches: Matches, seen: Floats, tiers: Floats, how: Dynamics) -> Track:
    """`seen` holds each match's goals and chances, or NaN. `tiers` is by league, from 0."""
    team_ids, teams = np.unique(matches.teams, return_inverse=True)
    league_ids, leagues = np.unique(matches.leagues, return_inverse=True)
    teams, count = teams.reshape(-1, 2), len(team_ids)
    # The state: each team's quantity, each team's style, and four numbers for each league.
    level, entry, base, chance_base = (2 * count + 4 * leagues + part for part in range(4))
    size = 2 * count + 4 * len(league_ids)
    mean, covariance, drift = np.zeros(size), np.zeros((size, size)), np.zeros(size)
    mean[level], mean[entry] = -how.tier * tiers[matches.leagues], how.newcomer
    mean[base] = mean[chance_base] = how.base
    covariance[level, level], covariance[entry, entry] = how.level_spread**2, how.newcomer**2 / 4
    covariance[base, base] = covariance[chance_base, chance_base] = how.base_spread**2
    drift[:count] = how.drift**2 / _YEAR
    base_drift = how.base_drift**2 / _YEAR

    kept, entering, shaken = _changes(matches, teams, leagues, how)
    # A team's quantity on the day of a match, as weights on three numbers of the state.
    parts = np.stack(np.broadcast_arrays(teams, level[:, None], entry[:, None]), axis=2)
    weights = np.stack([kept, 1 - kept, (1 - kept) * entering], axis=2)
    readings = _Readings(matches, seen, teams, teams + count, base, chance_base, how)

    before, after, bases = np.empty(teams.shape), np.empty(teams.shape), np.empty(len(matches))
    changing = (kept < 1) & matches.played[:, None]
    diagonal, last = np.einsum("ii->i", covariance), 0
    for rows in matches.by_day():
        before[rows] = (mean[parts[rows]] * weights[rows]).sum(axis=2)
        bases[rows] = mean[base[rows]]
        if matches.played[rows].any():
            today = matches.days[rows.start]
            diagonal += drift * (today - last if last else 0)
            last = today
            drift[base[rows]] = drift[chance_base[rows]] = base_drift
            for row, side in np.argwhere(changing[rows]) + np.array([rows.start, 0]):
                team, style = teams[row, side], teams[row, side] + count
                _mix(mean, covariance, team, parts[row, side], weights[row, side])
                diagonal[team] += shaken[row, side] ** 2
                share = how.style_kept if kept[row, side] else 0
                _mix(mean, covariance, style, np.array([style]), np.array([share]))
                diagonal[style] += (1 - share**2) * how.style_spread**2
            readings.update(mean, covariance, rows)
        after[rows] = mean[teams[rows]]
    return Track(bases + before[:, 0] + how.sign * before[:, 1], after)


def _changes(
    matches: Matches, teams: np.ndarray, leagues: np.ndarray, how: Dynamics
) -> tuple[Floats, Floats, Floats]:
    """By match and side: the share of its past that a team keeps, whether it comes from outside
    the files, and the spread of its change."""
    away, moved, late = [], [], []
    last: dict[int, tuple[int, int]] = {}
    opened: dict[int, int] = {}
    days, pairs, names = matches.days.tolist(), teams.tolist(), leagues.tolist()
    for rows in matches.by_day():
        day = days[rows.start]
        for pair, league in zip(pairs[rows], names[rows], strict=True):
            late.append(day - opened.get(league, day) > _YEAR / 2)
            for team in pair:
                then, old = last.get(team, (-np.inf, league))
                away.append(day - then)
                moved.append(old != league)
        for pair, league, played in zip(
            pairs[rows], names[rows], matches.played[rows].tolist(), strict=True
        ):
            if played:
                last[pair[0]] = last[pair[1]] = day, league
                opened.setdefault(league, day)
    gaps, moves = np.reshape(away, (-1, 2)), np.reshape(moved, (-1, 2))
    absent = gaps > _YEAR
    cases = [absent, gaps < _BREAK, moves]
    # Of a season spent outside the files, all that is known is that it ended in a return.
    faded = 0.3 ** (gaps / _YEAR)
    kept = np.select(cases, [faded, 1, how.kept_moving], how.kept)
    newcomers = absent & np.array(late)[:, None]
    unknown = np.where(newcomers, how.summer_moving, how.spread)
    return kept, newcomers * 1.0, np.select(cases, [unknown, 0, how.summer_moving], how.summer)


def _mix(mean: Floats, covariance: Floats, target: int, parts: np.ndarray, shares: Floats) -> None:
    """Replace one number of the state by a weighted sum of some."""
    mean[target] = shares @ mean[parts]
    covariance[target] = shares @ covariance[parts]
    covariance[:, target] = covariance[:, parts] @ shares


class _Readings:
    """Each match's two measurements, scaled to independent noise of spread 1 (Cholesky)."""

    def __init__(
        self,
        matches: Matches,
        seen: Floats,
        teams: np.ndarray,
        styles: np.ndarray,
        base: np.ndarray,
        chance_base: np.ndarray,
        how: Dynamics,
    ) -> None:
        self.parts = np.column_stack([teams, styles, base, chance_base])
        sign, load = how.sign, how.loading
        design = np.array([[1, sign, 0, 0, 1, 0], [load, sign * load, 1, sign, 0, 1]])
        spreads = np.array([how.goal_noise, how.chance_noise])
        noise = np.outer(spreads, spreads) * [[1, how.correlation], [how.correlation, 1]]
        scale = np.linalg.inv(np.linalg.cholesky(noise))
        known = ~np.isnan(seen) & matches.played[:, None]
        self.design = known[:, :, None] * (scale @ design)
        self.values = known * (np.nan_to_num(seen) @ scale.T)

    def update(self, mean: Floats, covariance: Floats, rows: slice) -> None:
        parts, design = self.parts[rows], self.design[rows]
        count = 2 * len(parts)
        shared = (design @ covariance[parts]).reshape(count, -1)
        spread = (design @ shared.T[parts]).reshape(count, count) + np.eye(count)
        surprise = self.values[rows] - (design @ mean[parts][:, :, None])[:, :, 0]
        scale = np.linalg.inv(np.linalg.cholesky(spread))
        gain = scale @ shared
        mean += (scale @ surprise.ravel()) @ gain
        covariance -= gain.T @ gain
