"""Reading 1 GB of CSV and of JSON Lines beside Polars alone, and a folder on one core and all."""

import html
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl

from benchmarks.measuring import Row, named, seconds
from textscape.sources import ReadOptions, read
from textscape.sources.markup import read_html

_BYTES = 1_000_000_000
_STORIES_A_PAGE = 40
_timed = partial(seconds, warm_up=False)  # the median of three, for the peer too


def measure(data: Path) -> Iterator[Row]:
    stories = pl.read_ndjson(data / "reuters/reuters.jsonl.gz", infer_schema_length=None)
    stories = stories.select(pl.col(pl.String)).drop("id", strict=False)
    with tempfile.TemporaryDirectory() as folder:
        for kind, peer in (("csv", pl.read_csv), ("ndjson", pl.read_ndjson)):
            path = Path(folder, f"large.{kind}")
            copies = pl.concat([stories] * (_BYTES // len(getattr(stories, f"write_{kind}")()) + 1))
            getattr(copies.with_row_index("id"), f"write_{kind}")(path)
            yield _row(f"1 GB of {kind}", path, named("polars"), _timed(partial(peer, path)))
            path.unlink()
        for number, part in enumerate(stories.iter_slices(_STORIES_A_PAGE)):
            lines = html.escape("\n".join(part["text"].drop_nulls())).splitlines()
            Path(folder, f"{number}.html").write_text("".join(f"<p>{line}</p>" for line in lines))
        pages = list(Path(folder).iterdir())
        alone = _timed(lambda: [read_html(page, ReadOptions(), []) for page in pages])
        yield _row(f"{len(pages)} HTML pages", Path(folder), "parsing alone, on one core", alone)


def _row(name: str, source: Path, peer: str, theirs: float) -> Row:
    ours = _timed(lambda: sum(map(len, read(source, ReadOptions()).batches())))
    return {
        "Source": name,
        "Beside": f"{peer}: {theirs:.2f} s",
        "Textscape": f"{ours:.2f} s",
        "Time taken": f"{ours / theirs:.1f}x",
    }
