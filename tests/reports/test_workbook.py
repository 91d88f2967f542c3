from datetime import datetime

import polars as pl
from openpyxl import load_workbook


def read(collection, folder):
    collection.export(folder / "out.xlsx")
    header, *rows = load_workbook(folder / "out.xlsx").active.iter_rows()
    assert all(cell.data_type != "f" and not cell.hyperlink for row in rows for cell in row)
    return {name.value: [row[at].value for row in rows] for at, name in enumerate(header)}


def test_text_stays_as_typed_and_never_runs(build, tmp_path):
    texts = ["=1+1", "{=SUM(1)}", "@SUM(1,2)", "<r>x</r>", "007", "https://example.com"]
    assert read(build(pl.DataFrame({"text": texts})), tmp_path)["text"] == texts


def test_values_keep_their_types_and_every_digit(typed, tmp_path):
    columns = read(typed, tmp_path)
    assert columns["post"] == [str(2**60), str(2**60 + 1), -3]
    assert columns["date"] == [datetime(2023, 12, 31), datetime(2024, 2, 29), None]
    assert (columns["open"], columns["price"]) == ([True, False, None], [1.1, 2, None])


def test_a_text_too_long_for_a_cell_runs_on(build, tmp_path):
    text = "word 😀" * 6000
    columns = read(build(pl.DataFrame({"text": [text]})), tmp_path)
    parts = [values[0] for name, values in columns.items() if name.startswith("text")]
    assert "".join(parts) == text
    assert max(len(part.encode("utf-16-le")) for part in parts) <= 2 * 32_767
