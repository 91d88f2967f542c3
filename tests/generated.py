"""Made-up documents: news whose subjects are known, and columns of every type."""

import random
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import polars as pl

SUBJECTS = {
    "farming": "wheat,harvest,grain exports,barley,farmers,drought,tractor,fertiliser,silo,acres",
    "space": "orbit,NASA,rocket,launch pad,satellite,astronauts,telescope,comet,capsule,lunar",
    "football": "striker,goal,penalty kick,referee,league,stadium,goalkeeper,midfield,derby,coach",
    "banking": "loan,interest rates,mortgage,Federal Reserve,deposits,credit,bonds,lender,debt,"
    "yield",
    "medicine": "vaccine,patients,clinical trial,hospital,doctors,virus,surgery,dose,nurses,fever",
    "music": "guitar,album,concert hall,orchestra,singer,melody,violin,chorus,piano,drummer",
}
_COMMON = "report week people plan group year city change number result issue office"
_GLUE = "the of and in to with for was that on"


def news_frame(count=600, seed=0):
    rng = random.Random(seed)
    rows, common, glue = [], _COMMON.split(), _GLUE.split()
    for number in range(count):
        label = list(SUBJECTS)[number % len(SUBJECTS)]
        own = SUBJECTS[label].split(",")
        words = [
            f"{rng.choice(glue)} {rng.choice(own if rng.random() < 0.6 else common)}"
            for _ in range(rng.randint(12, 40))
        ]
        rows.append(
            {
                "id": f"n{number}",
                "title": " and ".join(rng.sample(own, 2)),
                "text": " ".join(words) + f" in {rng.randint(1990, 1992)}. Newswire",
                "date": date(2024, 1, 1) + timedelta(days=number % 90),
                "label": label,
            }
        )
    return pl.DataFrame(rows)


def typed_frame():
    return pl.DataFrame(
        {
            "id": ["a", "b", "c"],
            "text": ["river flooding", "river levels", "concert tickets"],
            "date": [date(2023, 12, 31), date(2024, 2, 29), None],
            "seen": [datetime(2024, 1, 1, 23, 59, tzinfo=UTC), None, None],
            "stars": pl.Series([1, 5, None], dtype=pl.UInt8),
            "post": [2**60, 2**60 + 1, -3],
            "score": pl.Series([0.1, 2.5, float("nan")], dtype=pl.Float32),
            "price": [Decimal("1.10"), Decimal("2.00"), None],
            "open": [True, False, None],
            "Home Town": ["New York", "Orle\u0301ans", "=1+1"],
            "kind": pl.Series(["x", "y", "@z"], dtype=pl.Categorical),
            "tags": [["red", "Blue"], [], None],
            "sizes": [[1, 2], [3], []],
            "authors": [[{"name": "Ann"}], None, [{"name": "Bo"}]],
            "raw": [b"\xff", b"a", None],
            "took": [timedelta(seconds=1), None, None],
            "at": [time(9, 30), None, None],
            "Stars": [7, 8, 9],
            "files": [[b"a"], [], None],
            "nothing": [None] * 3,
        }
    )
