"""Prediction a segment at a time, on this machine or on a Dask cluster."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from textscape.building.crew import reporting_losses
from textscape.classify.classifier import Classifier
from textscape.columns import ID, Columns
from textscape.numerics.arrays import Bools
from textscape.numerics.executors import executor_for, mapped
from textscape.reports.contents import Contents
from textscape.reports.examples import Examples
from textscape.reports.teaching import predict

# The texts travel with each task, so this bounds the memory of a scheduler too.
_LOCAL_AT_ONCE, _REMOTE_AT_ONCE = 1, 32


def predict_segments(
    contents: Contents, selected: Bools, classifier: Classifier, words: int, scheduler: str | None
) -> pl.DataFrame:
    """Each selected document's `id`, `label`, `probability` and `words`."""
    work = partial(_predicted, classifier, words, contents.manifest.columns)
    at_once = _REMOTE_AT_ONCE if scheduler else _LOCAL_AT_ONCE
    with reporting_losses(), executor_for(scheduler, threads=1) as executor:
        return pl.concat(mapped(executor, work, _tables(contents, selected), at_once))


def _tables(contents: Contents, selected: Bools) -> Iterator[pl.DataFrame]:
    columns = contents.manifest.columns
    needed = dict.fromkeys(filter(None, [ID, columns.title, *columns.text]))
    for scan, start, stop in zip(
        contents.scans(), contents.starts, contents.starts[1:], strict=False
    ):
        if start == 0 or selected[start:stop].any():
            yield scan.select(*needed).collect().filter(selected[start:stop])


def _predicted(
    classifier: Classifier, words: int, columns: Columns, table: pl.DataFrame
) -> pl.DataFrame:
    every = pl.repeat(True, table.height, eager=True).to_numpy()
    examples = Examples(table, columns, [None] * table.height, lambda _: every)
    return predict(examples, classifier, words)
