from datetime import UTC, date, datetime, timedelta, timezone

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.loading import QUICK, load, refusal
from textscape.columns import DATE
from textscape.sources.dates import parse_dates

DAY = datetime(2021, 4, 13)
TIME = datetime(2021, 4, 13, 15, 30)


def dated(*dates):
    return [{"text": "words", "date": value} for value in dates]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        *((v, DAY) for v in ("2021/4/13", "13.04.2021", "4/13/21", "13-04-21", "13-Apr-21")),
        *((v, DAY) for v in ("April 13th, 2021", "Tuesday, 13 APRIL 2021", "2021年4月13日")),
        *((v, DAY) for v in (20210413, 44299, "44299", date(2021, 4, 13), "4/13/2021 12:00 AM")),
        *(
            (v, TIME)
            for v in ("2021-04-13 15:30", "2021-04-13T17:30:00+02:00", "4/13/2021 3:30 PM")
        ),
        *((v, TIME) for v in ("Tue, 13 Apr 2021 11:30:00 EDT", "Tue Apr 13 15:30:00 +0000 2021")),
        *((v, TIME) for v in (1618327800, 1618327800000, "2021-04-13T15:30:00.000Z")),
        (TIME.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=2))), TIME),
        (2021, datetime(2021, 1, 1)),
        ("Sept 2021", datetime(2021, 9, 1)),
    ],
)
def test_the_usual_spellings_are_read(value, expected):
    assert load(dated(value))[DATE] == [expected]


def test_one_late_value_settles_the_order_for_the_whole_column(small_batches):
    found = load(dated(*["01/02/2024"] * 50, "01/13/2024"))
    assert found[DATE] == [datetime(2024, 1, 2)] * 50 + [datetime(2024, 1, 13)]


@pytest.mark.parametrize("others", [["03/04/2024"], ["13/01/2024", "01/13/2024"]])
def test_an_order_that_the_column_cannot_settle_is_not_guessed(others):
    rows = dated("01/02/2024", *others)
    found = load(rows)
    assert found.columns.date is None
    assert set(found[DATE]) == {None}
    assert "--date-order dmy" in found.notes
    assert "--date-order dmy" in refusal(rows, date="date")
    assert load(rows, date_order="dmy")[DATE][0] == datetime(2024, 2, 1)
    assert load(rows, date_order="mdy")[DATE][0] == datetime(2024, 1, 2)


def test_values_that_are_no_date_are_kept_and_reported():
    found = load(dated("2021-04-13", "13 April 2021", None, "2021-04-13", "2021-02-30", "soon"))
    assert found[DATE] == [DAY, DAY, None, DAY, None, None]
    assert found["date"][-1] == "soon"
    assert '2 rows, such as "2021-02-30" at the input row 5' in found.notes


SPELLINGS = ["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%B %d, %Y at %I:%M:%S %p", "%c"]
MOMENTS = st.datetimes(datetime(1700, 1, 1), datetime(2100, 1, 1))


@QUICK
@given(st.lists(st.tuples(MOMENTS, st.sampled_from(SPELLINGS)), min_size=1))
def test_whatever_strftime_writes_is_read_back(values):
    column = pl.Series([moment.strftime(spelling) for moment, spelling in values])
    assert parse_dates(column, "dmy").to_list() == [m.replace(microsecond=0) for m, _ in values]


@pytest.mark.parametrize(
    "spelling",
    [
        "Dienstag, 13. Juli 2021",
        "mar. 13 juil. 2021",
        "mar, 13 de julio de 2021",
        "13 июля 2021 г.",
        "13 lipca 2021",
        "13. heinäkuuta 2021",
        "13 luglio 2021",
        "Ter, 13 Jul 2021",
    ],
)
def test_month_names_are_read_in_other_languages(spelling):
    assert parse_dates(pl.Series([spelling]), "dmy")[0] == datetime(2021, 7, 13)
