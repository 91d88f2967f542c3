"""From a list of strings to a term matrix, with default settings on both sides."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, named, seconds


def measure(data: Path) -> Iterator[Row]:
    for name in ("20news", "reuters", "yelp"):
        texts = corpora.load(data, name)["text"].to_list()
        theirs = seconds(partial(CountVectorizer().fit_transform, texts))
        ours = seconds(partial(textscape.Vectorizer().fit_transform, texts), repeats=7)
        yield {
            "Corpus": name,
            f"CountVectorizer, {named('scikit-learn')}": f"{theirs:.3f} s",
            "Vectorizer": f"{ours:.3f} s",
            "Ratio": f"{theirs / ours:.1f}x",
        }
