"""Made-up film plots in six genres, with one rare word planted across them."""

import random

import polars as pl

_SYLLABLES = [first + second for first in "bdfgklmnprtvz" for second in "aou"]
PLANTED = [f"f{number}" for number in range(6)]
STRAY = "f6"


def films_frame():
    """The first six films, one of each genre, are full of angels. The seventh has one."""
    rng = random.Random(0)
    genres = [["".join(rng.choices(_SYLLABLES, k=4)) for _ in range(60)] for _ in range(6)]
    texts = [" ".join(rng.choices(genres[number % 6], k=25)) for number in range(300)]
    for number in range(7):
        texts[number] += " angels" * (4 if number < 6 else 1)
    ids = [f"f{number}" for number in range(300)]
    return pl.DataFrame({"id": ids, "text": texts, "odd": [it in PLANTED for it in ids]})
