from datetime import datetime

import polars as pl
import pytest

from textscape.errors import TextscapeError
from textscape.sources import ReadOptions, read_dates, read_table


def test_a_table_without_text_is_typed_and_dated_across_its_files(save):
    paths = [
        save("a.csv", "Date,Goals,Odds,,\n01/02/10,3,1.5,,\n,,,,\n"),
        save("b.csv", "date;Goals;Code\n14/08/2019;0;007\n"),
    ]
    assert read_table(paths, ReadOptions(date="DATE")).rows() == [
        (datetime(2010, 2, 1), 3, 1.5, None),
        (datetime(2019, 8, 14), 0, None, "007"),
    ]


@pytest.mark.parametrize(
    ("values", "cause"), [(["01/02/2024"], "--date-order"), (["2024-01-02", "soon"], "in row 2")]
)
def test_dates_are_never_guessed_or_dropped(values, cause):
    with pytest.raises(TextscapeError, match=cause):
        read_dates(pl.Series("day", values))
