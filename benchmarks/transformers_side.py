"""The peers that need PyTorch. Their `tokenizers` is older than ours, so they run elsewhere.

TEXTSCAPE_PEER names their Python.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def run(peer: Callable[..., dict[str, Any]], *arguments: object) -> dict[str, Any]:
    """One of the functions below, in the other Python."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "call.json")).write_text(json.dumps(arguments))
        python = os.environ.get("TEXTSCAPE_PEER", sys.executable)
        subprocess.run([python, "-P", __file__, peer.__name__, file], check=True, stdout=sys.stderr)
        return json.loads(file.read_text())


def encoded(texts: list[str]) -> dict[str, Any]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(_MODEL)
    model.encode(texts[:16])
    start = time.perf_counter()
    vectors = model.encode(texts)
    taken, name = time.perf_counter() - start, "sentence-transformers"
    return {"name": f"{name} {version(name)}", "seconds": taken, "vectors": vectors.tolist()}


def bertopic(texts: list[str], counts: list[int]) -> dict[str, Any]:
    """BERTopic with its defaults, then cut to each count, with its outliers reassigned.

    Outliers go to the nearest topic by embedding, which scored better than its default, c-TF-IDF.
    """
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(_MODEL)
    start = time.perf_counter()
    embeddings = encoder.encode(texts)
    model = BERTopic(embedding_model=encoder).fit(texts, embeddings)
    taken, outliers, cuts = time.perf_counter() - start, model.topics_.count(-1) / len(texts), []
    for count in [None, *sorted(set(counts), reverse=True)]:
        if count:
            model.reduce_topics(texts, nr_topics=count + 1)  # The outliers count as one.
        topics = model.reduce_outliers(
            texts, model.topics_, strategy="embeddings", embeddings=embeddings
        )
        cuts.append(list(map(int, topics)))
    name = f"BERTopic {version('bertopic')}"
    return {"name": name, "seconds": taken, "outliers": outliers, "cuts": cuts}


if __name__ == "__main__":
    call = Path(sys.argv[2])
    call.write_text(json.dumps(globals()[sys.argv[1]](*json.loads(call.read_text()))))
