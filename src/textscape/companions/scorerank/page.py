"""The report: one page on a league's latest season, with nothing to fetch."""

from base64 import b64encode
from dataclasses import asdict
from datetime import date
from hashlib import sha256
from importlib.resources import files

import numpy as np
import polars as pl

from textscape.companions.scorerank import charts
from textscape.companions.scorerank.drawing import Markup, tag
from textscape.companions.scorerank.forecasts import rates_from_table, rates_from_votes
from textscape.companions.scorerank.matches import Floats, Ints, Matches
from textscape.companions.scorerank.options import PLAIN, Votes
from textscape.companions.scorerank.scorelines import chances
from textscape.companions.scorerank.scoring import BOOKMAKER, MODEL, TABLE, bookmaker, side_by_side
from textscape.companions.scorerank.scoring import score as score_of
from textscape.companions.scorerank.standings import latest_season, standings
from textscape.companions.scorerank.strengths import strengths
from textscape.companions.scorerank.votes import Ballot
from textscape.errors import TextscapeError

_MOST_TEAMS = 120
_LEAGUES = {
    "E0": "Premier League", "E1": "Championship", "E2": "League One", "E3": "League Two",
    "SC0": "Scottish Premiership", "D1": "Bundesliga", "D2": "2. Bundesliga", "SP1": "La Liga",
    "I1": "Serie A", "I2": "Serie B", "F1": "Ligue 1", "F2": "Ligue 2", "N1": "Eredivisie",
}  # fmt: skip


def page(results: Matches, league: int, votes: Votes) -> str:
    rows, ballot, followed = (
        latest_season(results, league),
        Ballot(results, votes),
        strengths(results),
    )
    teams = standings(ballot, followed, league).drop_nulls("rating")
    if not 2 <= teams.height <= _MOST_TEAMS:
        raise TextscapeError(
            f"This season has {teams.height:,} rated teams, and a report draws from 2 to "
            f"{_MOST_TEAMS}. Choose a --league, or use the table command."
        )
    ids = np.array([results.team_names.index(name) for name in teams["team"]])
    ranking = ballot.rank(league, results.days[-1] + 1)
    voted = results[ranking.rows]
    first, last = (date.fromordinal(day) for day in results.days[rows[[0, -1]]])
    years = str(first.year) if first.year == last.year else f"{first.year}–{last:%y}"
    code = results.league_names[league]
    title = f"{_LEAGUES.get(code, code)} {years}".strip()
    best, rating, position = teams["team", "rating", "position"].row(0)
    agreement = (
        "and also heads the table" if position == 1 else f"and is number {position} on points"
    )
    changed = [
        f"{k}: {v}".replace("_", " ") for k, v in asdict(votes).items() if v != getattr(PLAIN, k)
    ]

    header = tag(
        "header",
        tag("p", "ScoreRank", class_="brand"),
        tag("h1", title),
        tag(
            "p",
            "Each goal is a vote, from the team that conceded it to the team that scored, and a "
            "vote from a strong team counts for more. ",
            tag("strong", best),
            f" is rated highest, at {rating:.3f} where the average is 1, {agreement}.",
            class_="lede",
        ),
        tag(
            "p",
            f"{len(voted):,} matches and {voted.goals.sum():,.0f} goals",
            f", to {last.day} {last:%B %Y}",
            f" · Refined with {', '.join(changed)}" if changed else "",
            class_="facts",
        ),
    )
    graph = _section(
        "The vote graph",
        "A team's area is its rating. Each ribbon widens towards the team that scored, by the "
        "number of goals. Point at a team, or click it, to follow it through the page.",
        tag("div", charts.vote_graph(teams, _goals(voted, ids)), _ranking(teams), class_="graph"),
    )
    position_and_passes = tag(
        "div",
        _section(
            "Rating against league position",
            "Teams above the dashed line are rated more highly than their points would suggest.",
            charts.against_position(teams),
        ),
        _section(
            "Convergence",
            f"All teams start equal, and pass on their votes until nothing moves. That took "
            f"{len(ranking.changes)} iterations, with damping {votes.damping:g}.",
            charts.convergence(ranking.changes),
        ),
        class_="columns",
    )
    history = _section(
        "Ratings over time",
        "Each week's ratings, from the matches played by then.",
        tag("div", charts.over_time(teams, *_history(ballot, league, ids)), class_="wide"),
    )
    forecasts = _forecasts(results, rows, followed.rates, votes)
    return _document(title, header, graph, position_and_passes, history, forecasts)


def _goals(matches: Matches, ids: Ints) -> Floats:
    goals = np.zeros((len(matches.team_names),) * 2)
    np.add.at(goals, (matches.teams[:, ::-1], matches.teams), matches.goals)
    return goals[np.ix_(ids, ids)]


def _history(ballot: Ballot, league: int, ids: Ints) -> tuple[Ints, Floats]:
    """The season by weeks, without the first rounds, whose ratings swing wildly."""
    played = ballot.matches.days[latest_season(ballot.matches, league)]
    start = played[min(3 * len(ids), len(played) // 3)]
    days = np.arange(played[-1], start - 1, -7)[::-1]
    ends = [*(days[:-1] + 1), ballot.matches.days[-1] + 1]
    return days, np.array([ballot.rank(league, end).among(ids).mean(axis=(1, 2)) for end in ends])


def _ranking(teams: pl.DataFrame) -> Markup:
    top, rows = teams["rating"][0], []
    for team, row in enumerate(teams.iter_rows(named=True)):
        bar = tag("span", class_="bar", style=f"width:{3.6 * row['rating'] / top:.2f}em")
        cells = [
            tag("th", row["team"], scope="row"),
            tag("td", f"{row['rating']:.3f}", bar, class_="rating"),
            (tag("td", str(row[name])) for name in ("position", "points")),
        ]
        rows.append(tag("tr", *cells, class_=charts.colour(team), data_team=team, tabindex=0))
    return _table("Teams by rating", ["Team", "Rating", "Position", "Points"], rows)


def _forecasts(results: Matches, rows: Ints, rates: Floats, votes: Votes) -> Markup:
    wanted, season = np.isin(np.arange(len(results)), rows), results[rows]
    ours, book = chances(rates[rows]), bookmaker(season)
    ranked = chances(rates_from_votes(results, votes, wanted)[rows])
    table = chances(rates_from_table(results, wanted)[rows])
    forecasts = {MODEL: ours, "ScoreRank": ranked, TABLE: table, BOOKMAKER: book}
    forecasts = {name: each for name, each in forecasts.items() if not np.isnan(each).all()}
    names = results.team_names
    titles = [
        f"{names[home]} {scored:.0f}–{conceded:.0f} {names[away]}"
        for (home, away), (scored, conceded) in zip(season.teams, season.goals, strict=True)
    ]
    figures = [
        charts.against_bookmaker(name, forecasts[name], book, titles, colour)
        for colour, name in enumerate((MODEL, "ScoreRank"))
        if {name, BOOKMAKER} <= set(forecasts)
    ]
    lines = []
    for score in side_by_side(forecasts, season):
        numbers = (score.rps, score.log_loss, score.calibration_error, score.r2)
        cells = [f"{score.matches:,}", *("–" if n is None else f"{n:.4f}" for n in numbers)]
        lines.append(tag("tr", tag("th", score.model, scope="row"), (tag("td", c) for c in cells)))
    header = ["Forecaster", "Matches", "RPS", "Log-loss", "Calibration error", "R² with bookmaker"]
    scatter = (
        "A dot is a match, placed by the chance of a home win less that of an away win."
        if figures
        else "These files hold no odds to compare with."
    )
    return _section(
        "Model against bookmaker",
        f"Each match of the season, forecast from earlier days alone and without odds. {scatter} "
        "The last chart shows how often the default model's chances came true.",
        tag("div", figures, charts.calibration(score_of(MODEL, ours, season)), class_="thirds"),
        tag("div", _table("Scores", header, lines), class_="wide scores"),
        tag(
            "p",
            "RPS is the ranked probability score. Lower is better, except for R².",
            class_="facts",
        ),
    )


def _section(title: str, note: str, *body: Markup) -> Markup:
    return tag("section", tag("h2", title), tag("p", note, class_="note"), *body)


def _table(label: str, header: list[str], rows: list[Markup]) -> Markup:
    head = tag("thead", tag("tr", (tag("th", name, scope="col") for name in header)))
    return tag("table", head, tag("tbody", rows), aria_label=label)


def _document(title: str, *body: Markup) -> str:
    folder = files("textscape.companions.scorerank")
    style, script = (Markup((folder / f"page.{it}").read_text("utf-8")) for it in ("css", "js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{digest}'"
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<link rel="icon" href="data:,">{tag("title", f"ScoreRank: {title}")}{tag("style", style)}'
        f"{tag('main', *body)}{tag('script', script)}</html>\n"
    )
