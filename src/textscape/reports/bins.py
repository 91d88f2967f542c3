"""Where to cut numbers and dates for a histogram. A bin holds its lower edge but not its upper."""

import math
from datetime import datetime

import numpy as np
import polars as pl
from numpy.typing import NDArray

Reals = NDArray[np.float64]

_NUMBER_BINS = 30
_DATE_BINS = 250
# Each unit's interval in Polars, and about how many seconds it lasts.
_UNITS = {
    "minute": ("1m", 60),
    "hour": ("1h", 3600),
    "day": ("1d", 86_400),
    "week": ("1w", 604_800),
    "month": ("1mo", 2_630_000),
    "year": ("1y", 31_560_000),
    "decade": ("10y", 315_600_000),
    "century": ("100y", math.inf),
}


def number_edges(values: Reals, whole: bool) -> Reals:
    """Round edges around some finite values: evenly spaced, or 1, 2, 5, 10 for a long tail."""
    low, high = float(values.min()), float(values.max())
    step = _round_up(max((high / _NUMBER_BINS - low / _NUMBER_BINS), abs(high) * 1e-12) or 1)
    if whole and step <= 1:
        return np.arange(low, high + 2)
    if low >= 0 and np.quantile(values, 0.9) < high / 15:
        least = max(float(values[values > 0].min()), high * 1e-9)
        powers = range(math.floor(math.log10(least)), math.floor(math.log10(high)) + 2)
        edges = np.array([0, *(float(f"{n}e{power}") for power in powers for n in (1, 2, 5))])
    else:
        steps = range(math.floor(low / step) - 1, math.floor(high / step) + 3)
        edges = np.array([float(f"{count * step:.14g}") for count in steps])
    first, last = np.searchsorted(edges, [low, high], side="right")
    return edges[first - 1 : last + 1]


def date_edges(dates: pl.Series) -> tuple[str, Reals]:
    """The finest calendar unit that needs few bins, and its edges in milliseconds since 1970."""
    dates = dates.drop_nulls()
    ends = dates.gather([dates.arg_min() or 0, dates.arg_max() or 0])
    span = np.ptp(ends.dt.epoch("ms").to_numpy()) / 1000
    timed = (dates != dates.dt.truncate("1d")).any()
    unit, every = next(
        (unit, every)
        for unit, (every, seconds) in _UNITS.items()
        if span / seconds <= _DATE_BINS and (timed or seconds >= 86_400)
    )
    if every.endswith("y"):  # Polars counts runs of years from 1970.
        step = int(every[:-1])
        first, last = (year // step * step for year in ends.dt.year())
        years = np.arange(first, last + 2 * step, step) - datetime(1970, 1, 1).year
        return unit, years.astype("datetime64[Y]").astype("datetime64[ms]").astype(np.float64)
    starts = pl.lit(ends.dt.truncate(every))
    edges = pl.datetime_range(starts.first(), starts.last().dt.offset_by(every), every)
    return unit, pl.select(edges.dt.epoch("ms")).to_series().to_numpy().astype(np.float64)


def _round_up(step: float) -> float:
    power = 10.0 ** math.floor(math.log10(step))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= step)
