"""A made-up story among unrelated news: an earthquake, and the three things that came of it."""

import random
from datetime import datetime, timedelta

import polars as pl

from tests.generated import news_frame

QUAKE = "earthquake Valdoria tremor epicentre magnitude"
THREADS = {
    "oil": "pipeline crude refinery barrels tanker pumping valves terminal wellhead diesel",
    "aid": "shelter tents blankets volunteers rescue survivors convoy rations charity camps",
    "vote": "election ballot senate opposition minister resignation coalition campaign poll mayor",
}
DAY = datetime(2024, 3, 20)


def saga_frame():
    rng = random.Random(0)

    def article(id, days, text, points=1):
        date = None if days is None else DAY + timedelta(days=days)
        url = f"https://example.org/{id}"
        return {"id": id, "title": "", "text": text, "date": date, "points": points, "url": url}

    opening = f"{QUAKE} {QUAKE} struck overnight, shaking towns"
    rows = [
        article("warning", -30, f"{QUAKE} seismologists forecast faultline strain sensors"),
        article("quake", 0, opening),
        article("same-moment", 0, f"{QUAKE} bulletin flash urgent wire"),
        article("repeat", 1, f"{opening} Corrected"),
        article("undated", None, f"{QUAKE} archive photographs museum"),
        article("alone", 2, "origami cranes folded from washi"),
    ]
    for name, words in THREADS.items():
        for number in range(6):
            own = " ".join(rng.sample(words.split(), 5))
            points = 900 if (name, number) == ("oil", 4) else 1
            text = f"{QUAKE}. {own}. {name}a{number} {name}b{number}"
            rows.append(article(f"{name}{number}", 1 + 2 * number, text, points))
    rest = news_frame(300).drop("label").with_columns(pl.col("date").cast(pl.Datetime("us")))
    return pl.concat([pl.DataFrame(rows), rest], how="diagonal")


def site_frame():
    """Two groups of linked pages and one by itself, with ids and titles that XML dislikes."""
    ids = ['a&"b"', "<c>", "d\te", "f\x03", "g", "h", "lone"]
    links = [[ids[1], ids[2]], [ids[2]], [ids[0], ids[3]], [], ["h"], [], []]
    texts = ["wheat harvest", "wheat harvest barley", "rocket orbit", "rocket orbit comet"]
    texts += ["violin concert", "violin concert piano", "origami"]
    titles = [f"{{x}} <b>{text}</b> é\x01" for text in texts]
    return pl.DataFrame({"id": ids, "title": titles, "text": texts, "links": links})
