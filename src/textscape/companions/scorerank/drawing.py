"""Markup in which every string is text unless made here, and a pair of axes to draw on."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

import numpy as np
from scipy.optimize import isotonic_regression

from textscape.companions.scorerank.matches import Floats

Ticks = Sequence[tuple[float, str]]


class Markup(str):
    """Already safe to put in a page."""


def tag(name: str, /, *children: str | Iterable[str], **attributes: object) -> Markup:
    """`class_` is written as class, and `data_team` as data-team."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(_short(value))}"'
        for key, value in attributes.items()
    )
    flat = (each for child in children for each in ([child] if isinstance(child, str) else child))
    inside = "".join(each if isinstance(each, Markup) else escape(each) for each in flat)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def svg(width: int, height: int, label: str, *children: str | Iterable[str]) -> Markup:
    return tag("svg", *children, viewBox=f"0 0 {width} {height}", role="img", aria_label=label)


def round_ticks(low: float, high: float, text: Callable[[float], str] = "{:g}".format) -> Ticks:
    """About six round values that span the range."""
    rough = max(high - low, 0.1) / 6
    steps = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10])
    step = steps[steps >= rough][0]
    first = int(np.floor(low / step))
    counts = range(first, max(int(np.ceil(high / step)), first + 1) + 1)
    return [(count * step, text(count * step)) for count in counts]


class Axes:
    """Each axis runs from its first tick to its last. A tick with no text draws nothing."""

    def __init__(self, xs: Ticks, ys: Ticks, size: tuple[int, int], right: int = 20) -> None:
        self.xs, self.ys, self.size = xs, ys, size
        self.left, self.right, self.top, self.bottom = 46, size[0] - right, 34, size[1] - 46

    def x(self, value: float) -> float:
        share = (value - self.xs[0][0]) / (self.xs[-1][0] - self.xs[0][0])
        return self.left + share * (self.right - self.left)

    def y(self, value: float) -> float:
        share = (value - self.ys[0][0]) / (self.ys[-1][0] - self.ys[0][0])
        return self.bottom - share * (self.bottom - self.top)

    def line(self, xs: Floats | Sequence[float], ys: Floats | Sequence[float], kind: str) -> Markup:
        known = ((x, y) for x, y in zip(xs, ys, strict=True) if not np.isnan(y))
        points = " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in known)
        return tag("polyline", points=points, class_=kind)

    def dot(self, x: float, y: float, radius: float, title: str, kind: str = "dot") -> Markup:
        return tag("circle", tag("title", title), cx=self.x(x), cy=self.y(y), r=radius, class_=kind)

    def chart(self, x_name: str, y_name: str, *marks: str | Iterable[str]) -> Markup:
        frame = [
            tag("text", y_name, x=0, y=14, class_="name"),
            tag("text", x_name, x=self.right, y=self.size[1] - 4, class_="name end"),
        ]
        for value, text in (tick for tick in self.ys if tick[1]):
            y = self.y(value)
            frame.append(tag("line", x1=self.left, x2=self.right, y1=y, y2=y))
            frame.append(tag("text", text, x=self.left - 8, y=y + 4, class_="end"))
        frame += [
            tag("text", text, x=self.x(value), y=self.bottom + 20, class_="middle")
            for value, text in self.xs
        ]
        return svg(
            *self.size, f"{y_name}, against {x_name}", tag("g", frame, class_="axes"), *marks
        )


def spread_out(places: Floats, gap: float) -> Floats:
    """Moves labels along a line until they are `gap` apart, keeping their order."""
    order, steps = np.argsort(places, kind="stable"), gap * np.arange(len(places))
    packed, moved = places[order] - steps, np.empty(len(places))
    moved[order] = isotonic_regression(packed).x + steps
    return moved


def _short(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)
