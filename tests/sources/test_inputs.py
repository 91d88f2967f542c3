import subprocess
import sys
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from tests.sources.loading import CASES, load, refusal
from textscape.columns import DATE, ID
from textscape.sources import ReadOptions, name_of, read, signature

TEXTS = ["late parcel", None, "wet book"]


@pytest.mark.parametrize(
    "make",
    [
        list,
        iter,
        pl.Series,
        pd.Series,
        lambda texts: np.array(texts, object),
        lambda texts: pl.DataFrame({"a": texts}),
        lambda texts: pl.LazyFrame({"a": texts}),
        lambda texts: pd.DataFrame({0: texts}),
        lambda texts: pd.Series(texts).tolist(),
        lambda texts: [{"body": text} for text in texts],
    ],
)
def test_data_in_memory_gives_a_document_a_row(make):
    found = load(make(TEXTS))
    assert (found[ID], found.texts) == (["0", "1", "2"], ["late parcel", "", "wet book"])


def test_strings_are_kept_whatever_they_hold():
    assert load(["a\0b", "c\udcb2", "x" * 5000, ""]).texts == ["a\0b", "c\ufffd", "x" * 5000, ""]
    assert load([None, None]).texts == ["", ""]


def test_a_pandas_frame_keeps_its_index_and_types():
    frame = pd.DataFrame(
        {
            "text": ["late", "wet"],
            "date": pd.to_datetime(["2021-04-13", None]),
            "label": pd.Categorical(["a", "b"]),
            "count": pd.array([1, None], "Int64"),
            "mixed": [1, "one"],
        },
        index=pd.Index([7, 8], name="id"),
    )
    assert load(frame).frame.select(ID, DATE, "label", "count", "mixed").rows() == [
        ("7", datetime(2021, 4, 13), "a", 1, "1"),
        ("8", None, "b", None, "one"),
    ]


def test_parquet_keeps_its_types(tmp_path, small_batches):
    frame = pl.DataFrame(
        {"text": ["words"] * 99, "zip": "12345", "n": range(99), "v": [[0.5]] * 99}
    )
    frame.write_parquet(path := tmp_path / "a [1].parquet")
    assert load(path).frame.drop(ID, DATE).equals(frame)


def test_file_names_in_a_list_of_strings_are_refused(save, tmp_path):
    paths = [save("a.csv", "text\nlate"), save("b.csv", "text\nwet")]
    assert "give Paths" in refusal([str(path) for path in paths])
    assert load(str(paths[0])).texts == ["late"]
    assert sorted(load(tmp_path.glob("*.csv")).texts) == ["late", "wet"]


def test_what_cannot_be_read_is_refused_with_the_reason(save, tmp_path):
    assert "no file or folder" in refusal(tmp_path / "missing.csv")
    assert "ends in one of .csv" in refusal(save("a.exe", "MZ"))
    assert "cannot be read as Parquet" in refusal(save("a.parquet", "text\nwords"))
    assert "no documents" in refusal([])
    assert "from the int 1" in refusal([1, 2])
    assert "Give paragraphs" in refusal(["words"], split="lines")


def test_a_source_is_named_after_its_first_file(tmp_path):
    (folder := tmp_path / "notes.2024").mkdir()
    sources = ["data/reuters.jsonl.gz", [Path("v1.2.csv"), Path("b.csv")], folder, ["words"]]
    assert list(map(name_of, sources)) == ["reuters", "v1.2", "notes.2024", "documents"]


def test_the_signature_follows_the_documents_and_nothing_else(save, tmp_path):
    first = save("a.txt", "one")
    seen = [signature(tmp_path)]
    save("a.textscape/names.txt", "ours")
    assert signature(tmp_path) == seen[0]
    for change in (lambda: save("a.txt", "three"), lambda: save("b/b.md", "two"), first.unlink):
        change()
        seen.append(signature(tmp_path))
    assert len(set(seen)) == 4
    assert signature(["words"]) is None


def test_reading_imports_nothing_heavy():
    program = (
        "import sys; from textscape.sources import *;"
        "list(read(sys.argv[1], ReadOptions()).batches());"
        "print({'pandas', 'pyarrow', 'sklearn', 'numba', 'clevercsv'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, str(CASES / "one-label.jsonl")]
    assert subprocess.check_output(command, text=True).strip() == "set()"


def test_bytes_nested_in_a_column_do_not_stop_the_reading():
    frame = pl.DataFrame({"text": ["one note", "two notes"], "images": [[{"png": b"\xff"}], []]})
    (batch,) = read(frame, ReadOptions()).batches()
    assert batch["images"].to_list() == ["[{'png': b'\\xff'}]", "[]"]
