from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from tests.companions.scorerank.leagues import results
from textscape.companions.scorerank.reading import read_matches
from textscape.errors import TextscapeError

HEADER = "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n"
CLEAN = HEADER + "D1,01/02/2014,Köln,Málaga,2,1\nD1,08/02/2014,Málaga,Köln,0,0\n"


def read(tmp_path, *contents):
    paths = [tmp_path / f"{place}.csv" for place in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_matches(paths)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("2014", "14"),
        CLEAN.replace("01/02/2014", "01/02/14"),
        CLEAN.encode("latin-1"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\nD1", "\n,,,,,\n\nD1") + ",,,,,\n",
        CLEAN.replace("2,1\n", "2,1,,,\n").replace("0,0\n", "0,0,,1.5\n"),
        CLEAN.replace(",", ";"),
        CLEAN + "D1,01/02/2014, Köln ,Málaga,2,1\nD1,08/02/2014,malaga.,KOLN,,\n",
        "Date,Team 1,FT,HT,Team 2\n2014-02-01,Köln,2–1,1–1,Málaga\n2014-02-08,Málaga,0:0,,Köln\n",
        "date,home,away,home_score,away_score\n"
        "2014-02-08T23:00:00-05:00,Málaga,Köln,0,0\n2014-02-01T00:30:00+02:00,Köln,Málaga,2,1\n",
    ],
)
def test_files_as_people_save_them_give_the_same_matches(tmp_path, content):
    matches = read(tmp_path, content)
    assert matches.team_names == ["Köln", "Málaga"]
    assert [*map(date.fromordinal, matches.days)] == [date(2014, 2, 1), date(2014, 2, 8)]
    assert matches.teams.tolist() == [[0, 1], [1, 0]]
    assert matches.goals.tolist() == [[2, 1], [0, 0]]


def test_files_may_differ_in_columns_and_lack_odds_shots_or_scores(tmp_path):
    matches = read(
        tmp_path,
        CLEAN,
        "Date,Div,AwayTeam,HomeTeam,FTHG,FTAG,HST,AST,B365H,B365D,B365A,WHH,WHD,WHA\n"
        "15/02/14,D1,Köln,Ulm,1,3,4,5,2,3,4,5,6,7\n22/02/14,D1,Ulm,Köln,1,1,4,,2,,4,5,6,7\n"
        "23/02/14,D1,Ulm,Málaga,P,P,,,,,,,,\n",
        "Div,Date,HomeTeam,AwayTeam,B365H,B365D,B365A\nD1,01/03/2014,Ulm,Köln,2,3,4\n",
    )
    assert matches.played.tolist() == [True] * 4 + [False] * 2
    np.testing.assert_equal(matches.on_target[1:4], [[np.nan] * 2, [4, 5], [np.nan] * 2])
    np.testing.assert_equal(matches.odds[1:4], [[np.nan] * 3, [2, 3, 4], [5, 6, 7]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("date,a,b\n2014-02-01,x,y\n", "In 0.csv: No column holds the home team"),
        ("date,home,away\n2014-02-01,x,y\n", "No column holds the score"),
        ("date,home,away,score\n2014-02-01,x,y,02-Jan\n", '"02-Jan" in row 1 is not a score'),
        ("date,home,away,score\n01/02/2014,x,y,1-0\n", "--date-order"),
        (CLEAN.replace("2,1", "two,1"), '"two" in row 1 is not a number of goals'),
        (CLEAN.replace("2,1", "-2,1"), "not a number of goals"),
        (CLEAN.replace("2,1", "2,"), "half a score"),
        (CLEAN.replace("01/02/2014", ""), "no date"),
        ("date,home,away,score\n9999-12-31,x,y,1-0\n", "no day of a played match"),
        (CLEAN.replace("01/02/2014", "soon"), "not a date"),
        (CLEAN.replace("Köln,Málaga", "Köln,"), "not two teams"),
        (CLEAN.replace("Köln,Málaga", "Köln,KÖLN"), "both teams"),
        (CLEAN + "D1,01/02/2014,Köln,Málaga,2,2\n", "2014-02-01 is given with two different"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, message):
    with pytest.raises(TextscapeError, match=message):
        read(tmp_path, content)


def test_a_summer_starts_a_season(league):
    matches = read_matches(league)
    assert np.bincount(matches.seasons).tolist() == [60, 60, 60]


@pytest.mark.parametrize(
    ("days", "last", "seasons"),
    [
        ([0, 20, 120, 121], "b", [0, 0, 0, 0]),  # a winter break
        ([0, 20, 120, 121], "c", [0, 0, 0, 1]),  # a file that starts in the spring
        ([0, 20, 365, 366], "b", [0, 0, 1, 1]),
    ],
)
def test_a_pause_alone_does_not_start_a_season(days, last, seasons):
    frame = results(("a", "b", 1, 0), ("b", "a", 1, 0), ("a", "b", 1, 0), (last, "a", 1, 0))
    dates = pl.Series([date(2020, 1, 1) + timedelta(day) for day in days])
    assert read_matches(frame.with_columns(date=dates)).seasons.tolist() == seasons


def test_a_comma_in_a_referees_name_does_not_shift_the_shots(tmp_path):
    content = HEADER.replace("\n", ",Referee,HS,AS\n") + "E0,01/02/14,a,b,1,0,Dean, M,12,7\n"
    assert read(tmp_path, content).shots.tolist() == [[12, 7]]


def test_the_sites_other_layout_keeps_countries_apart_and_has_the_day_first(tmp_path):
    header = "Country,League,Season,Date,Time,Home,Away,HG,AG,Res,PSCH,PSCD,PSCA\n"
    matches = read(
        tmp_path,
        header + "China,Super League,2014,01/02/2014,11:35,Port,Hill,2,1,H,2,3,4\n",
        header + "Switzerland,Super League,2013/2014,02/02/2014,15:00,Lake,Vale,0,0,D,,,\n",
        "Country,League,Date,Time,Home,Away,PSH,PSD,PSA\nUSA,MLS,03/02/2014,01:30,Bay,Moor,5,6,7\n",
    )
    leagues = [matches.league_names[league] for league in matches.leagues]
    assert leagues == ["China Super League", "Switzerland Super League", "MLS"]
    assert [*map(date.fromordinal, matches.days)] == [date(2014, 2, day) for day in (1, 2, 3)]
    np.testing.assert_equal(matches.odds, [[2, 3, 4], [np.nan] * 3, [5, 6, 7]])
