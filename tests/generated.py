"""Made-up news whose subjects are known."""

import random
from datetime import date, timedelta

import polars as pl

SUBJECTS = {
    "farming": "wheat,harvest,grain exports,barley,farmers,drought,tractor,fertiliser,silo,acres",
    "space": "orbit,NASA,rocket,launch pad,satellite,astronauts,telescope,comet,capsule,lunar",
    "football": "striker,goal,penalty kick,referee,league,stadium,goalkeeper,midfield,derby,coach",
    "banking": "loan,interest rates,mortgage,Federal Reserve,deposits,credit,bonds,lender,debt,yield",
    "medicine": "vaccine,patients,clinical trial,hospital,doctors,virus,surgery,dose,nurses,fever",
    "music": "guitar,album,concert hall,orchestra,singer,melody,violin,chorus,piano,drummer",
}
_COMMON = "report week people plan group year city change number result issue office".split()
_GLUE = "the of and in to with for was that on".split()


def news_frame(count=600, seed=0):
    rng = random.Random(seed)
    rows = []
    for number in range(count):
        label = list(SUBJECTS)[number % len(SUBJECTS)]
        own = SUBJECTS[label].split(",")
        words = [
            f"{rng.choice(_GLUE)} {rng.choice(own if rng.random() < 0.6 else _COMMON)}"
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
