from datetime import datetime

import pandas as pd
import pytest
import xlsxwriter
import xlwt

from tests.sources.loading import load, refusal
from textscape.columns import DATE, ID

ROWS = [
    ["Reviews of April"],
    [],
    ["ID", " Comment ", "Date", "Score", "Price"],
    ["007", "NA", datetime(2021, 4, 3), 1.234, "1,5"],
    [],
    [8, "Très bon", datetime(2021, 4, 5, 15, 30), 2, "2,25"],
    ["Total", None, None, 3.234],
]


def write(path, sheets):
    if path.suffix == ".ods":
        with pd.ExcelWriter(path) as book:
            for name, rows in sheets.items():
                frame = pd.DataFrame([dict(enumerate(row)) for row in rows])
                frame.to_excel(book, sheet_name=name, header=False, index=False)
        return path
    old = path.suffix == ".xls"
    book = xlwt.Workbook() if old else xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"})
    for name, rows in sheets.items():
        sheet = book.add_sheet(name) if old else book.add_worksheet(name)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                dated = old and isinstance(cell, datetime)
                sheet.write(row, column, cell, *[xlwt.easyxf(num_format_str="d/m/yy")] * dated)
    book.save(path) if old else book.close()
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_sheet_is_read_as_people_lay_it_out(tmp_path, kind, small_batches):
    found = load(write(tmp_path / f"a.{kind}", {"April": ROWS}))
    assert found.frame.select(ID, "Comment", DATE, "Score", "Price").rows() == [
        ("007", "NA", datetime(2021, 4, 3), 1.234, 1.5),
        ("8", "Très bon", datetime(2021, 4, 5, 15, 30), 2, 2.25),
    ]
    assert "row 7, which sums" in found.notes


def test_a_cover_is_passed_over_and_any_sheet_can_be_named(tmp_path):
    sheets = {"Cover": [["Hello"]], "April": ROWS, "May": [["text"], ["Late"]]}
    path = write(tmp_path / "a.xlsx", sheets)
    assert 'the sheet "April"' in load(path).notes
    assert load(path, sheet="may").texts == load(path, sheet="3").texts == ["Late"]
    assert "Its sheets are Cover, April, May" in refusal(path, sheet="June")


def test_a_damaged_workbook_is_refused(save):
    assert "cannot be read as a workbook" in refusal(save("a.xlsx", b"PK\x03\x04cut"))


def far_cell(path, row, column, value):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([["id", "text"], ["a", "One"], ["b", "Two"]]):
            sheet.write_row(number, 0, cells)
        sheet.write(row, column, value)
    return path


def test_a_stray_cell_adds_nothing_and_a_far_row_keeps_its_number(tmp_path):
    found = load(far_cell(tmp_path / "a.xlsx", 9, 16_383, " "))
    assert (found.texts, found.frame.width) == (["One", "Two"], 4)
    assert "row 50000" in refusal(far_cell(tmp_path / "b.xlsx", 49_999, 0, "a"))


def test_a_sheet_of_too_great_an_extent_names_the_cause(tmp_path):
    assert "Delete the stray cells" in refusal(far_cell(tmp_path / "a.xlsx", 10**6, 16_383, "x"))
