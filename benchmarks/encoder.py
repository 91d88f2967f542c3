"""MiniLM: encoding speed beside sentence-transformers on identical passages, and its clusters."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import textscape
from benchmarks import corpora, ranking, transformers_side
from benchmarks.measuring import Row, seconds
from textscape.building.encoder import Encoder

MODEL = "Xenova/all-MiniLM-L6-v2"


def measure(data: Path) -> Iterator[Row]:
    from sklearn.metrics import adjusted_mutual_info_score

    corpus = corpora.load(data, "20news")
    yield speed(corpus["text"].to_list())
    with TemporaryDirectory() as folder:
        built = textscape.build(corpus["text"].to_list(), f"{folder}/it", encoder=MODEL)
        score = adjusted_mutual_info_score(corpus["label"], built.table(20)["cluster"])
    yield {"Corpus": "20news", "AMI at 20 clusters": f"{score:.3f}"}
    for name, task in islice(ranking.tasks(data), 2):
        yield {"nDCG@10": name} | ranking.scores(task, MODEL)


def speed(texts: list[str], count: int = 400) -> Row:
    encoder = Encoder(MODEL)
    # Short enough to be one passage, so that both read the same tokens.
    starts = (text[:800] for text in texts[: 2 * count] if text.strip())
    passages = [text for text in starts if len(encoder.tokens(text)) < 250][:count]
    peer = transformers_side.run(transformers_side.encoded, passages)
    theirs = peer["seconds"]
    cosines = (encoder.documents(passages) * np.array(peer["vectors"])).sum(axis=1)
    ours = seconds(lambda: encoder.documents(passages), repeats=1, warm_up=False)
    return {
        "Passages": len(passages),
        "Textscape": f"{ours:.2f} s",
        peer["name"]: f"{theirs:.2f} s",
        "Ratio": f"{theirs / ours:.1f}x",
        "Mean cosine": f"{cosines.mean():.3f}",
    }
