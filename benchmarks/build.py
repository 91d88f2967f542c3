"""All of 20news: `textscape build` as a whole process, against glue that is imported and warm."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora, peers
from benchmarks.measuring import Row, command, named, seconds


def measure(data: Path) -> Iterator[Row]:
    texts = corpora.load(data, "20news")["text"].to_list()
    with TemporaryDirectory() as folder:
        arguments = ("build", *sorted((data / "20news").glob("*.gz")), "-o", f"{folder}/news")
        cache = {**os.environ, "NUMBA_CACHE_DIR": f"{folder}/cache"}
        first = command(*arguments, repeats=1, env=cache)
        ours = command(*arguments, repeats=5, env=cache)
    glue = seconds(lambda: peers.glue(texts))
    libraries = ", ".join(map(named, ["scikit-learn", "umap-learn", "evoc", "tantivy"]))
    for name, taken, memory in [
        (f"Glue: {libraries}", glue, ""),
        ("Textscape", ours.seconds, f"{ours.megabytes:.0f}"),
        ("Textscape, first run ever", first.seconds, f"{first.megabytes:.0f}"),
    ]:
        yield {"": name, "Seconds": f"{taken:.2f}", "Ratio": f"{glue / taken:.1f}x", "MB": memory}
    yield {"Command": "textscape --help", "Seconds": f"{command('--help', repeats=7).seconds:.2f}"}
