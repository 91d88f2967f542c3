"""The manual's examples, and the files and variables that they take a reader to have."""

import re
import shlex
import shutil
import textwrap
from datetime import date, timedelta
from pathlib import Path

import polars as pl
import scipy.cluster.hierarchy

import textscape
from tests.companions.scorerank.leagues import TEAMS, seasons
from tests.companions.verse.verses import METRE_OF, posts
from tests.generated import news_frame

COLLECTIONS = ("news", "reuters", "reviews", "site", "tickets")
TABLES = ("news", "reviews", "tickets", "new", "2025")
STREAM = b"The rain was falling through the night\nThe rain has put away the light\n"


def examples(page):
    """Each (language, code) in order: a Python block whole, and a shell block by command."""
    fenced = r"^ *```(\w*)\n(.*?)^ *```"
    for language, block in re.findall(fenced, page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        if language in ("python", "toml"):
            yield language, textwrap.dedent(block)
        elif language in ("sh", "console", ""):
            for line in block.replace("\\\n", " ").splitlines():
                if found := re.search(r"(?:^\s*|^\$ |\| )(?:textscape |(?=--\w))(.+)", line):
                    yield "sh", found[1]


def words(command):
    """A command's arguments as a shell would give them, up to any pipe or redirection."""
    given = []
    for word in shlex.split(command, comments=True):
        if word in ("|", ">", "&&"):
            break
        matches = sorted(map(str, Path().glob(word))) if re.match(r"\w*/?\*\.\w+$", word) else []
        given += matches or [word]
    return given


def write_files(folder):
    frame = _documents()
    for name in TABLES:
        frame.head(200).write_csv(folder / f"{name}.csv")
    for name in ("today", "2026"):
        later = frame.tail(40).with_columns(id="later" + pl.col("id"))
        later.write_csv(folder / f"{name}.csv")
    textscape.build(frame, folder / "DIR", text="text")
    for name in COLLECTIONS:
        shutil.copytree(folder / "DIR", folder / f"{name}.textscape")

    pl.DataFrame(posts()).write_csv(folder / "posts.csv")
    tweets = posts([*METRE_OF, "The delay was long and they lost my luggage"])
    pl.DataFrame(tweets).write_ndjson(folder / "tweets.jsonl")
    (folder / "alice.txt").write_text(".\n\n".join([*METRE_OF, "The queen was by the gate"]))
    (folder / "sea.txt").write_text("sail\nwhale\nharbour\n")
    (folder / "signatures.txt").write_text("newswire\n")

    matches = seasons().with_columns(
        pl.col("Div").replace({"D1": "E0", "D2": "E1"}),
        pl.col("Date").dt.offset_by("10y"),
        pl.col("HomeTeam", "AwayTeam").replace(TEAMS[:2], ["Arsenal", "Chelsea"]),
    )
    (folder / "results").mkdir()
    for (league,), rows in matches.group_by("Div"):
        rows.write_csv(folder / "results" / f"{league}.csv")
    shutil.copy(folder / "results" / "E0.csv", folder)


def variables():
    """What a Python example may use without defining it."""
    frame, news = news_frame(60), textscape.open("news.textscape")
    texts = frame["text"].to_list()
    return {
        "textscape": textscape,
        "scipy": scipy,
        "news": news,
        "films": news,
        "posts": posts(),
        "texts": texts,
        "more_texts": texts,
        "new_texts": texts,
        "labels": frame["label"],
    }


def _documents(count=1100):
    named = {0: "2688", 1: "T-1042"}
    extras = ("late delivery", "coffee from Brazil", "refund", "password reset", "")
    frame = news_frame(count)
    return frame.with_columns(
        id=pl.Series(named.get(row, str(1000 + row)) for row in range(count)),
        text=pl.col("text") + pl.Series(f" {extras[row % 5]}" for row in range(count)),
        date=pl.Series(date(2024, 1, 1) + timedelta(row * 37 % 1000) for row in range(count)),
        subject="title",
        body="text",
        team="label",
        places=pl.Series(("japan", "usa")[row % 7 % 2] for row in range(count)),
        points=pl.int_range(count) % 50,
    )
