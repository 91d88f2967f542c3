"""MiniLM: encoding speed beside sentence-transformers on identical passages, and clusters with it.

sentence-transformers needs an older `tokenizers`, so it runs in the Python named by TEXTSCAPE_PEER.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, seconds
from textscape.building.encoder import Encoder

MODEL = "Xenova/all-MiniLM-L6-v2"
_PEER = """
import json, sys, time, sentence_transformers as st
model = st.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
texts = json.load(sys.stdin)
model.encode(texts[:16])
start = time.perf_counter()
vectors = model.encode(texts)
print(json.dumps([st.__version__, time.perf_counter() - start, vectors.tolist()]))
"""


def measure(data: Path) -> Iterator[Row]:
    from sklearn.metrics import adjusted_mutual_info_score

    corpus = corpora.load(data, "20news")
    yield speed(corpus["text"].to_list())
    with TemporaryDirectory() as folder:
        built = textscape.build(corpus["text"].to_list(), f"{folder}/it", encoder=MODEL)
        score = adjusted_mutual_info_score(corpus["label"], built.table(20)["cluster"])
    yield {"Corpus": "20news", "AMI at 20 clusters": f"{score:.3f}"}


def speed(texts: list[str], count: int = 400) -> Row:
    encoder = Encoder(MODEL)
    # Short enough to be one passage, so that both read the same tokens.
    starts = (text[:800] for text in texts[: 2 * count] if text.strip())
    passages = [text for text in starts if len(encoder.tokens(text)) < 250][:count]
    line = [os.environ.get("TEXTSCAPE_PEER", sys.executable), "-c", _PEER]
    printed = subprocess.check_output(line, input=json.dumps(passages), text=True)
    version, theirs, vectors = json.loads(printed)
    cosines = (encoder.documents(passages) * np.array(vectors)).sum(axis=1)
    ours = seconds(lambda: encoder.documents(passages), repeats=1, warm_up=False)
    return {
        "Passages": len(passages),
        "Textscape": f"{ours:.2f} s",
        f"sentence-transformers {version}": f"{theirs:.2f} s",
        "Ratio": f"{theirs / ours:.1f}x",
        "Mean cosine": f"{cosines.mean():.3f}",
    }
