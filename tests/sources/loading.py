"""Reads a whole source for a test, checking what holds for every source."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import pytest
from hypothesis import HealthCheck, settings

from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.sources import ReadOptions, read

CASES = Path(__file__).parents[1] / "cases"
QUICK = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)


@dataclass
class Loaded:
    frame: pl.DataFrame
    columns: Columns
    notes: str
    batches: int

    def __getitem__(self, name: str) -> list[Any]:
        return self.frame[name].to_list()

    @property
    def texts(self) -> list[str]:
        return self.frame.select(self.columns.text_of()).to_series().to_list()


def load(source: Any, **options: Any) -> Loaded:
    reading = read(source, ReadOptions(**options))
    batches = list(reading.batches())
    assert all(batch.schema == batches[0].schema for batch in batches)
    frame, columns = pl.concat(batches), reading.columns
    assert reading.rows in (None, frame.height)
    assert frame[ID].drop_nulls().n_unique() == frame.height
    assert frame.schema[DATE] == pl.Datetime("us")
    for name in filter(None, (ID, *columns.text, columns.title, columns.id)):
        assert frame.schema[name] == pl.String
    return Loaded(frame, columns, " ".join(reading.notes), len(batches))


def refusal(source: Any, **options: Any) -> str:
    with pytest.raises(TextscapeError) as caught:
        read(source, ReadOptions(**options))
    return str(caught.value)
