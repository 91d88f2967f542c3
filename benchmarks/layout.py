"""The share of each document's 15 nearest neighbours that are among its 15 nearest on the map."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.neighbors import NearestNeighbors

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, named
from textscape.numerics.arrays import Floats, Offsets
from textscape.reports.contents import Contents
from textscape.store.snapshot import open_snapshot


def measure(data: Path) -> Iterator[Row]:
    import umap

    for name in ("20news", "reuters", "movies", "yelp"):
        with TemporaryDirectory() as folder:
            built = textscape.build(corpora.load(data, name)["text"], f"{folder}/built")
            landmarks = Contents(open_snapshot(built.path)).model.landmarks
        # Copies count once, since they would be each other's neighbours on any map.
        vectors, ours = landmarks.nearby.vectors, landmarks.xy[landmarks.nearby.ids]
        theirs = umap.UMAP(metric="cosine").fit_transform(vectors)
        true = _neighbours(vectors)
        yield {"Corpus": name} | {
            method: f"{(_neighbours(xy)[:, :, None] == true[:, None]).any(axis=2).mean():.1%}"
            for method, xy in [(named("umap-learn"), theirs), ("Textscape", ours)]
        }


def _neighbours(points: Floats) -> Offsets:
    return NearestNeighbors(n_neighbors=15).fit(np.array(points)).kneighbors(return_distance=False)
