"""Prediction a batch at a time, on this machine or on a Dask cluster."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import polars as pl

from textscape.building.crew import reporting_losses
from textscape.classify.classifier import Classifier
from textscape.columns import DATE, ID
from textscape.errors import TextscapeError
from textscape.numerics.executors import executor_for, mapped
from textscape.reports.examples import Examples
from textscape.reports.export import check_format, save_table
from textscape.sources.names import unused

# The texts travel with each task, so this bounds the memory of a scheduler too.
_LOCAL_AT_ONCE, _REMOTE_AT_ONCE = 1, 32


def predict(
    batches: Iterable[Examples],
    classifier: Classifier,
    words: int,
    scheduler: str | None,
    output: Path | None = None,
) -> pl.DataFrame:
    """Each document's `id`, `label`, `probability` and `words`.

    `output` gets the user's columns, then `predicted`, `probability` and `words`.
    """
    if words < 0:
        raise TextscapeError(f"--words must be 0 or more, not {words}.")
    results = _results(batches, classifier, words, scheduler)
    if output is None:
        return pl.concat(it.found for it in results)
    check_format(output)
    parts, files = [], []
    with TemporaryDirectory(prefix="textscape-") as folder:
        for number, result in enumerate(results):
            parts.append(result.found)
            files.append(Path(folder) / f"{number}.parquet")
            result.beside().write_parquet(files[-1])
        save_table(pl.scan_parquet(files, glob=False), output)
    return pl.concat(parts)


class _Result(NamedTuple):
    table: pl.DataFrame
    found: pl.DataFrame

    def beside(self) -> pl.DataFrame:
        theirs = self.table.drop(ID, DATE)
        ours = self.found.drop("id").rename({"label": "predicted"})
        return theirs.hstack(ours.rename(lambda name: unused(name, theirs.columns)))


def _results(
    batches: Iterable[Examples], classifier: Classifier, words: int, scheduler: str | None
) -> Iterator[_Result]:
    waiting: deque[pl.DataFrame] = deque()

    def texts() -> Iterator[pl.Series]:
        for batch in batches:
            waiting.append(batch.table)
            yield batch.texts

    at_once = _REMOTE_AT_ONCE if scheduler else _LOCAL_AT_ONCE
    with reporting_losses(), executor_for(scheduler, threads=1) as executor:
        for found in mapped(executor, partial(_predicted, classifier, words), texts(), at_once):
            table = waiting.popleft()
            yield _Result(table, found.insert_column(0, table[ID].alias("id")))


def _predicted(classifier: Classifier, words: int, texts: pl.Series) -> pl.DataFrame:
    found = classifier.explain(texts, words)
    kind = pl.Series(classifier.model_.classes).dtype
    kind = pl.List(kind) if classifier.model_.multilabel else kind
    reasons = [[word for word, _ in it.words] for it in found]
    return pl.DataFrame(
        [
            pl.Series("label", [it.label for it in found], kind),
            pl.Series("probability", [it.probability for it in found], pl.Float64),
            pl.Series("words", reasons, pl.List(pl.String)),
        ]
    )
