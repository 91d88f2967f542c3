"""The prototype hierarchy: recognition against Faiss's exact L1 search, learning, and placement.

Fingerprints come from 1,000,000 synthetic documents. "Kept" is the share of each member's three
nearest siblings, by fingerprint, that are among its three nearest in x, y and z.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import faiss
import numpy as np
import polars as pl
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_mutual_info_score

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, named, seconds
from textscape.clusters.levels import Choices, learn_levels
from textscape.clusters.prototypes import BYTES, Prototypes
from textscape.layout.space import PLACINGS
from textscape.numerics.arrays import Bytes
from textscape.numerics.parallel import workers
from textscape.reports.contents import Contents
from textscape.reports.hierarchy_learning import Learned, learned
from textscape.store.snapshot import open_snapshot

_PROTOTYPES, _QUERIES, _NEAREST = 4096, 50_000, 3


def measure(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        source, folder = Path(scratch, "million.parquet"), Path(scratch, "built")
        pl.concat(corpora.synthetic(data)).write_parquet(source)
        textscape.build(source, folder)
        yield from speed(_learned(folder).fingerprints)
        yield from quality(data, folder)


def speed(fingerprints: Bytes) -> Iterator[Row]:
    known, queries = fingerprints[:_PROTOTYPES], fingerprints[-_QUERIES:]
    ours = Prototypes(known, np.full(_PROTOTYPES, 256 * BYTES, np.int32))
    faiss.omp_set_num_threads(workers())
    theirs, floats = faiss.IndexFlat(BYTES, faiss.METRIC_L1), queries.astype(np.float32)
    theirs.add(known.astype(np.float32))
    same = np.array_equal(theirs.search(floats, 1)[0][:, 0], ours.recognise(queries)[1])
    slow = seconds(partial(theirs.search, floats, 1), warm_up=False)
    fast = seconds(partial(ours.recognise, queries))
    for method, taken in ((named("faiss-cpu"), slow), ("Textscape", fast)):
        yield {
            f"Recognising {_QUERIES:,}, on {workers()} threads": method,
            "Seconds": f"{taken:.3f}",
            "Ratio": f"{slow / taken:.1f}x",
            "Same distances": same,
        }
    learning = partial(learn_levels, fingerprints, Choices())
    sizes = [len(level.prototypes.fields) for level in learning()]
    yield {
        "Fingerprints learned": f"{len(fingerprints):,}",
        "Seconds": f"{seconds(learning, repeats=1, warm_up=False):.1f}",
        "Prototypes by level": ", ".join(f"{size:,}" for size in sizes),
    }


def quality(data: Path, folder: Path) -> Iterator[Row]:
    for name in ("20news", "reuters", "movies"):
        corpus = corpora.load(data, name)
        textscape.build(corpus, folder)
        levels, rows, members, homes = _learned(folder)
        families = []
        for at, level in enumerate(levels):
            owners = level.owners if at else homes
            families += [members[owners == it] for it in range(len(level.prototypes.fields))]
            members, homes = level.prototypes.fingerprints, level.owners[homes] if at else homes
        families = [it for it in (*families, members) if len(it) >= 3 * _NEAREST]
        kept = {
            f"Kept: {placing}": f"{np.mean([_kept(it, place(it)) for it in families]):.0%}"
            for placing, place in PLACINGS.items()
        }
        agreement = adjusted_mutual_info_score(corpus["label"].gather(rows), homes)
        yield {"Corpus": name, "Top clusters": len(members), "AMI": f"{agreement:.3f}", **kept}


def _learned(folder: Path) -> Learned:
    return learned(Contents(open_snapshot(folder)), folder, Choices())


def _kept(fingerprints: Bytes, places: np.ndarray) -> float:
    itself = np.diag(np.full(len(places), np.inf))
    true, shown = (
        (gaps + itself).argsort(axis=1)[:, :_NEAREST]
        for gaps in (cdist(fingerprints, fingerprints, "cityblock"), cdist(places, places))
    )
    return float((true[:, :, None] == shown[:, None]).any(axis=2).mean())
