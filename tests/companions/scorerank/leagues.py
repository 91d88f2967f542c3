"""Generated leagues with known strengths, in football-data.co.uk's columns."""

from datetime import date, timedelta

import numpy as np
import polars as pl
from scipy.stats import skellam

TEAMS = [
    "Málaga", "Köln", "Port Town", "Hill Rovers", "Lake City", "Old Athletic",
    "North End", "Vale United", "Bay Wanderers", "Moor Albion", "Forest Green", "River County",
]  # fmt: skip


def seasons(count=3, seed=0):
    """Two divisions of six, which swap a team each summer. The odds are the true chances."""
    random, strength, order = np.random.default_rng(seed), np.linspace(0.9, -0.9, 12), [*range(12)]
    rows = []
    for season in range(count):
        for tier in range(2):
            teams = order[6 * tier : 6 * tier + 6]
            for week in range(10):
                ring = [teams[0], *np.roll(teams[1:], week)]
                for place in range(3):
                    home, away = (ring[place], ring[5 - place])[:: 1 if week < 5 else -1]
                    day = date(2001 + season, 8, 18) + timedelta(26 * week + place // 2)
                    lead = (strength[home] - strength[away] + 0.25) / 2
                    rates = 1.3 * np.exp([lead, -lead])
                    on_target = random.poisson(rates / 0.3)
                    goals, shots = random.binomial(on_target, 0.3), on_target + random.poisson(6, 2)
                    true = skellam.sf(0, *rates), skellam.pmf(0, *rates), skellam.cdf(-1, *rates)
                    counts = np.concatenate([goals, on_target, shots]).tolist()
                    odds = [round(0.95 / float(chance), 2) for chance in true]
                    rows.append((f"D{tier + 1}", day, TEAMS[home], TEAMS[away], *counts, *odds))
        order[5], order[6] = order[6], order[5]
    names = "Div Date HomeTeam AwayTeam FTHG FTAG HST AST HS AS B365H B365D B365A"
    return pl.DataFrame(rows, names.split(), orient="row").sort("Date", maintain_order=True)


def results(*matches):
    """A frame of (home, away, home goals, away goals), one match a day."""
    rows = [(date(2020, 1, 1) + timedelta(day), *match) for day, match in enumerate(matches)]
    return pl.DataFrame(rows, ["date", "home", "away", "home_goals", "away_goals"], orient="row")
