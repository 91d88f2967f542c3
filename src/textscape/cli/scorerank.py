"""The commands of ScoreRank."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from textscape.cli.options import Json
from textscape.cli.terminal import print_json, printable, say
from textscape.companions import scorerank
from textscape.companions.scorerank.options import PLAIN, Votes

if TYPE_CHECKING:
    from textscape.companions.scorerank.forecasts import Forecast

app = App(name="scorerank", help="Football ratings and forecasts.", help_format="plaintext")

Files = Annotated[
    list[Path],
    Parameter(help="football-data.co.uk files, or any tables of date, teams and score."),
]
League = Annotated[str | None, Parameter(help="The league's code, such as E0.")]
To = Annotated[str | None, Parameter(help="Stop after this day, given as in 2014-05-11.")]
Order = Annotated[
    Literal["dmy", "mdy"] | None, Parameter(help="How to read a date such as 01/02/2014.")
]
Refinements = Annotated[Votes, Parameter(name="*", group="ScoreRank's refinements")]
_SHOWN_GOALS = 6


@app.command(sort_key=0)
def table(
    files: Files,
    /,
    *,
    league: League = None,
    to: To = None,
    votes: Refinements = PLAIN,
    date_order: Order = None,
    json: Json = False,
) -> None:
    """Rate the teams, beside the league table."""
    found = scorerank.table(files, league=league, to=to, votes=votes, date_order=date_order)
    if json:
        return print_json(found.to_dicts())
    for place, part in enumerate(found.partition_by("league")):
        print(end="\n" if place else "")
        shown = part.drop("league", "rank").rename({"team": f"{part['league'][0]} team".strip()})
        _print_rows([name.replace("goals_", "") for name in shown.columns], shown.rows(), 3)
    return None


@app.command(sort_key=1)
def predict(
    files: Files,
    /,
    *,
    home: Annotated[str | None, Parameter(help="The home team.")] = None,
    away: Annotated[str | None, Parameter(help="The away team.")] = None,
    date: Annotated[str | None, Parameter(help="The match's day, as in 2014-04-27.")] = None,
    date_order: Order = None,
    json: Json = False,
) -> None:
    """Forecast one match, or every coming fixture in the files."""
    found = scorerank.predict(files, home=home, away=away, date=date, date_order=date_order)
    if json:
        return print_json([asdict(each) for each in found])
    rows = [
        (
            f"{each.date}  {each.home} v {each.away}",
            *(f"{chance:.1%}" for chance in (each.p_home, each.p_draw, each.p_away)),
            f"{each.home_goals:.2f} - {each.away_goals:.2f}",
        )
        for each in found
    ]
    _print_rows(["match", "home", "draw", "away", "expected goals"], rows)
    if len(found) == 1:
        _print_scorelines(found[0])
    return None


@app.command(sort_key=2)
def backtest(
    files: Files,
    /,
    *,
    start: Annotated[str, Parameter(name="--from", help="The first day to forecast.")],
    to: To = None,
    league: League = None,
    predictions: Annotated[Path | None, Parameter(help="Write each forecast to this file.")] = None,
    plain: Annotated[
        bool, Parameter(help="Test plain ScoreRank, and not the default model.", show_default=False)
    ] = False,
    compare: Annotated[
        bool, Parameter(help="Also test each of ScoreRank's refinements.", show_default=False)
    ] = False,
    votes: Refinements = PLAIN,
    date_order: Order = None,
    json: Json = False,
) -> None:
    """Forecast past matches from earlier days, and score that beside the bookmaker."""
    found = scorerank.backtest(
        files,
        start=start,
        to=to,
        league=league,
        votes=votes if plain or votes != PLAIN else None,
        compare=compare,
        predictions=predictions,
        date_order=date_order,
    )
    if json:
        scores = [asdict(each) for each in found.scores]
        return print_json(asdict(found.overall) | {"skipped": found.skipped, "scores": scores})
    shown = found.scores + ([] if found.overall in found.scores else [found.overall])
    rows = [(s.model, s.matches, s.rps, s.log_loss, s.calibration_error, s.r2) for s in shown]
    _print_rows(["model", "matches", "RPS", "log-loss", "calibration", "R²"], rows)
    say("\nLower is better, except for R², which is agreement with the bookmaker.")
    if found.skipped:
        say(f"Skipped {found.skipped:,} in which a team had played fewer than 3 matches.")
    return None


@app.command(sort_key=3)
def report(
    files: Files,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o", help="The page.")] = Path("scorerank.html"),
    league: League = None,
    to: To = None,
    votes: Refinements = PLAIN,
    date_order: Order = None,
    json: Json = False,
) -> None:
    """Write one offline page on a league's latest season."""
    path = scorerank.report(files, output, league=league, to=to, votes=votes, date_order=date_order)
    if json:
        print_json({"path": path})
    else:
        say(f"Wrote {path}")


def _print_scorelines(forecast: "Forecast") -> None:
    print(printable(f"\nGoals for {forecast.home} down, and for {forecast.away} across:"))
    rows = [
        (goals, *(f"{chance:.1%}" for chance in row[:_SHOWN_GOALS]))
        for goals, row in enumerate(forecast.scorelines[:_SHOWN_GOALS])
    ]
    _print_rows(["", *map(str, range(_SHOWN_GOALS))], rows)


def _print_rows(header: list[str], rows: Sequence[Sequence[object]], places: int = 4) -> None:
    def text(cell: object) -> str:
        return (
            f"{cell:.{places}f}" if isinstance(cell, float) else "-" if cell is None else str(cell)
        )

    lines = [header, *([text(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(
            printable("  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]))
        )
