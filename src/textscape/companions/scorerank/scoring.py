"""Walks forward through the matches, and scores each model beside the bookmaker."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from textscape.companions.scorerank.forecasts import rates_from_table, rates_from_votes
from textscape.companions.scorerank.matches import Floats, Mask, Matches, dates_of
from textscape.companions.scorerank.options import PLAIN, REFINEMENTS, Votes
from textscape.companions.scorerank.scorelines import chances
from textscape.companions.scorerank.strengths import strengths
from textscape.errors import TextscapeError

MODEL, TABLE, BOOKMAKER = "Attack and defence", "League table", "Bookmaker"
_BINS = 10


@dataclass(frozen=True)
class Bin:
    """Chances of about the same size, and how often they came true."""

    forecast: float
    observed: float
    count: int


@dataclass(frozen=True)
class Score:
    model: str
    matches: int
    rps: float  # ranked probability score
    log_loss: float
    calibration_error: float  # the mean distance from forecast to observed
    r2: float | None  # squared correlation of p_home - p_away with the bookmaker's
    calibration: list[Bin]


@dataclass(frozen=True)
class Backtest:
    # For each match that the model forecast: date, home, away, p_home, p_draw and p_away.
    predictions: pl.DataFrame
    overall: Score  # on all of those
    # The model and then its rivals, on the matches that all of them forecast.
    scores: list[Score]
    skipped: int  # matches that the model could not forecast


def tested(matches: Matches, start: int, to: int | None, league: int | None) -> Mask:
    wanted = matches.played & (matches.days >= start) & (matches.days <= (to or matches.days[-1]))
    if league is not None:
        wanted &= matches.leagues == league
    if not wanted.any():
        first, last = (date.fromordinal(day) for day in matches.days[[0, -1]])
        raise TextscapeError(
            f"No result falls in the dates and league asked for. The files run from {first} to "
            f"{last}. Change --from, --to or --league."
        )
    return wanted


def walk_forward(matches: Matches, wanted: Mask, votes: Votes | None, compare: bool) -> Backtest:
    """Tests ScoreRank with these votes, or the default model if there are none."""
    end = np.searchsorted(matches.days, matches.days[wanted][-1], side="right")
    matches, wanted = matches[:end], wanted[:end]
    models: dict[str, Votes | None] = {}
    if votes:
        models = {"ScoreRank" if votes == PLAIN else "ScoreRank, refined": votes}
    if compare or not votes:
        models[MODEL] = None
    if compare or votes:
        models["ScoreRank"] = PLAIN
    if compare:
        models |= {f"ScoreRank {flag}": each for flag, each in REFINEMENTS.items()}
    rates = {
        name: rates_from_votes(matches, each, wanted) if each else strengths(matches).rates
        for name, each in models.items()
    }
    rates[TABLE] = rates_from_table(matches, wanted)
    forecasts = {name: chances(each[wanted]) for name, each in rates.items()}
    part, (model, ours) = matches[wanted], next(iter(forecasts.items()))
    made = ~np.isnan(ours[:, 0])
    if not made.any():
        raise TextscapeError("No two teams had played 3 matches by then. Give earlier results.")
    if not np.isnan(part.odds[made]).all():
        forecasts[BOOKMAKER] = bookmaker(part)
    names = pl.Series(matches.team_names)
    predictions = pl.DataFrame(
        {
            "date": dates_of(part.days),
            "home": names.gather(part.teams[:, 0]),
            "away": names.gather(part.teams[:, 1]),
            **dict(zip(("p_home", "p_draw", "p_away"), ours.T, strict=True)),
        }
    )
    return Backtest(
        predictions.filter(made),
        score(model, ours[made], part[made]),
        side_by_side(forecasts, part),
        int((~made).sum()),
    )


def side_by_side(forecasts: dict[str, Floats], matches: Matches) -> list[Score]:
    """Scores on the matches that all of them forecast."""
    shared = np.flatnonzero(~np.isnan(list(forecasts.values())).any(axis=(0, 2)))
    part = matches[shared]
    return [score(name, each[shared], part) for name, each in forecasts.items() if len(part)]


def bookmaker(matches: Matches) -> Floats:
    implied = 1 / matches.odds
    return implied / implied.sum(axis=1, keepdims=True)


def score(model: str, forecasts: Floats, matches: Matches) -> Score:
    results = np.sign(matches.goals @ [1, -1])[:, None] == [1, 0, -1]
    places = np.minimum(forecasts * _BINS, _BINS - 1).astype(np.int64).ravel()
    counts, said, came = (
        np.bincount(places, w) for w in (None, forecasts.ravel(), results.ravel())
    )
    leans = np.stack([forecasts, bookmaker(matches)]) @ [1, 0, -1]
    leans = leans[:, ~np.isnan(leans[1])]
    varied = leans.shape[1] > 2 and (np.ptp(leans, axis=1) > 1e-9).all()
    return Score(
        model,
        len(matches),
        float(((forecasts - results).cumsum(axis=1)[:, :2] ** 2).mean()),
        float(-np.log(forecasts[results].clip(1e-15)).mean()),
        float(np.abs(said - came).sum() / counts.sum()),
        float(np.corrcoef(leans)[0, 1] ** 2) if varied else None,
        [
            Bin(float(p / n), float(k / n), int(n))
            for n, p, k in zip(counts, said, came, strict=True)
            if n
        ],
    )
