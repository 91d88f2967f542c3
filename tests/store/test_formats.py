"""Collections as earlier versions wrote them. Running this file writes the current format's.

Once a format is released, its folder must never be written again: raise `FORMAT` instead.
"""

import shutil
from pathlib import Path

import pytest

import textscape
from textscape.store.manifest import FORMAT, LOCK

FORMATS = Path(__file__).with_name("formats")
ROWS = [
    {"id": "a", "text": "Wheat harvest on the farm", "date": "2024-01-02", "to": ["c"]},
    {"id": "b", "text": "The farm sold its wheat", "date": "2024-01-03", "to": []},
    {"id": "c", "text": "A rocket reached orbit", "date": "2024-02-01", "to": []},
    {"id": "d", "text": "The rocket left orbit", "date": None, "to": ["c"]},
    {"id": "e", "text": "Barley harvest", "date": "2024-03-01", "to": []},
]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_collection_of_each_format_opens_and_grows(tmp_path, version):
    kept = textscape.open(shutil.copytree(FORMATS / str(version), tmp_path / "it"))
    assert kept.check().damaged == []
    assert kept.table()["text"].to_list() == [row["text"] for row in ROWS]
    assert [hit.id for hit in kept.search('"wheat harvest"', mode="keyword")] == ["a"]
    assert (kept.similar("c")[0].id, kept.links()[0].id) == ("d", "c")
    assert "Mine" in [cluster.name for cluster in kept.clusters()]
    assert kept.add([*ROWS, {"id": "f", "text": "A comet"}]).added == 1
    kept.remove("b")
    kept.refit()
    assert kept.table(selection="rockets")["id"].to_list() == ["c", "d"]
    assert kept.examples().labels == ["farming", None, None, None, None]


if __name__ == "__main__":
    shutil.rmtree(folder := FORMATS / str(FORMAT), ignore_errors=True)
    made = textscape.build(ROWS[:4], folder, links="to", language="english")
    made.add(ROWS[4:])
    made.save("rockets", where="rocket")
    made.label("farming", "a")
    made.rename(made.clusters()[0].id, "Mine")
    (folder / LOCK).unlink(missing_ok=True)
