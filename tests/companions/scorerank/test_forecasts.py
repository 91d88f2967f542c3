from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import poisson
from sklearn.metrics import log_loss

from tests.companions.scorerank.leagues import TEAMS, results, seasons
from textscape.companions import scorerank
from textscape.companions.scorerank.forecasts import rates_from_table, rates_from_votes
from textscape.companions.scorerank.kalman import follow
from textscape.companions.scorerank.options import PLAIN, REFINEMENTS
from textscape.companions.scorerank.reading import read_matches
from textscape.companions.scorerank.scorelines import grids
from textscape.companions.scorerank.scoring import score
from textscape.companions.scorerank.strengths import TUNED, strengths
from textscape.errors import TextscapeError

MATCHES = read_matches(seasons())


@settings(max_examples=40)
@given(
    row=st.integers(0, len(MATCHES) - 1),
    seed=st.integers(0, 1000),
    votes=st.sampled_from([PLAIN, *REFINEMENTS.values()]),
)
def test_changing_matches_on_or_after_a_forecasts_day_never_changes_it(row, seed, votes):
    random, places = np.random.default_rng(seed), np.arange(len(MATCHES))
    late = MATCHES.days >= MATCHES.days[row]
    others = late & (places != row)
    changed = {}
    for name in ("goals", "on_target", "shots", "corners", "red_cards"):
        changed[name] = getattr(MATCHES, name).copy()
        changed[name][late] = random.integers(0, 9, (late.sum(), 2))
        changed[name][late & (random.random(len(late)) < 0.2)] = np.nan
    teams, leagues = MATCHES.teams.copy(), MATCHES.leagues.copy()
    teams[others] = random.random((others.sum(), 13)).argsort(axis=1)[:, :2]
    leagues[others] = random.integers(0, 2, others.sum())
    names = [*MATCHES.team_names, "Newcomer"]
    altered = replace(MATCHES, team_names=names, teams=teams, leagues=leagues, **changed)

    def forecasts(matches):
        wanted = places == row
        ranked, table = rates_from_votes(matches, votes, wanted), rates_from_table(matches, wanted)
        return [rates[row] for rates in (strengths(matches).rates, ranked, table)]

    np.testing.assert_allclose(forecasts(altered), forecasts(MATCHES), rtol=1e-9)


def test_an_earlier_result_changes_a_forecast_and_odds_do_not():
    rates = strengths(MATCHES).rates
    assert (strengths(replace(MATCHES, odds=MATCHES.odds[::-1])).rates == rates).all()
    goals = MATCHES.goals.copy()
    goals[0, 0] += 5
    later = MATCHES.days > MATCHES.days[0]
    assert np.abs(strengths(replace(MATCHES, goals=goals)).rates - rates)[later].max() > 0.1


def test_without_drift_the_filter_is_bayesian_regression():
    part = MATCHES[(MATCHES.leagues == 0) & (MATCHES.seasons == 0)]
    how = TUNED.margin._replace(drift=0, base_drift=0, level_spread=0)
    seen = np.stack([part.goals, 0.3 * part.on_target], axis=1) @ [1, -1]
    found = follow(part, seen, np.zeros(2), how).expected[-1]

    sides = np.eye(12)[part.teams[:, 0]] - np.eye(12)[part.teams[:, 1]]
    one, zero = np.ones((len(part), 1)), np.zeros((len(part), 1))
    design = np.block([[sides, 0 * sides, one, zero], [how.loading * sides, sides, zero, one]])
    spreads = np.repeat([how.spread, how.style_spread, how.base_spread], [12, 12, 2])
    shared = how.correlation * how.goal_noise * how.chance_noise
    noise = np.kron([[how.goal_noise**2, shared], [shared, how.chance_noise**2]], np.eye(len(part)))
    joint = design * spreads**2 @ design.T + noise
    known = np.tile(part.days < part.days[-1], 2)
    weights = np.linalg.solve(joint[known][:, known], seen.T.ravel()[known] - how.base)
    assert found == pytest.approx(how.base + joint[len(part) - 1, known] @ weights)


def test_scorelines_follow_dixon_and_coles():
    home, away, rho = 1.7, 0.9, -0.1
    expected = np.outer(poisson.pmf(range(16), home), poisson.pmf(range(16), away))
    expected[:2, :2] *= [[1 - home * away * rho, 1 + home * rho], [1 + away * rho, 1 - rho]]
    np.testing.assert_allclose(grids(np.array([[home, away]]), -rho)[0], expected, atol=1e-9)


def test_scores_match_a_worked_example():
    frame = results(("a", "b", 1, 0), ("b", "a", 1, 1), ("a", "b", 0, 2))
    forecasts = np.array([[0.55, 0.25, 0.2]] * 2 + [[0.25, 0.2, 0.55]])
    odds = np.array([[2, 4, 4], [4, 4, 2], [5, 5, 1.25]])
    found = score("", forecasts, replace(read_matches(frame), odds=odds))
    assert found.rps == pytest.approx((2 * 0.45**2 + 2 * 0.2**2 + 0.55**2 + 0.25**2) / 6)
    assert found.log_loss == pytest.approx(log_loss([0, 1, 2], forecasts))
    assert found.r2 == pytest.approx(
        np.corrcoef([0.35, 0.35, -0.3], [0.25, -0.25, -0.5])[0, 1] ** 2
    )
    assert [(it.observed, it.count) for it in found.calibration] == [(1 / 6, 6), (2 / 3, 3)]


def test_the_model_comes_near_the_true_chances_and_shots_help():
    frame = seasons(8)
    model, table, _ = scorerank.backtest(frame, start="2003-07-01").scores
    blind = scorerank.backtest(frame.drop("HST", "AST", "HS", "AS"), start="2003-07-01").overall
    assert model.r2 > blind.r2 > table.r2
    assert model.r2 > 0.8


def test_rivals_are_scored_on_the_same_matches(league):
    frame = league.with_columns(B365H=pl.when(pl.col("Div") == "D1").then("B365H"))
    found = scorerank.backtest(frame, start="2001-01-01", votes=PLAIN)
    assert (found.skipped, found.overall.matches) == (18 + 12, 150)
    assert {each.matches for each in found.scores} == {75}


def test_a_named_match_a_fixture_and_the_backtest_agree(league):
    day, home, away = league["Date", "HomeTeam", "AwayTeam"].row(-1)
    tested = scorerank.backtest(league, start=day).predictions.filter(home=home)
    unplayed = league.with_columns(pl.when(pl.col("Date") < day).then(pl.col("FTHG", "FTAG")))
    (listed,) = (each for each in scorerank.predict(unplayed) if each.home == home)
    for found in (listed, *scorerank.predict(league, home=home, away=away, date=day)):
        assert [found.p_home, found.p_draw, found.p_away] == pytest.approx(tested.row(0)[3:])
        assert np.tril(found.scorelines, -1).sum() == pytest.approx(found.p_home)


def test_a_first_division_team_is_favoured_at_a_second_division_one(league):
    (found,) = scorerank.predict(league, home=TEAMS[-1], away=TEAMS[0])
    assert found.p_away > 0.6
    assert found.date > date(2004, 1, 1)


def test_an_unknown_team_gets_the_nearest_names(league):
    with pytest.raises(TextscapeError, match=r'"Hil Rover"\. The nearest names are Hill Rovers,'):
        scorerank.predict(league, home="Hil Rover", away="koln")
