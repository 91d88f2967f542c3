from datetime import date

import networkx as nx
import polars as pl
import pytest

from tests.companions.scorerank.leagues import results
from textscape.companions import scorerank
from textscape.companions.scorerank import Votes
from textscape.errors import TextscapeError


def ratings(frame, column="rating", league=None, **votes):
    return dict(scorerank.table(frame, league=league, votes=Votes(**votes))["team", column].rows())


def oracle(frame, edges):
    """NetworkX's PageRank on `edges(match, scorer, conceder, side)`."""
    graph = nx.MultiDiGraph()
    for row in frame.iter_rows(named=True):
        graph.add_weighted_edges_from(edges(row, row["HomeTeam"], row["AwayTeam"], "HA"))
        graph.add_weighted_edges_from(edges(row, row["AwayTeam"], row["HomeTeam"], "AH"))
    ranks = nx.pagerank(graph, alpha=0.8, tol=1e-13, max_iter=1000)
    return {node: rank * len(ranks) for node, rank in ranks.items()}


def goals(row, scorer, conceder, side):
    return [(conceder, scorer, row[f"FT{side[0]}G"])]


@pytest.fixture
def top(league):
    return league.filter(Div="D1")


def test_plain_ratings_are_pagerank_on_the_latest_seasons_goals(league, top):
    assert ratings(league, league="d1") == pytest.approx(oracle(top.tail(30), goals))


def test_a_window_takes_the_latest_matches_and_a_short_one_is_averaged_in(top):
    long, short = oracle(top.tail(24), goals), oracle(top.tail(9), goals)
    assert ratings(top, window=24) == pytest.approx(long)
    blend = {team: (long[team] + short[team]) / 2 for team in long}
    assert ratings(top, window=24, short_window=9) == pytest.approx(blend)


def test_votes_halve_with_age(top):
    def aged(row, scorer, conceder, side):
        weight = 0.5 ** ((date(2005, 1, 1) - row["Date"]).days / 90)
        return [(conceder, scorer, weight * row[f"FT{side[0]}G"])]

    assert ratings(top.tail(30), half_life=90) == pytest.approx(oracle(top.tail(30), aged))


def test_home_and_away_are_separate_nodes(top):
    expected = oracle(top.tail(30), lambda r, a, b, side: goals(r, side[0] + a, side[1] + b, side))
    found = ratings(top, "away", home_away=True)
    assert found == pytest.approx({team: expected["A" + team] for team in found})


def test_joined_leagues_share_one_graph(league):
    expected, found = oracle(league, goals), ratings(league, league="D1", join_leagues=True)
    mean = sum(expected[team] for team in found) / len(found)
    assert found == pytest.approx({team: expected[team] / mean for team in found})


def test_one_vote_a_match_counts_a_goalless_draw_and_flattens_a_rout():
    def lead(*matches):
        return ratings(results(*matches), match_votes=True)["a"] - 1

    assert lead(("a", "b", 4, 0)) < lead(("a", "b", 8, 0)) < 1.3 * lead(("a", "b", 4, 0))
    assert 0 < lead(("a", "b", 4, 0), ("b", "a", 0, 0)) < lead(("a", "b", 4, 0))


def test_attack_and_defence_are_rated_apart():
    frame = results(("open", "c", 4, 4), ("shut", "c", 0, 0), ("open", "shut", 1, 1))
    attack, defence = (ratings(frame, it, attack_defence=True) for it in ("attack", "defence"))
    assert attack["open"] > attack["shut"]
    assert defence["shut"] > defence["open"]


def test_shots_vote_where_they_are_known():
    frame = results(("a", "c", 1, 1), ("b", "c", 1, 1), ("a", "b", 1, 1))
    frame = frame.with_columns(HST=pl.Series([9, 1, None]), AST=pl.Series([3, 3, None]))
    plain, half, whole = (ratings(frame, shots=share)["a"] for share in (0, 0.5, 1))
    assert plain == pytest.approx(1)
    assert plain < half < whole


def test_positions_go_by_points_then_goal_difference():
    table = scorerank.table(results(("a", "b", 1, 0), ("c", "b", 3, 1), ("a", "c", 2, 2)))
    assert table.sort("position")["team", "points", "goals_for", "goals_against"].rows() == [
        ("c", 4, 5, 3),
        ("a", 4, 3, 2),
        ("b", 0, 1, 4),
    ]


@pytest.mark.parametrize("wrong", [{"shots": 2}, {"damping": 1}, {"window": 0}, {"half_life": -1}])
def test_an_impossible_refinement_is_refused(wrong):
    with pytest.raises(TextscapeError, match="Give a number"):
        Votes(**wrong)
