"""The league table, with each team's ratings beside its points."""

from datetime import date

import numpy as np
import polars as pl

from textscape.companions.scorerank.matches import Floats, Ints, Matches
from textscape.companions.scorerank.strengths import Strengths
from textscape.companions.scorerank.votes import Ballot
from textscape.errors import TextscapeError

_USUAL_POINTS, _POINTS_SPREAD = 1.37, 0.4  # a match


def results_to(matches: Matches, to: int | None) -> Matches:
    results = matches[matches.played & (matches.days <= (to or matches.days[-1]))]
    if not len(results):
        when = f" on or before {date.fromordinal(to)}" if to else ""
        raise TextscapeError(f"No match has a score{when}. Give files with earlier results.")
    return results


def latest_season(results: Matches, league: int) -> Ints:
    rows = np.flatnonzero(results.leagues == league)
    if not len(rows):
        name = results.league_names[league]
        raise TextscapeError(f'The league "{name}" has no result by then. Give earlier results.')
    return rows[results.seasons[rows] == results.seasons[rows[-1]]]


def standings(ballot: Ballot, strengths: Strengths, league: int) -> pl.DataFrame:
    """A row for each team of the league's latest season, the best rated first."""
    results, votes = ballot.matches, ballot.votes
    rows = latest_season(results, league)
    season, ranking = results[rows], ballot.rank(league, results.days[-1] + 1)
    teams = np.unique(season.teams)
    ratings = ranking.among(teams)
    columns = {"rating": ratings.mean(axis=(1, 2))}
    if votes.home_away:
        columns |= dict(zip(("home", "away"), ratings.mean(axis=2).T, strict=True))
    if votes.attack_defence:
        columns |= dict(zip(("attack", "defence"), ratings.mean(axis=1).T, strict=True))

    def total(values: Floats) -> Ints:
        sums = np.bincount(season.teams.ravel(), values.ravel(), len(results.team_names))
        return sums[teams].astype(np.int64)

    points, scored = total(_points(season)), total(season.goals)
    conceded = total(season.goals[:, ::-1])
    last = np.zeros(len(results.team_names), np.int64)
    np.maximum.at(last, results.teams.ravel(), np.arange(2 * len(results)))
    strength = (strengths.attack + strengths.defence).ravel()[last[teams]]
    frame = pl.DataFrame(
        {
            "league": results.league_names[league],
            "team": [results.team_names[team] for team in teams],
            **columns,
            "strength": strength - strength.mean(),
            "position": np.argsort(np.lexsort((-scored, conceded - scored, -points))) + 1,
            "played": total(np.ones_like(season.goals)),
            "goals_for": scored,
            "goals_against": conceded,
            "points": points,
        }
    )
    ranked = frame.fill_nan(None).sort(-pl.col("rating").round(9), "position", nulls_last=True)
    return ranked.insert_column(1, pl.Series("rank", range(1, len(teams) + 1)))


def table_gaps(matches: Matches) -> Floats:
    """For one league's matches: the home team's lead in points a match, on earlier days.

    It starts from the last season's table, which gives way as the new one fills.
    """
    points, played = np.zeros((2, len(matches.team_names)))
    earlier = np.full(len(points), _USUAL_POINTS)
    gaps, won, season = np.empty(len(matches)), _points(matches), 0
    for rows in matches.by_day():
        form = (points + 5 * earlier) / (played + 5)
        gaps[rows] = form[matches.teams[rows]] @ [1, -1] / _POINTS_SPREAD
        for row in np.flatnonzero(matches.played[rows]) + rows.start:
            if matches.seasons[row] > season:
                earlier, season = np.where(played > 0, form, _USUAL_POINTS), matches.seasons[row]
                points[:], played[:] = 0, 0
            points[matches.teams[row]] += won[row]
            played[matches.teams[row]] += 1
    return gaps


def _points(matches: Matches) -> Floats:
    other = matches.goals[:, ::-1]
    return 3.0 * (matches.goals > other) + (matches.goals == other)
