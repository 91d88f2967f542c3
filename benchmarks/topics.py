"""20 topics from one TF-IDF matrix. Coherence is the mean NPMI of each topic's top 10 terms."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import decomposition
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks import corpora
from benchmarks.measuring import Row, named, seconds
from textscape.topics.estimator import NMF


def measure(data: Path) -> Iterator[Row]:
    for name in ("20news", "reuters", "movies"):
        tfidf = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2)
        matrix = tfidf.fit_transform(corpora.load(data, name)["text"])
        theirs, ours = decomposition.NMF(20, random_state=0), NMF(20)
        slow = seconds(partial(theirs.fit, matrix), repeats=1, warm_up=False)
        fast = seconds(partial(ours.fit, matrix))
        for method, model, taken in [
            (named("scikit-learn"), theirs, slow),
            ("Textscape", ours, fast),
        ]:
            yield {
                "Corpus": name,
                "Method": method,
                "Seconds": f"{taken:.2f}",
                "Ratio": f"{slow / taken:.1f}x",
                "Error": f"{model.reconstruction_err_:.4f}",
                "Coherence": f"{_coherence(matrix, model.components_):.4f}",
            }


def _coherence(matrix: Any, topics: Any) -> float:
    present, scores = (matrix > 0).astype(np.float64).tocsc(), []
    for topic in topics:
        held = present[:, np.argsort(-topic)[:10]]
        together = (held.T @ held).toarray() / matrix.shape[0] + 1e-12
        alone = np.diag(together)
        npmi = np.log(together / np.outer(alone, alone)) / -np.log(together)
        scores.append(npmi[np.triu_indices(10, 1)].mean())
    return float(np.mean(scores))
