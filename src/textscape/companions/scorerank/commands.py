"""The public functions. `files` is a path, several paths, a folder of CSV files or a data frame."""

import datetime
from pathlib import Path

import numpy as np
import polars as pl

from textscape.companions.scorerank.forecasts import Forecast, forecast_fixtures, forecast_match
from textscape.companions.scorerank.matches import day_of
from textscape.companions.scorerank.options import PLAIN, Votes
from textscape.companions.scorerank.reading import read_matches, tables_of
from textscape.companions.scorerank.scoring import Backtest, tested, walk_forward
from textscape.companions.scorerank.standings import results_to, standings
from textscape.companions.scorerank.strengths import strengths
from textscape.companions.scorerank.votes import Ballot
from textscape.errors import TextscapeError
from textscape.sources import Source
from textscape.sources.options import DateOrder
from textscape.store.disk import replacing

Day = datetime.date | str


def table(
    files: Source,
    *,
    league: str | None = None,
    to: Day | None = None,
    votes: Votes = PLAIN,
    date_order: DateOrder | None = None,
) -> pl.DataFrame:
    """Each team's rating and its place in the latest season, league by league."""
    results = results_to(read_matches(files, date_order), day_of(to) if to else None)
    leagues = [results.league(league)] if league else np.unique(results.leagues).tolist()
    ballot, followed = Ballot(results, votes), strengths(results)
    return pl.concat(standings(ballot, followed, each) for each in leagues)


def predict(
    files: Source,
    *,
    home: str | None = None,
    away: str | None = None,
    date: Day | None = None,
    date_order: DateOrder | None = None,
) -> list[Forecast]:
    """One match, or else every coming fixture in the files. Only earlier days are used."""
    if bool(home) != bool(away) or (date and not home):
        raise TextscapeError("A match needs two teams. Give both --home and --away.")
    matches = read_matches(files, date_order)
    if home and away:
        return [forecast_match(matches, home, away, day_of(date) if date else None)]
    return forecast_fixtures(matches)


def backtest(
    files: Source,
    *,
    start: Day,
    to: Day | None = None,
    league: str | None = None,
    votes: Votes | None = None,
    compare: bool = False,
    predictions: str | Path | None = None,
    date_order: DateOrder | None = None,
) -> Backtest:
    """Forecast each match from earlier days alone. With `votes`, ScoreRank is the model."""
    matches = read_matches(files, date_order)
    chosen = matches.league(league) if league else None
    wanted = tested(matches, day_of(start), day_of(to) if to else None, chosen)
    found = walk_forward(matches, wanted, votes, compare)
    if predictions:
        from textscape.reports.export import save_table

        save_table(found.predictions.lazy(), _apart(predictions, files))
    return found


def report(
    files: Source,
    output: str | Path,
    *,
    league: str | None = None,
    to: Day | None = None,
    votes: Votes = PLAIN,
    date_order: DateOrder | None = None,
) -> Path:
    """Write one offline page on a league's latest season. By default, the first league by name."""
    from textscape.companions.scorerank.page import page

    results = results_to(read_matches(files, date_order), day_of(to) if to else None)
    html = page(results, results.league(league) if league else int(results.leagues.min()), votes)
    with replacing(_apart(output, files)) as staged:
        staged.write_text(html, encoding="utf-8")
    return Path(output)


def _apart(output: str | Path, files: Source) -> Path:
    path = Path(output)
    for each in tables_of(files):
        if isinstance(each, Path) and path.exists() and path.samefile(each):
            raise TextscapeError(f"{path} is one of the files being read. Write to another name.")
    return path
