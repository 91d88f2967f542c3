"""Rhyme against the Chicago Rhyming Poetry Corpus, the lyric writer's queries, and found poems.

Every two line ends of a stanza are a pair. The million posts are the airline tweets, each with a
word swapped at random so that few are copies.
"""

import random
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import pronouncing
from sklearn.metrics import precision_recall_curve, roc_auc_score

from benchmarks.measuring import Row, command, named, seconds
from textscape.companions import verse

LINES = [
    ("As the winter air became more cold", "my heart grew warm and satisfied"),
    ("I walked alone along the road", "and all I felt was sorrow"),
    ("The morning sun began to shine", "and all the birds began to fly"),
    ("You left me here and I am sad", "the night is long, the room is dark"),
    ("He saw the ghost and he was scared", "and all at once the people shouted"),
    ("We built a house beside the stream", "and every night I had a hope"),
]
# The costs of sounds were looked at on these. The other poets are held out.
SEEN = ("brooke", "byron", "coleridge")


def measure(data: Path) -> Iterator[Row]:
    yield from separation(data)
    yield from queries(data)
    yield from million(data)


def separation(data: Path) -> Iterator[Row]:
    files = sorted((data / "rhymes").glob("*.pgold"))
    for name, some in {"All": files, "Held out": [f for f in files if f.stem not in SEEN]}.items():
        pairs = [pair for file in some for pair in _pairs(file)]
        truth = np.array([rhymes for _, _, rhymes in pairs])
        ours = np.array([verse.rhyme_score(a, b) for a, b, _ in pairs])
        rhymes = {word: set(pronouncing.rhymes(word)) for word in {a for a, _, _ in pairs}}
        theirs = np.array([a == b or b in rhymes[a] for a, b, _ in pairs])
        precision, recall, _ = precision_recall_curve(truth, ours)
        yield {
            "Poets": name,
            "Pairs": f"{len(pairs):,}",
            "AUC": f"{roc_auc_score(truth, ours):.3f}",
            "Recall at precision 0.95": f"{recall[precision >= 0.95].max():.3f}",
            f"{named('pronouncing')}: AUC": f"{roc_auc_score(truth, theirs):.3f}",
            "Its recall": f"{theirs[truth].mean():.3f}",
            "Its precision": f"{truth[theirs].mean():.3f}",
        }


def queries(data: Path) -> Iterator[Row]:
    lyricist = verse.Lyricist()
    lyricist.rhyme("It loads on the first day", "and then it is warm")
    for lines in LINES:
        ask = partial(lyricist.rhyme, *lines)
        first, again = seconds(ask, repeats=1, warm_up=False), seconds(ask)
        yield {
            "Lines": " / ".join(lines),
            "Top five": ", ".join("/".join(pair.words) for pair in ask().pairs[:5]),
            "New words": f"{first * 1000:.0f} ms",
            "Again": f"{again * 1000:.0f} ms",
        }
    words = sorted({a for file in (data / "rhymes").glob("*.pgold") for a, _, _ in _pairs(file)})
    words = [word for word in words if pronouncing.phones_for_word(word)]
    theirs = seconds(lambda: [pronouncing.rhymes(word) for word in words]) / len(words)
    ours = seconds(lambda: [verse.rhymes(word) for word in words]) / len(words)
    yield {
        "Exact look-up": f"{len(words):,} words",
        named("pronouncing"): f"{theirs * 1e6:.1f} µs",
        "rhymes": f"{ours * 1e6:.1f} µs",
        "Ratio": f"{theirs / ours:.1f}x",
    }


def million(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "posts.jsonl")
        million_posts(data).write_ndjson(file)
        cost = command("verse", "poem", file, "--about", "luggage", "--form", "sonnet", repeats=1)
    yield {
        "Posts": "1,000,000",
        "Sonnet": f"{cost.seconds:.1f} s",
        "Peak": f"{cost.megabytes:.0f} MB",
    }


def million_posts(data: Path) -> pl.DataFrame:
    tweets = pl.read_ndjson(data / "tweets" / "airline.jsonl.gz").select("date", "text")
    posts = tweets.sample(1_000_000, with_replacement=True, seed=0)
    rng, words, texts = random.Random(0), " ".join(tweets["text"]).split(), []
    for parts in map(str.split, posts["text"]):
        parts[rng.randrange(1, len(parts))] = rng.choice(words)
        texts.append(" ".join(parts))
    return posts.with_columns(text=pl.Series(texts))


def _pairs(file: Path) -> Iterator[tuple[str, str, bool]]:
    rows = [line.split() for line in file.read_text("utf-8", "replace").splitlines()]
    for at, row in enumerate(rows):
        if row and row[0].startswith("POEM"):
            for (a, one), (b, two) in combinations(zip(row[1:], rows[at + 1], strict=False), 2):
                yield a, b, one == two
