"""Matches as arrays in order of day, and what can be counted from earlier days alone."""

import difflib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from textscape.errors import TextscapeError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_MARKS = str.maketrans("’.\0", "'  ")
_SHORTEST_SUMMER = 28  # days
_SHORTEST_SEASON = 240  # days; a winter break comes sooner than this
_LONGEST_SEASON = 345


@dataclass(frozen=True)
class Matches:
    """One row a match. A pair of columns is home then away, and NaN is not known."""

    team_names: list[str]
    league_names: list[str]
    days: Ints  # as from date.toordinal
    leagues: Ints
    teams: Ints
    goals: Floats
    on_target: Floats
    shots: Floats
    corners: Floats
    red_cards: Floats
    odds: Floats  # home, draw and away

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, rows: Mask | Ints | slice) -> Self:
        chosen: dict[str, Any] = {name: array[rows] for name, array in self._arrays()}
        return replace(self, **chosen)

    @cached_property
    def played(self) -> Mask:
        return ~np.isnan(self.goals[:, 0])

    @cached_property
    def seasons(self) -> Ints:
        """Each played match's season within its league, from 0, whatever the country's calendar.

        A season starts after a long pause, if a new team comes, a pairing repeats or a year is up.
        """
        seasons = np.zeros(len(self), np.int64)
        for league in np.unique(self.leagues):
            rows = np.flatnonzero((self.leagues == league) & self.played)
            season, start, last, resumed = -1, 0, 0, 0
            pairs: set[tuple[int, int]] = set()
            teams: set[int] = set()
            for row, day, (home, away) in zip(
                rows, self.days[rows].tolist(), self.teams[rows].tolist(), strict=True
            ):
                paused, age = day - last >= _SHORTEST_SUMMER, day - start
                resumed = day if paused else resumed
                over = age > (_SHORTEST_SEASON if (home, away) in pairs else _LONGEST_SEASON)
                fresh = resumed > start and day - resumed <= 7 and not {home, away} <= teams
                if (paused and over) or fresh:
                    season, start, pairs, teams = season + 1, day, set(), set()
                pairs.add((home, away))
                teams.update((home, away))
                seasons[row], last = season, day
        return seasons

    def by_day(self) -> Iterator[slice]:
        ends = [0, *(np.flatnonzero(np.diff(self.days)) + 1).tolist(), len(self)]
        return map(slice, ends, ends[1:]) if len(self) else iter(())

    def sum_before(self, values: Floats, within: int = 10**6) -> Floats:
        """For each match, the sum of known values on earlier days, up to `within` days back."""
        sums = np.concatenate([[0], np.nancumsum(values)])
        first, end = np.searchsorted(self.days, [self.days - within, self.days])
        return sums[end] - sums[first]

    def with_fixture(self, day: int, league: int, home: int, away: int) -> Self:
        """The matches of earlier days, and then this one, unplayed."""
        earlier = self[self.days < day]
        known = {"days": [day], "leagues": [league], "teams": [[home, away]]}
        longer: dict[str, Any] = {
            name: np.concatenate([array, known.get(name) or np.full((1, array.shape[1]), np.nan)])
            for name, array in earlier._arrays()
        }
        return replace(self, **longer)

    def team(self, name: str) -> int:
        folded = [fold(each) for each in self.team_names]
        if (wanted := fold(name)) in folded:
            return folded.index(wanted)

        def likeness(team: int) -> tuple[bool, float]:
            words = set(wanted.split()) & set(folded[team].split()) - {"city", "united", "fc"}
            return bool(words), difflib.SequenceMatcher(None, wanted, folded[team]).ratio()

        nearest = sorted(range(len(folded)), key=likeness, reverse=True)[:3]
        names = ", ".join(self.team_names[team] for team in nearest)
        raise TextscapeError(f'No team is called "{name}". The nearest names are {names}.')

    def league(self, name: str) -> int:
        folded = [fold(each) for each in self.league_names]
        if fold(name) in folded:
            return folded.index(fold(name))
        known = ", ".join(filter(None, self.league_names))
        advice = f"The leagues are {known}." if known else "No file names one. Leave out --league."
        raise TextscapeError(f'No league is called "{name}". {advice}')

    def _arrays(self) -> Iterator[tuple[str, NDArray[Any]]]:
        return ((field.name, getattr(self, field.name)) for field in fields(self)[2:])


def fold(name: str) -> str:
    """The same for spellings that differ in case, accents, full stops or spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_MARKS))
    return " ".join("".join(c for c in letters if not "\u0300" <= c <= "\u036f").split())


def day_of(when: date | str) -> int:
    try:
        return (date.fromisoformat(when) if isinstance(when, str) else when).toordinal()
    except ValueError:
        raise TextscapeError(f'"{when}" is not a date. Write it as in 2013-08-17.') from None


def dates_of(days: Ints) -> NDArray[np.datetime64]:
    return np.datetime64("0001-01-01") + (days - 1).astype("timedelta64[D]")
