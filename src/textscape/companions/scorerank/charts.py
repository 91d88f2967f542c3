"""The report's charts. A team's marks carry its row in the standings, as `data-team`."""

from datetime import date

import numpy as np
import polars as pl

from textscape.companions.scorerank.drawing import Axes, Markup, round_ticks, spread_out, svg, tag
from textscape.companions.scorerank.matches import Floats, Ints
from textscape.companions.scorerank.scoring import Score

_COLOURED = 5
_HALF = (520, 400)
_THIRD = (350, 360)
_LETTER, _LINE = 7.5, 14  # About the size of a label's letter, in pixels.


def vote_graph(teams: pl.DataFrame, goals: Floats) -> Markup:
    """`goals` is by the team that conceded, then the team that scored."""
    count, ratings = teams.height, teams["rating"].to_numpy()
    angles = 2 * np.pi * np.arange(count) / count - np.pi / 2
    outward = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    centre, ring = np.array([370, 320]), 250
    places = centre + ring * outward
    radii = min(29, 2.6 * ring / count) * np.sqrt(ratings / ratings.max())
    edges = []
    for giver, taker in np.argwhere(goals > 0):
        start, end, share = places[giver], places[taker], goals[giver, taker] / goals.max()
        across = (end - start)[::-1] * [1, -1] / np.linalg.norm(end - start)
        bend = centre + 0.4 * ((start + end) / 2 - centre) + 16 * across
        half = 6.5 * share * across
        corners = (start, bend + half / 2, end + half, end - half, bend - half / 2, start)
        path = "M{} Q{} {} L{} Q{} {}Z".format(*(f"{x:.1f},{y:.1f}" for x, y in corners))
        edges.append(
            tag(
                "path",
                d=path,
                class_=f"vote {colour(taker)}",
                style=f"--share:{share:.2f}",
                data_team=taker,
                data_giver=giver,
            )
        )
    nodes = []
    for team, name in enumerate(teams["team"]):
        (x, y), (dx, dy) = places[team], outward[team]
        side = "middle" if abs(dx) < 0.05 else "end" if dx < 0 else "start"
        reach = radii[team] + 7
        label = tag("text", name, x=x + dx * reach, y=y + dy * (reach + 6) + 4, class_=side)
        disc = tag("circle", cx=x, cy=y, r=radii[team], class_="dot")
        nodes.append(_team(team, tag("title", f"{name}: {ratings[team]:.3f}"), disc, label))
    return svg(740, 640, "The vote graph", edges[::-1], nodes)


def against_position(teams: pl.DataFrame) -> Markup:
    last, ratings = int(teams["position"].to_numpy().max()), teams["rating"].to_numpy()
    marked = [(at, str(at)) for at in range(1, last + 1) if at == 1 or at % 5 == 0]
    ys = round_ticks(ratings.min(), ratings.max())
    axes = Axes([(0.3, ""), *marked, (last + 0.7, "")], ys, _HALF)
    # The teams about which the two orders most disagree are named without being asked for.
    named = {0, *(teams["rank"] - teams["position"]).abs().arg_sort(descending=True)[:4]}
    marks, taken = [], list[tuple[float, float, float]]()
    for team, (name, position, rating) in enumerate(teams["team", "position", "rating"].rows()):
        side = "end" if position > 0.9 * last else "start" if position < 0.1 * last else "middle"
        y = axes.y(rating) + (22 if position <= team else -12)
        width = _LETTER * len(name)
        left = axes.x(position) - width * {"start": 0, "middle": 0.5, "end": 1}[side]
        clear = all(abs(y - at) > _LINE or left > b or left + width < a for a, b, at in taken)
        if shown := team in named and clear:
            taken.append((left, left + width, y))
        kind = side if shown else f"{side} shy"
        label = tag("text", name, x=axes.x(position), y=y, class_=kind)
        dot = axes.dot(position, rating, 6.5, f"{name}: {rating:.3f}, position {position}")
        marks.append(_team(team, dot, label))
    agreed = axes.line(np.sort(teams["position"].to_numpy()), ratings, "guide")
    return axes.chart("League position", "Rating", agreed, marks)


def convergence(changes: list[float]) -> Markup:
    logs, passes = np.log10(np.maximum(changes, 1e-15)), np.arange(1.0, len(changes) + 1)
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    ys = [(power, "10" + str(power).translate(raised)) for power in range(-15, 1, 3)]
    axes = Axes(round_ticks(0, max(len(changes), 5)), ys, _HALF)
    dots = (
        axes.dot(at, log, 3.5, f"Iteration {at:.0f}: {10**log:.1e}")
        for at, log in zip(passes, logs, strict=True)
    )
    marks = tag("g", axes.line(passes, logs, "trace"), dots, class_="c0")
    return axes.chart("Iteration", "Change in the ranks", marks)


def over_time(teams: pl.DataFrame, days: Ints, ratings: Floats) -> Markup:
    """`ratings` is by day, then team."""
    every = range(days[0], days[-1] + 1)
    months = [(day, f"{d:%b %Y}" if d.month == 1 else f"{d:%b}") for day in every
              if (d := date.fromordinal(day)).day == 1]  # fmt: skip
    months = months[:: len(months) // 14 + 1]
    xs = [(days[0] - 1, ""), *months, (days[-1], "")]
    height = max(460, 80 + 19 * min(teams.height, 40))
    axes = Axes(xs, round_ticks(np.nanmin(ratings), np.nanmax(ratings)), (1100, height), 150)
    ends = np.array([axes.y(rating) for rating in ratings[-1]])
    labels = spread_out(ends, min(15, (axes.bottom - axes.top) / teams.height))
    labels += max(0, axes.top - labels.min()) - max(0, labels.max() - axes.bottom - 10)
    marks = [
        _team(
            team,
            axes.line(days.tolist(), ratings[:, team], "trace"),
            tag("path", d=f"M{axes.right + 3},{end:.1f} L{axes.right + 22},{y:.1f}", class_="lead"),
            tag("text", name, x=axes.right + 26, y=y + 4, class_="key"),
        )
        for team, (name, end, y) in enumerate(zip(teams["team"], ends, labels, strict=True))
    ]
    return axes.chart(f"Up to {date.fromordinal(days[-1])}", "Rating", marks[::-1])


def against_bookmaker(
    name: str, ours: Floats, theirs: Floats, titles: list[str], at: int
) -> Markup:
    ticks = round_ticks(-1, 1)
    axes = Axes(ticks, ticks, _THIRD)
    dots = (
        axes.dot(x, y, 2.6, title, "dot speck")
        for x, y, title in zip(theirs @ [1, 0, -1], ours @ [1, 0, -1], titles, strict=True)
        if not np.isnan(x + y)
    )
    marks = tag("g", dots, class_=colour(at))
    return axes.chart("Bookmaker", name, axes.line([-1, 1], [-1, 1], "guide"), marks)


def calibration(score: Score) -> Markup:
    ticks = round_ticks(0, 1, "{:.0%}".format)
    axes, most = Axes(ticks, ticks, _THIRD), max(each.count for each in score.calibration)
    dots = (
        axes.dot(
            each.forecast,
            each.observed,
            3 + 8 * (each.count / most) ** 0.5,
            f"{each.count} chances of about {each.forecast:.0%}: {each.observed:.0%} came true",
        )
        for each in score.calibration
    )
    marks = tag("g", dots, class_="c0")
    return axes.chart("Forecast", "Came true", axes.line([0, 1], [0, 1], "guide"), marks)


def _team(team: int, *marks: Markup) -> Markup:
    return tag("g", *marks, class_=f"team {colour(team)}", data_team=team)


def colour(team: int) -> str:
    return f"c{team}" if team < _COLOURED else "rest"
