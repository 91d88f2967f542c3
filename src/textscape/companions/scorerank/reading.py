"""Finds the matches in football-data.co.uk files, or in any table of date, teams and score."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from os import PathLike
from pathlib import Path

import numpy as np
import polars as pl

from textscape.companions.scorerank.football_data import read_as_published
from textscape.companions.scorerank.matches import Floats, Matches, fold
from textscape.errors import TextscapeError
from textscape.sources import Source, name_of, read_dates, read_table
from textscape.sources.names import key
from textscape.sources.options import DateOrder
from textscape.sources.table import as_text

# Each part's column names, the likeliest first, without case, spaces or punctuation.
_NAMES = {
    "date": "date matchdate datetime utcdate kickoff datum fecha data",
    "league": "div league division competition tournament",
    "home": "hometeam home team1 hometeamname heim ht",
    "away": "awayteam away team2 awayteamname visitor gast at",
    "score": "score ft fulltime result ergebnis",
}
_COUNTS = {
    "goals": (
        "fthg hg homegoals homegoal homescore goalshome hometeamgoal hgoal score1",
        "ftag ag awaygoals awaygoal awayscore goalsaway awayteamgoal vgoal score2",
    ),
    "on_target": ("hst homeshotsontarget", "ast awayshotsontarget"),
    "shots": ("hs homeshots", "as awayshots"),
    "corners": ("hc homecorners", "ac awaycorners"),
    "red_cards": ("hr homeredcards", "ar awayredcards"),
}
# Bet365, or else the market's average, or else another bookmaker.
_BOOKMAKERS = ("b365", "avg", "bbav", "ps", "p", "wh", "bw", "iw", "avgc", "b365c", "psc", "odds")
_WANTED = {
    *" ".join([*_NAMES.values(), *map(" ".join, _COUNTS.values())]).split(),
    *(bookmaker + result for bookmaker in _BOOKMAKERS for result in "hda"),
}
_SCORE = r"^(\d{1,2})\s*[-–—−:]\s*(\d{1,2})(?:$|\s|\()"
_UNPLAYED = r"^(?i:[-–—:?\s]*|vs?\.?|n/?a|tb[acd]|p|p\s*[-–]\s*p|postponed|abandoned|cancell?ed)$"
_LAST_DAY = date(2999, 12, 31).toordinal()  # Databases write 9999-12-31 for "unknown".
_MOST = 200  # of anything that a team does in a match


def read_matches(source: Source, date_order: DateOrder | None = None) -> Matches:
    """A match that is given twice counts once. Rows without a score are fixtures."""
    frame = pl.concat(_read(each, date_order) for each in tables_of(source))
    if frame.is_empty():
        raise TextscapeError("Found no matches. Give a table of date, teams and score.")
    # China and Switzerland each have a Super League.
    shared = pl.col("country").drop_nulls().n_unique().over("league") > 1
    in_full = pl.concat_str("country", "league", separator=" ", ignore_nulls=True)
    frame = frame.with_columns(league=pl.when(shared).then(in_full).otherwise("league"))
    frame, teams = _numbered(frame, ["home", "away"])
    frame, leagues = _numbered(frame, ["league"])
    frame = _once_each(frame, teams).sort("day", "league", "home", "away")

    def columns(pattern: str) -> np.ndarray:
        return frame.select(pl.col(f"^{pattern}$")).to_numpy(order="c", writable=True)

    counts = {name: columns(rf"{name}\d") for name in (*_COUNTS, "odds")}
    for values in counts.values():  # Half a pair says nothing.
        values[np.isnan(values).any(axis=1)] = np.nan
    days, league = frame["day"].to_numpy(), frame["league"].to_numpy()
    return Matches(teams, leagues, days, league, columns("(home|away)"), **counts)


def tables_of(source: Source) -> list[Source]:
    """Files are read one by one, since each has its own columns and its own way with dates."""
    if isinstance(source, str | PathLike):
        path = Path(source)
        return [*sorted(path.rglob("*.csv"))] or [path] if path.is_dir() else [path]
    if isinstance(source, Iterator):
        source = list(source)
    if isinstance(source, Sequence) and source and not isinstance(source[0], dict):
        return [table for each in source for table in tables_of(each)]
    return [source]


def _read(source: Source, order: DateOrder | None) -> pl.DataFrame:
    # If the file has been edited, the general reader understands it or says what is wrong.
    with suppress(TextscapeError, OSError):
        published = read_as_published(source, _WANTED) if isinstance(source, Path) else None
        if published is not None:
            return _matches(published, order)
    table = read_table(source)
    try:
        return _matches(table, order)
    except TextscapeError as error:
        name = source.name if isinstance(source, Path) else name_of(source)
        raise TextscapeError(f"In {name}: {error}") from None


def _matches(table: pl.DataFrame, order: DateOrder | None) -> pl.DataFrame:
    columns = {key(column.name): column for column in reversed(table.get_columns())}
    empty = pl.Series("", [None] * table.height, pl.String)

    def find(names: str, need: str = "") -> pl.Series:
        found = next((columns[name] for name in names.split() if name in columns), empty)
        if found is empty and need:
            raise TextscapeError(
                f"No column holds the {need}. The columns are {', '.join(table.columns[:12])}. "
                "Name them date, home, away, home_goals and away_goals."
            )
        return found

    when = find(_NAMES["date"], "date")
    home, away = (_text(find(_NAMES[side], f"{side} team")) for side in ("home", "away"))
    month_first = _text(when).str.contains(r"^\d\d?[-./](?:1[3-9]|[23]\d)[-./]").any()
    abroad = [*map(key, table.columns[:2])] == ["country", "league"]  # The site's other layout.
    if not order and (abroad or {"div", "hometeam"} <= set(columns)) and not month_first:
        order = "dmy"  # football-data.co.uk's own, unless a spreadsheet has turned it round
    if when.dtype == pl.String:  # A match's day is the local one, so a zone must not move it.
        when = when.str.replace(r"^(\d{4}-\d\d-\d\d)[T ]\d.*", "$1")
    day = read_dates(when, order).dt.date().cast(pl.Int64) + date(1970, 1, 1).toordinal()
    found = {"day": day, "league": _text(find(_NAMES["league"])).fill_null("")}
    found |= {"home": home, "away": away, "country": _text(find("country") if abroad else empty)}

    odds_given = any(f"{bookmaker}d" in columns for bookmaker in _BOOKMAKERS if bookmaker != "p")
    for part, sides in _COUNTS.items():
        pair = [find(names) for names in sides]
        if part == "goals" and any(side is empty for side in pair):
            # A list of coming fixtures has no scores at all, but it has odds.
            fixtures = odds_given and all(side is empty for side in pair)
            score = _text(find(_NAMES["score"], "" if fixtures else "score"))
            understood = score.str.contains(_SCORE) | score.str.contains(_UNPLAYED)
            _refuse(~understood, score, "is not a score. Write it as in 2-1, or leave it empty")
            pair = [score.str.extract(_SCORE, side) for side in (1, 2)]
        found |= {f"{part}{side}": _count(pair[side], strict=part == "goals") for side in (0, 1)}
    unplayed = found["goals0"].is_null()
    _refuse(unplayed != found["goals1"].is_null(), home, "has half a score. Give both or neither")

    listed = home.is_not_null() & away.is_not_null()
    _refuse(~listed & ~unplayed, when, "has a score, but not two teams. Name both")
    _refuse(day.is_null() & ~unplayed, home, "has a score, but no date. Give its date")
    _refuse((day > _LAST_DAY) & ~unplayed, when, "is no day of a played match. Give its date")

    odds = np.full((3, table.height), np.nan)
    for bookmaker in _BOOKMAKERS:
        if f"{bookmaker}d" in columns and np.isnan(odds).any():
            theirs = np.array([_numbers(find(bookmaker + result)) for result in "hda"])
            sound = ((theirs > 1) & np.isfinite(theirs)).all(axis=0)
            odds = np.where(np.isnan(odds) & sound, theirs, odds)
    found |= {f"odds{place}": pl.Series(row, nan_to_null=True) for place, row in enumerate(odds)}
    return pl.DataFrame(found).filter(listed & day.is_not_null())


def _text(column: pl.Series) -> pl.Series:
    return as_text(column).str.strip_chars().replace("", None)


def _numbers(column: pl.Series) -> Floats:
    numbers = column.cast(pl.Float64, strict=False)
    if numbers.null_count() > column.null_count():
        numbers = _text(column).str.replace(",", ".").cast(pl.Float64, strict=False)
    return numbers.to_numpy()


def _count(column: pl.Series, *, strict: bool) -> pl.Series:
    numbers = _numbers(column)
    sound = numbers == numbers.round().clip(0, _MOST)
    if strict and not sound.all():
        text = _text(column)
        wrong = pl.Series(~sound) & ~text.str.contains(_UNPLAYED)
        _refuse(wrong, text, "is not a number of goals. Leave it empty if the match is unplayed")
    return pl.Series(np.where(sound, numbers, np.nan), nan_to_null=True)


def _refuse(wrong: pl.Series, shown: pl.Series, problem: str) -> None:
    if len(rows := wrong.arg_true()):
        raise TextscapeError(f'"{str(shown[rows[0]])[:60]}" in row {rows[0] + 1} {problem}.')


def _numbered(frame: pl.DataFrame, columns: list[str]) -> tuple[pl.DataFrame, list[str]]:
    """Numbers in place of names, and the most used spelling of each name."""
    counts = pl.concat([frame[name] for name in columns]).alias("name").value_counts()
    spellings = counts.sort("count", "name")["name"].to_list()
    best = {fold(spelling): spelling for spelling in spellings}
    places = {name: place for place, name in enumerate(sorted(best))}
    numbers = {spelling: places[fold(spelling)] for spelling in spellings}
    numbered = frame.with_columns(pl.col(columns).replace_strict(numbers, return_dtype=pl.Int64))
    return numbered, [best[name] for name in places]


def _once_each(frame: pl.DataFrame, teams: list[str]) -> pl.DataFrame:
    match = ["day", "home", "away"]
    for day, home in frame.filter(pl.col("home") == pl.col("away"))["day", "home"].head(1).rows():
        raise TextscapeError(
            f"{teams[home]} is both teams on {date.fromordinal(day)}. Correct one of them."
        )
    scores = frame.drop_nulls("goals0").unique([*match, "goals0", "goals1"]).select(match)
    for day, home, away in scores.filter(scores.is_duplicated()).sort(match).head(1).rows():
        raise TextscapeError(
            f"{teams[home]} against {teams[away]} on {date.fromordinal(day)} is given with two "
            "different scores. Remove the wrong one."
        )
    named_first = frame.sort("league", descending=True, maintain_order=True)
    return named_first.group_by(match).agg(pl.all().first(ignore_nulls=True))
