"""ScoreRank: each goal is a vote from the team that conceded it to the team that scored."""

from typing import NamedTuple

import numpy as np

from textscape.companions.scorerank.matches import Floats, Ints, Matches
from textscape.companions.scorerank.options import PLAIN, Votes
from textscape.companions.scorerank.strengths import as_goals
from textscape.numerics.pagerank import pagerank

_FEWEST = 3  # matches that a team needs before it is forecast
_JOINED_SEASONS = 3  # Within one season, no team is promoted.
_HALF_LIVES = 6  # Older matches weigh under 2%.


class Ranking(NamedTuple):
    # By team, venue (home, away) and role (attack, defence). An axis that is not split has
    # length 1. They average 1, and are NaN for a team with no match.
    ratings: Floats
    rows: Ints  # the matches that voted
    changes: list[float]  # of the ranks, in each iteration

    def among(self, teams: Ints) -> Floats:
        """These teams' ratings, scaled to average 1."""
        ratings = self.ratings[teams]
        return ratings if np.isnan(ratings).all() else ratings / np.nanmean(ratings)


class Ballot:
    """The votes of all matches, from which any league can be ranked on any day.

    Unless `votes` says otherwise, the season so far votes, in which teams have played about as
    often as each other. A `rolling` ballot reaches into the last season for a season's worth.
    """

    def __init__(self, matches: Matches, votes: Votes = PLAIN, *, rolling: bool = False) -> None:
        self.matches, self.votes = matches, votes
        earned = matches.goals
        if votes.shots:
            shots = as_goals(matches, matches.on_target, 0.3)
            earned = np.where(np.isnan(shots), earned, earned + votes.shots * (shots - earned))
        # A defence earns most by a clean sheet.
        denied = 1 / (1 + earned[:, ::-1])
        if votes.match_votes:  # Laplace's rule: 0-0 gives a half, 4-0 gives 5/6 and 8-0 9/10.
            earned = (earned + 1) / (earned.sum(axis=1, keepdims=True) + 2)
        self._earned = np.stack([earned, denied][: 1 + votes.attack_defence], axis=2)
        self._leagues = {
            league: np.flatnonzero((matches.leagues == league) & matches.played)
            for league in np.unique(matches.leagues).tolist()
        }
        self._season_size = np.zeros(len(matches), np.int64)
        for rows in self._leagues.values():
            seasons = matches.seasons[rows]
            so_far = np.arange(len(rows)) - np.searchsorted(seasons, seasons) + 1
            self._season_size[rows] = so_far
            if rolling or votes.join_leagues:
                self._season_size[rows] = np.maximum.accumulate(so_far)

    def rank(self, league: int, before: int) -> Ranking:
        """From the matches of earlier days."""
        ranking = self._rank(self._window(league, before, self.votes.window))
        if self.votes.short_window:
            short = self._rank(self._window(league, before, self.votes.short_window))
            blend = (ranking.ratings + np.where(short.ratings > 0, short.ratings, 1)) / 2
            return ranking._replace(ratings=blend / np.nanmean(blend)) if short.changes else ranking
        return ranking

    def gaps(self, league: int) -> Floats:
        """For the league's matches: the home team's lead in rating, on earlier days."""
        part = self.matches[self.matches.leagues == league]
        gaps = np.empty(len(part))
        for rows in part.by_day():
            ratings, voted, _ = self.rank(league, part.days[rows.start])
            home, away = part.teams[rows].T
            counts = np.bincount(self.matches.teams[voted].ravel(), minlength=len(ratings))
            # In units of the ratings' spread, which each refinement changes.
            spread = np.nanstd(ratings) + 1e-6 if len(voted) else 1
            gap = (ratings[home, 0] - ratings[away, -1]).mean(axis=1) / spread
            gaps[rows] = np.where(np.minimum(counts[home], counts[away]) >= _FEWEST, gap, np.nan)
        return gaps

    def _window(self, league: int, before: int, size: int | None) -> Ints:
        days, windows = self.matches.days, {}
        for other in self._leagues if self.votes.join_leagues else [league]:
            rows = self._leagues.get(other, np.empty(0, np.int64))
            rows = rows[: np.searchsorted(rows, np.searchsorted(days, before))]
            if size or not len(rows):
                windows[other] = rows[-(size or 0) :]
            elif half_life := self.votes.half_life:
                windows[other] = rows[days[rows] >= days[rows[-1]] - _HALF_LIVES * half_life]
            else:
                seasons = _JOINED_SEASONS if self.votes.join_leagues else 1
                windows[other] = rows[-seasons * self._season_size[rows[-1]] :]
        if not self.votes.join_leagues or not len(windows.get(league, ())):
            return windows.get(league, np.empty(0, np.int64))
        # Only ties within the window count, since a later promotion is not yet known.
        teams = {other: set(self.matches.teams[r].ravel().tolist()) for other, r in windows.items()}
        tied = [league]
        for one in tied:
            tied += [other for other in teams if other not in tied and teams[other] & teams[one]]
        return np.concatenate([windows[other] for other in sorted(tied)])

    def _rank(self, rows: Ints) -> Ranking:
        venues, roles = 1 + self.votes.home_away, 1 + self.votes.attack_defence
        ratings = np.full((len(self.matches.team_names), venues, roles), np.nan)
        if not len(rows):
            return Ranking(ratings, rows, [])
        present, teams = np.unique(self.matches.teams[rows], return_inverse=True)
        sides = teams.reshape(-1, 2) * venues + [0, venues - 1]
        # By match, side and role. An attack's votes come from the other side's defence.
        targets = sides[:, :, None] * roles + np.arange(roles)
        sources, weights = targets[:, ::-1, ::-1], self._earned[rows]
        if self.votes.match_votes:  # What a team does not give away, it keeps.
            targets, sources = np.hstack([targets, sources]), np.hstack([sources, sources])
            weights = np.hstack([weights, 1 - weights])
        if self.votes.half_life:
            ages = self.matches.days[rows].max() - self.matches.days[rows]
            weights = weights * 0.5 ** (ages / self.votes.half_life)[:, None, None]
        nodes = len(present) * venues * roles
        ranks, changes = pagerank(
            nodes, sources.ravel(), targets.ravel(), weights.ravel(), damping=self.votes.damping
        )
        ratings[present] = nodes * ranks.reshape(-1, venues, roles)
        return Ranking(ratings, rows, changes)
