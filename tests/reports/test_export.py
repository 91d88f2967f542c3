import csv
import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.generated import news_frame, typed_frame
from textscape import TextscapeError

READERS = {
    "csv": pl.read_csv,
    "tsv": lambda path: pl.read_csv(path, separator="\t"),
    "jsonl": pl.read_ndjson,
    "parquet": pl.read_parquet,
}


def rows_of(collection, path):
    collection.export(path)
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_table_is_the_input_and_then_each_documents_place(news):
    table = news.table(k=4)
    assert_frame_equal(table.drop("cluster", "cluster_name", "x", "y"), news_frame())
    assert (table.select("x", "y").to_numpy() == news.points().xy).all()
    groups = set(table.group_by("cluster", "cluster_name").len().rows())
    assert groups == {(each.id, each.name, each.size) for each in news.clusters(4)}


@pytest.mark.parametrize("extension", READERS)
def test_every_format_takes_every_type_and_only_the_selection(typed, tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    assert typed.export(path, where="river") == 2
    table = READERS[extension](path)
    assert table.columns == [*typed_frame().columns, "cluster", "cluster_name", "x", "y"]
    assert table["post"].to_list() == [2**60, 2**60 + 1]
    assert typed.export(path, where="absent") == 0


def test_lists_and_records_are_json_in_a_csv(typed, tmp_path):
    row = rows_of(typed, tmp_path / "out.csv")[0]
    assert [json.loads(row["tags"]), json.loads(row["authors"])] == [
        ["red", "Blue"],
        [{"name": "Ann"}],
    ]


def test_bytes_are_base64_in_text_formats(typed, tmp_path):
    typed.export(tmp_path / "out.jsonl")
    record = pl.read_ndjson(tmp_path / "out.jsonl").row(0, named=True)
    row = rows_of(typed, tmp_path / "out.csv")[0]
    assert record["raw"] == row["raw"] == "/w=="
    assert record["files"] == json.loads(row["files"]) == ["YQ=="]


def test_no_cell_or_heading_of_a_csv_runs_as_a_formula(build, tmp_path):
    cells = ["=1+1", " @SUM(1)", "+cmd", "-2+3", "\tx", "-1.5", "a=b"]
    frame = pl.DataFrame({"text": cells, "=kind": pl.Series(cells, dtype=pl.Categorical)})
    collection = build(frame, text="text")
    rows = rows_of(collection, tmp_path / "out.csv")
    expected = [f"'{cell}" for cell in cells[:5]] + cells[5:]
    assert [row["text"] for row in rows] == [row["'=kind"] for row in rows] == expected
    assert collection.table()["text"].to_list() == cells


def test_a_column_called_id_that_is_not_the_id_is_kept(build):
    table = build(pl.DataFrame({"id": [5, 5], "text": ["oak", "ash"]}), id="none").table()
    assert (table["id"].to_list(), table["textscape_id"].n_unique()) == ([5, 5], 2)


@pytest.mark.parametrize("name", ["out.doc", "absent/out.csv"])
def test_an_export_that_cannot_be_written_leaves_nothing(news, tmp_path, name):
    with pytest.raises(TextscapeError, match=r"out\."):
        news.export(tmp_path / name)
    assert not list(tmp_path.iterdir())
