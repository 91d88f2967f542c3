"""Keyword search from query string to top 10, in microseconds a query, on all cores if batched.

Queries are two to five running words of random documents, and none is timed twice. All three stem,
drop stop words and give document numbers.
Set TEXTSCAPE_INDEXES to a folder to keep the indexes between runs.
"""

import os
import random
import re
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import polars as pl

import textscape
from benchmarks import corpora
from benchmarks.measuring import Row, command, named, seconds
from textscape.collection import Collection
from textscape.numerics.parallel import workers
from textscape.text.language import stop_words_of

# Every engine is given the same list, so all score the same postings.
_STOP_WORDS = sorted(stop_words_of("english"))
_RUNS = 8


class Engine(NamedTuple):
    one: Callable[[str], object]
    many: Callable[[list[str]], object]


def measure(data: Path) -> Iterator[Row]:
    with TemporaryDirectory() as temporary:
        kept = Path(os.environ.get("TEXTSCAPE_INDEXES", temporary))
        yield from compare("20news", corpora.load(data, "20news"), kept / "20news", 2000)
        synthetic = pl.concat(corpora.synthetic(data))
        yield from compare("1,000,000 synthetic", synthetic, kept / "million", 500)
        if not (kept / "small.textscape").exists():
            textscape.build(
                corpora.load(data, "20news").sample(200, seed=0), kept / "small.textscape"
            )
        folders = [kept / f"{name}.textscape" for name in ("small", "20news", "million")]
        yield from waits(folders, _queries(corpora.load(data, "20news")["text"], _RUNS))


def waits(folders: list[Path], queries: list[str]) -> Iterator[Row]:
    """Milliseconds for each other kind of search, by the size of the collection."""
    kinds: dict[str, Callable[[Collection, str], object]] = {
        "Opening": lambda it, _: textscape.open(it.path),
        "Hybrid": lambda it, query: it.search(query),
        "Hybrid, with snippets and copies": lambda it, query: [
            (hit.snippet, hit.copies) for hit in it.search(query)
        ],
        "Meaning": lambda it, query: it.search(query, mode="meaning"),
        "Phrase": lambda it, query: it.search(f'"{query}"'),
        "Three letters and *": lambda it, query: it.search(f"{query[:3]}*"),
        "A new filter": lambda it, query: it.search(f'{query} -label:"{query}"'),
        "Spelling": lambda it, query: it.suggest(f"{query}q"),
        "Similar": lambda it, query: it.similar(it.documents([len(query)])[0].id),
        "Duplicates": lambda it, _: it.duplicates(),
    }
    collections = list(map(textscape.open, folders))

    def row(kind: str, times: list[float]) -> Row:
        sizes = (f"{len(it):,} documents" for it in collections)
        return {"Milliseconds": kind} | {
            size: f"{time * 1e3:,.1f}" for size, time in zip(sizes, times, strict=True)
        }

    def median(work: Callable[[Collection, str], object], collection: Collection) -> float:
        fresh = iter(queries)
        return seconds(lambda: work(collection, next(fresh)), repeats=len(queries) - 1)

    for kind, work in kinds.items():
        yield row(kind, [median(work, it) for it in collections])
    whole = [command("search", folder, "space shuttle launch").seconds for folder in folders]
    yield row("`textscape search`, as a whole process", whole)


def compare(name: str, corpus: pl.DataFrame, stem: Path, count: int) -> Iterator[Row]:
    queries = _queries(corpus["text"], 2 * _RUNS * count)
    sets = [queries[start : start + count] for start in range(0, len(queries), count)]
    engines = {
        "Textscape": _textscape(corpus, stem.with_suffix(".textscape")),
        named("bm25s"): _bm25s(corpus["text"], stem.with_suffix(".bm25s")),
        named("tantivy"): _tantivy(corpus["text"], stem.with_suffix(".tantivy")),
    }
    for turn, (way, run) in enumerate((("one at a time", _in_turn), ("batched", _together))):
        # The engines take turns at each set, so that a slow spell of the machine costs all alike.
        runs = [
            [seconds(partial(run, it, own), repeats=1, warm_up=False) for it in engines.values()]
            for own in sets[turn * _RUNS :][:_RUNS]
        ]
        times = dict(zip(engines, np.median(runs[1:], axis=0) / count, strict=True))
        ours, *peers = times.values()
        shown = {engine: f"{time * 1e6:,.1f}" for engine, time in times.items()}
        yield {"Corpus": name, "Queries": way, **shown, "Ratio": f"{min(peers) / ours:.1f}x"}


def _in_turn(engine: Engine, queries: list[str]) -> object:
    return deque(map(engine.one, queries), maxlen=1)


def _together(engine: Engine, queries: list[str]) -> object:
    return engine.many(queries)


def _queries(texts: pl.Series, count: int) -> list[str]:
    rng, queries = random.Random(0), list[str]()
    while len(queries) < count:
        words = re.findall("[a-z]{2,}", texts[rng.randrange(len(texts))].lower())
        words = [word for word in words if word not in _STOP_WORDS]
        if len(words) >= (size := rng.randint(2, 5)):
            start = rng.randint(0, len(words) - size)
            queries.append(" ".join(words[start : start + size]))
    return queries


def _textscape(corpus: pl.DataFrame, path: Path) -> Engine:
    it = textscape.open(path) if path.exists() else textscape.build(corpus, path)
    return Engine(partial(it.search, mode="keyword"), partial(it.search_many, mode="keyword"))


def _bm25s(texts: pl.Series, path: Path) -> Engine:
    import bm25s
    import Stemmer

    stemmer = Stemmer.Stemmer("english")
    # Its Tokenizer class is several times faster on queries than its `tokenize` function.
    tokenizer = bm25s.tokenization.Tokenizer(stopwords=_STOP_WORDS, stemmer=stemmer)
    if not path.exists():
        index = bm25s.BM25()
        tokens = tokenizer.tokenize(texts.to_list(), return_as="tuple", show_progress=False)
        index.index(tokens, show_progress=False)
        index.save(path)
        tokenizer.save_vocab(path)
    index = bm25s.BM25.load(path, backend="numba")
    tokenizer.load_vocab(path)

    def many(queries: list[str], threads: int = workers()) -> object:
        ids = tokenizer.tokenize(queries, update_vocab=False, show_progress=False)
        return index.retrieve(ids, k=10, show_progress=False, n_threads=threads)

    return Engine(lambda query: many([query], 1), many)


def _tantivy(texts: pl.Series, path: Path) -> Engine:
    import tantivy

    schema, is_new = tantivy.SchemaBuilder(), not path.exists()
    schema.add_text_field("text", tokenizer_name="english", index_option="freq")
    analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    filters = tantivy.Filter
    for step in (
        filters.lowercase(),
        filters.custom_stopword(_STOP_WORDS),
        filters.stemmer("english"),
    ):
        analyzer = analyzer.filter(step)
    path.mkdir(exist_ok=True)
    index = tantivy.Index(schema.build(), str(path))
    index.register_tokenizer("english", analyzer.build())
    if is_new:  # One thread with room for everything makes one segment, which is its fastest.
        writer = index.writer(heap_size=2_000_000_000, num_threads=1)
        for text in texts:
            writer.add_document(tantivy.Document(text=text))
        writer.commit()
        writer.wait_merging_threads()
    index.reload()
    searcher, pool, threads = index.searcher(), ThreadPoolExecutor(workers()), workers()

    def one(query: str) -> object:
        return searcher.search(index.parse_query(query, ["text"]), 10, count=False).hits

    def many(queries: list[str]) -> object:
        shares = [queries[first::threads] for first in range(threads)]
        return list(pool.map(lambda share: list(map(one, share)), shares))

    return Engine(one, many)
