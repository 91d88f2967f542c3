"""The Premier League from 2013-14 to 2019-20, forecast from earlier days.

penaltyblog's Dixon-Coles is refitted each week on the last three years, with its default decay. It
cannot forecast a team that it has not seen, so scores are on the matches that it can forecast.
Its time leaves out imports and reading. ScoreRank's includes reading and scoring.
"""

import time
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
from penaltyblog.models import DixonColesGoalModel

from benchmarks.measuring import Row, command, named, seconds
from textscape.companions import scorerank
from textscape.companions.scorerank.matches import Floats, Matches
from textscape.companions.scorerank.reading import read_matches
from textscape.companions.scorerank.scoring import BOOKMAKER, bookmaker, side_by_side

_START = date(2013, 8, 1)


def measure(data: Path) -> Iterator[Row]:
    files = sorted((data / "football").glob("E0_*.csv"))
    matches = read_matches(files)
    tested = matches.days >= _START.toordinal()
    start = time.perf_counter()
    peer = named("penaltyblog")
    forecasts = {peer: _dixon_coles(matches)[tested]}
    times = {peer: time.perf_counter() - start}
    both = sorted((data / "football").glob("E[01]_*.csv"))
    for name, given in (("Default model", files), ("Default model, both divisions", both)):
        run = partial(scorerank.backtest, given, start=_START, league="E0")
        forecasts[name] = run().predictions["p_home", "p_draw", "p_away"].to_numpy()
        times[name] = seconds(run, warm_up=False)
    forecasts[BOOKMAKER] = bookmaker(matches[tested])
    for score in side_by_side(forecasts, matches[tested]):
        taken = times.get(score.model)
        yield {
            "Forecaster": score.model,
            "Matches": score.matches,
            "RPS": f"{score.rps:.4f}",
            "Log-loss": f"{score.log_loss:.4f}",
            "R²": f"{score.r2:.3f}",
            "Time": f"{taken:.2f} s" if taken else "",
            "Ratio": f"{times[peer] / taken:.1f}x" if taken else "",
        }
    for name, given in (("One division", files), ("Both", both)):
        cost = command("scorerank", "backtest", *given, "--from", _START, "--league", "E0")
        yield {
            "Whole command": name,
            "Time": f"{cost.seconds:.2f} s",
            "Memory": f"{cost.megabytes:.0f} MB",
            "Ratio": f"{times[peer] / cost.seconds:.1f}x",
        }
    for name, league, to in [
        ("Premier League, 2013–14", "E0", date(2014, 6, 30)),
        ("Premier League, all matches", "E0", None),
        ("Championship", "E1", None),
    ]:
        tried = scorerank.backtest(both, start=_START, to=to, league=league, compare=bool(to))
        for score in tried.scores:
            yield {name: score.model, "RPS": f"{score.rps:.4f}", "R²": f"{score.r2:.3f}"}


def _dixon_coles(matches: Matches) -> Floats:
    forecasts, weeks = np.full((len(matches), 3), np.nan), (matches.days - 1) // 7
    names = np.array(matches.team_names)
    for week in np.unique(weeks[matches.days >= _START.toordinal()]):
        rows = np.flatnonzero(weeks == week)
        ages = matches.days[rows[0]] - matches.days
        past = matches[known := (ages > 0) & (ages <= 3 * 365)]
        goals, teams = past.goals.astype(np.int64).T.copy(), names[past.teams].T
        model = DixonColesGoalModel(*goals, *teams, np.exp(-0.0018 * ages[known]))
        model.fit()
        for row in rows[np.isin(matches.teams[rows], past.teams).all(axis=1)]:
            forecasts[row] = model.predict(*names[matches.teams[row]]).home_draw_away
    return forecasts
