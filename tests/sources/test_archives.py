import io
import sys
import zipfile
from pathlib import Path

import pytest

from tests.sources.loading import load, refusal
from textscape.columns import ID
from textscape.sources import batch, signature


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_zip_is_read_as_a_folder(tmp_path):
    members = {"good/1.txt": "Fine", "../2.txt": "Poor", "__MACOSX/good/1.txt": "x"}
    assert load(zipped(tmp_path / "a.zip", members))[ID] == ["2.txt", "good/1.txt"]
    members = {"README.txt": "About", "a.csv": "text\nLate", "b.jsonl": '{"Text": "Wet"}'}
    assert load(zipped(tmp_path / "a.zip", members)).texts == ["Late", "Wet"]


def test_a_fault_in_a_zip_is_named_by_its_place_there(tmp_path, save, monkeypatch):
    path = zipped(tmp_path / "a.zip", {"b.csv": "id,text\n1,a\n2,b,c\n"})
    assert f"{path}/b.csv line 3" in refusal(path)
    assert "cannot be unpacked" in refusal(save("cut.zip", path.read_bytes()[:40]))
    monkeypatch.setattr(batch, "MAX_DOCUMENT_BYTES", 1000)
    for name in ("a.zip", "a.xlsx", "a.docx"):
        assert "expands to over" in refusal(zipped(tmp_path / name, {"a.txt": "a" * 3_000_000}))


@pytest.mark.parametrize(
    "content",
    [
        "It came late, again\nIt was wet\n",
        'id,text\n1,"It came late, again"\n2,It was wet',
        '{"text": "It came late, again"}\n{"text": "It was wet"}',
        '["It came late, again", "It was wet"]',
    ],
)
def test_standard_input_is_read_as_its_content_shows(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert load("-").texts == ["It came late, again", "It was wet"]
    assert signature("-") is None


def test_a_pattern_gives_its_files_in_order(save, tmp_path):
    save("x/b.csv", "text\nWet")
    save("a.csv", "text\nLate")
    assert load(Path(tmp_path, "**/*.csv")).texts == ["Late", "Wet"]
    assert "no file or folder" in refusal(tmp_path / "*.tsv")
