"""Forecasts of coming matches, and the expected goals that each model gives any match."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from textscape.companions.scorerank.matches import Floats, Mask, Matches
from textscape.companions.scorerank.options import Votes
from textscape.companions.scorerank.scorelines import chances, expected_goals, grids
from textscape.companions.scorerank.standings import table_gaps
from textscape.companions.scorerank.strengths import TUNED, USUAL_TOTAL, strengths
from textscape.companions.scorerank.votes import Ballot
from textscape.errors import TextscapeError

_PRIOR = 200  # matches' worth of belief in the usual home advantage, total and slope
_MEMORY = 4 * 365  # days


@dataclass(frozen=True)
class Forecast:
    date: date
    home: str
    away: str
    p_home: float
    p_draw: float
    p_away: float
    home_goals: float  # expected
    away_goals: float
    scorelines: list[list[float]]  # by home goals, then away goals


def forecast_match(matches: Matches, home: str, away: str, day: int | None) -> Forecast:
    teams = matches.team(home), matches.team(away)
    if teams[0] == teams[1]:
        raise TextscapeError(f"{matches.team_names[teams[0]]} is both teams. Name two teams.")
    listed = matches[_coming(matches) & (matches.teams == teams).all(axis=1)]
    if day:
        listed = matches[(matches.days == day) & (matches.teams == teams).all(axis=1)]
    if len(listed):
        day, league = int(listed.days[0]), int(listed.leagues[0])
    else:
        day = day or int(matches.days[matches.played].max(initial=0)) + 1
        own = (matches.teams == teams[0]).any(axis=1)
        earlier = matches.leagues[own & (matches.days < day)]
        league = int(earlier[-1] if len(earlier) else matches.leagues[own][0])
    longer = matches.with_fixture(day, league, *teams)
    return _forecasts(longer, np.arange(len(longer)) == len(longer) - 1)[0]


def forecast_fixtures(matches: Matches) -> list[Forecast]:
    if not (coming := _coming(matches)).any():
        raise TextscapeError(
            "These files list no coming match. Give --home and --away, or add rows with no score."
        )
    return _forecasts(matches, coming)


def rates_from_votes(matches: Matches, votes: Votes, wanted: Mask) -> Floats:
    """Expected goals for the leagues of the wanted matches. NaN where a team is not yet rated."""
    rates, ballot = np.full((len(matches), 2), np.nan), Ballot(matches, votes, rolling=True)
    for league in np.unique(matches.leagues[wanted]):
        rows = matches.leagues == league
        rates[rows] = _rates(matches[rows], ballot.gaps(league))
    return rates


def rates_from_table(matches: Matches, wanted: Mask) -> Floats:
    rates = np.full((len(matches), 2), np.nan)
    for league in np.unique(matches.leagues[wanted]):
        part = matches[rows := matches.leagues == league]
        rates[rows] = _rates(part, table_gaps(part))
    return rates


def _rates(matches: Matches, gaps: Floats) -> Floats:
    """Turns gaps between ratings of spread 1 into goals, by a line fitted on earlier days."""
    known = np.where(matches.played & ~np.isnan(gaps), 1, np.nan)

    def mean(values: Floats, usual: float) -> Floats:
        sums = matches.sum_before(known * values, _MEMORY) + _PRIOR * usual
        return sums / (matches.sum_before(known, _MEMORY) + _PRIOR)

    margins = matches.goals @ [1, -1]
    gap, margin = mean(gaps, 0), mean(margins, TUNED.margin.base)
    slope = (mean(gaps * margins, 0.7) - gap * margin) / (mean(gaps**2, 2) - gap**2)
    total = mean(matches.goals.sum(axis=1), USUAL_TOTAL)
    return expected_goals(margin + slope * (gaps - gap), total)


def _coming(matches: Matches) -> Mask:
    """Unplayed, and not an old postponement: no earlier than their league's last result."""
    last = np.zeros(len(matches.league_names), np.int64)
    np.maximum.at(last, matches.leagues[matches.played], matches.days[matches.played])
    return ~matches.played & (matches.days >= last[matches.leagues])


def _forecasts(matches: Matches, wanted: Mask) -> list[Forecast]:
    if not matches.played.any():
        raise TextscapeError("No earlier match has a score. Give files with results as well.")
    rates, part = strengths(matches).rates[wanted], matches[wanted]
    names, found = matches.team_names, []
    for row, (results, grid) in enumerate(zip(chances(rates), grids(rates), strict=True)):
        day, (home, away) = date.fromordinal(part.days[row]), part.teams[row]
        numbers = [*results.tolist(), *rates[row].tolist(), grid.tolist()]
        found.append(Forecast(day, names[home], names[away], *numbers))
    return found
