import json
import subprocess
import sys

import polars as pl
import pytest

from tests.companions.scorerank.leagues import results
from textscape.companions import scorerank
from textscape.companions.scorerank.options import REFINEMENTS


def test_table_prints_what_python_gives(cli, file, league):
    found = json.loads(cli("scorerank", "table", file, "--home-away", "--json").out)
    assert found == scorerank.table(league, votes=scorerank.Votes(home_away=True)).to_dicts()
    assert f"{found[0]['rating']:.3f}" in cli("scorerank", "table", file, "--home-away").out


def test_predict_prints_chances_and_scorelines(cli, file):
    command = "scorerank", "predict", file, "--home", "koln", "--away", "Lake City"
    (found,) = json.loads(cli(*command, "--json").out)
    assert found["p_home"] + found["p_draw"] + found["p_away"] == pytest.approx(1)
    assert f"{found['scorelines'][2][1]:.1%}" in cli(*command).out


def test_backtest_writes_predictions_with_iso_dates(cli, file, tmp_path):
    out = tmp_path / "out.csv"
    options = "--from", "2003-08-18", "--league", "D1", "--predictions", out, "--json"
    found = json.loads(cli("scorerank", "backtest", file, *options).out)
    written = pl.read_csv(out)
    assert written.columns == ["date", "home", "away", "p_home", "p_draw", "p_away"]
    assert (written.height, found["matches"], written["date"][0]) == (30, 30, "2003-08-18")
    assert [each["model"] for each in found["scores"]][1:] == ["League table", "Bookmaker"]


def test_compare_shows_what_each_refinements_flag_does(cli, file):
    command = "scorerank", "backtest", file, "--from", "2003-12-01", "--league", "D1", "--json"
    scores = {it["model"]: it["rps"] for it in json.loads(cli(*command, "--compare").out)["scores"]}
    assert json.loads(cli(*command, "--plain").out)["rps"] == scores["ScoreRank"]
    for flag in REFINEMENTS:
        assert json.loads(cli(*command, *flag.split()).out)["rps"] == scores[f"ScoreRank {flag}"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("table --league E9", "The leagues are D1, D2"),
        ("table --to 1990-01-01", "No match has a score on or before"),
        ("predict", "no coming match"),
        ("predict --home Köln", "both --home and --away"),
        ("predict --home Köln --away koln", "both teams"),
        ("predict --home Köln --away Málaga --date 1990-01-01", "No earlier match"),
        ("backtest --from 2030-01-01", "run from 2001-08-18"),
        ("backtest --from 01/02/2003", "not a date"),
    ],
)
def test_a_mistake_ends_with_one_message(cli, file, arguments, message):
    with pytest.raises(SystemExit, match=message):
        cli("scorerank", *arguments.split(), file)


def test_an_input_is_never_written_over(cli, file):
    before = file.read_bytes()
    with pytest.raises(SystemExit, match="one of the files being read"):
        cli("scorerank", "backtest", file, "--from", "2003-01-01", "--predictions", file)
    assert file.read_bytes() == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("votes", [scorerank.Votes(), *REFINEMENTS.values()])
def test_one_goalless_match_makes_a_report(tmp_path, votes):
    page = scorerank.report(results(("a", "b", 0, 0)), tmp_path / "r.html", votes=votes)
    assert "no odds" in (html := page.read_text("utf-8"))
    assert "nan" not in html


def test_help_does_not_load_polars():
    code = "import sys, textscape.cli.scorerank; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
