"""A line plot as SVG."""

import math
from collections.abc import Mapping, Sequence
from html import escape

_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 690, 70, 344
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")

Points = Sequence[tuple[float, float]]


def line_plot(title: str, across: str, up: str, lines: Mapping[str, Points]) -> str:
    """Up to four named lines, with a mark at each point. `across` and `up` name the axes."""
    xs = _ticks([x for points in lines.values() for x, _ in points])
    ys = _ticks([y for points in lines.values() for _, y in points])

    def place(x: float, y: float) -> tuple[float, float]:
        return (
            round(_LEFT + (x - xs[0]) / (xs[-1] - xs[0]) * (_RIGHT - _LEFT), 1),
            round(_BOTTOM - (y - ys[0]) / (ys[-1] - ys[0]) * (_BOTTOM - _TOP), 1),
        )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'font-family="sans-serif" font-size="13" fill="#222"><title>{escape(title)}</title>',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(_LEFT, 24, title, "start", 'font-size="16" font-weight="bold"'),
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 12, across, "middle"),
        _text(-(_TOP + _BOTTOM) / 2, 16, up, "middle", 'transform="rotate(-90)"'),
    ]
    parts += [_text(place(x, 0)[0], _BOTTOM + 20, f"{x:,g}", "middle") for x in xs]
    for y in ys:
        height = place(0, y)[1]
        parts.append(f'<path d="M{_LEFT} {height}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(_text(_LEFT - 8, height + 4, f"{y:g}", "end"))
    for number, (name, points) in enumerate(lines.items()):
        colour, spots = _COLOURS[number], [place(*point) for point in points]
        path = " ".join(f"{x},{y}" for x, y in spots)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        key = _LEFT + 4 + 160 * number
        parts += [f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in spots]
        parts.append(f'<rect x="{key - 4}" y="43" width="12" height="4" fill="{colour}"/>')
        parts.append(_text(key + 12, 50, name, "start"))
    return "\n".join([*parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def _ticks(values: Sequence[float]) -> list[float]:
    """Two or more round numbers that span the values."""
    low, high = min(values), max(values)
    rough = (high - low or abs(high) / 10 or 1) / 6
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    first = math.floor(low / step)
    return [step * at for at in range(first, max(math.ceil(high / step), first + 1) + 1)]
