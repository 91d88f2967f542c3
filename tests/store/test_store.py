import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import textscape
from textscape import TextscapeError
from textscape.store.arrays import restored
from textscape.store.disk import replacing
from textscape.store.manifest import DATA, MANIFEST, read_manifest
from textscape.store.snapshot import read_arrays
from textscape.store.writer import writing
from textscape.text.strings import Strings

OLD, NEW = ["old oak", "old ash"], ["new elm", "new yew", "new fir"]
KILLED_BUILD = """
import os, sys
from pathlib import Path
from textscape.store.writer import writing

with writing(Path(sys.argv[1])) as writer:
    writer.write_arrays("index", {})
    os._exit(9)
"""


def texts_in(path):
    return textscape.open(path).table()["text"].to_list() if (path / MANIFEST).exists() else None


def strays_in(path):
    present = {file.name for file in (path / DATA).iterdir()}
    return present - {file.name for file in read_manifest(path).files()}


@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("before", ["nothing", "empty folder", "collection"])
def test_a_failure_at_any_step_leaves_a_whole_collection_or_none(tmp_path, before, failure):
    def failing(real, steps, step):
        def call(*arguments):
            if next(steps) == step:
                raise failure
            return real(*arguments)

        return call

    for step in count():
        path, steps = tmp_path / str(step) / "it", count()
        (path if before == "empty folder" else path.parent).mkdir(parents=True)
        if before == "collection":
            textscape.build(OLD, path)
        with pytest.MonkeyPatch.context() as patch:
            for owner, name in [(os, "fsync"), (Path, "replace"), (Path, "rename")]:
                patch.setattr(owner, name, failing(getattr(owner, name), steps, step))
            try:
                textscape.build(NEW, path)
                break
            except (TextscapeError, KeyboardInterrupt):
                pass
        assert texts_in(path) in (OLD if before == "collection" else None, NEW)
        assert list(path.parent.iterdir()) == ([path] if path.exists() else [])
        assert before != "nothing" or texts_in(path) or not path.exists()
        assert len(textscape.build(NEW, path)) == 3
        assert not strays_in(path)
    assert step > 5


@pytest.mark.parametrize("before", [None, OLD])
def test_a_killed_build_harms_nothing_and_the_next_one_tidies_up(tmp_path, before):
    path = tmp_path / "it"
    if before:
        textscape.build(before, path)
    assert subprocess.run([sys.executable, "-c", KILLED_BUILD, path]).returncode == 9
    assert texts_in(path) == before
    textscape.build(NEW, path)
    assert (texts_in(path), strays_in(path), list(tmp_path.iterdir())) == (NEW, set(), [path])


@pytest.mark.parametrize("exists", [False, True])
def test_a_second_writer_is_turned_away_and_the_first_keeps_its_files(tmp_path, build, exists):
    if exists:
        build(OLD)
    with writing(tmp_path / "built") as writer:
        file = writer.write_arrays("index", {"a": np.arange(3)})
        with pytest.raises(TextscapeError, match="Another program"):
            build(NEW)
        assert read_arrays(writer.folder, file)["a"].tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", ["built", "built/a.txt", "built/data/a.txt", f"built/{MANIFEST}"])
def test_what_is_not_a_collection_is_never_touched(tmp_path, build, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("{}")
    before = set(tmp_path.rglob("*"))
    with pytest.raises(TextscapeError, match=r"not a Textscape collection|damaged"):
        build(NEW)
    assert (set(tmp_path.rglob("*")), (tmp_path / name).read_text()) == (before, "{}")


def test_an_open_collection_survives_a_rebuild(build):
    old, new = build(OLD), build(NEW)
    assert [hit.snippet for hit in old.search("oak elm")] == ["old oak"]
    assert [hit.snippet for hit in new.search("oak elm")] == ["new elm"]


def test_a_newer_format_is_neither_read_nor_replaced(build):
    path = build(OLD).path
    (path / MANIFEST).write_text(json.dumps({"format": 99}))
    for attempt in (lambda: textscape.open(path), lambda: build(NEW)):
        with pytest.raises(TextscapeError, match=r"format 99.*Upgrade"):
            attempt()


@pytest.mark.parametrize("kind", ["documents", "index", "placement", "model"])
@pytest.mark.parametrize("damage", ["missing", "cut", "zeroed"])
def test_a_damaged_file_is_named_and_building_again_mends_it(build, kind, damage):
    path = build(OLD).path
    file = next((path / DATA).glob(f"{kind}-*"))
    content = file.read_bytes()
    file.unlink()
    if damage != "missing":
        file.write_bytes(content[:-9] if damage == "cut" else bytes(len(content)))
    with pytest.raises(TextscapeError, match=f"damaged: {file.name}"):
        textscape.open(path)
    assert len(build(NEW)) == 3


def test_the_safetensors_library_reads_the_same_arrays(news):
    manifest = read_manifest(news.path)
    for file in (manifest.model, manifest.segments[0].index):
        theirs = load_file(news.path / DATA / file.name)
        np.testing.assert_equal(dict(read_arrays(news.path, file)), theirs)


def test_a_missing_array_is_named():
    with pytest.raises(TextscapeError, match='lacks the array "terms'):
        restored(Strings, {}, "terms.")


def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    (path := tmp_path / "export.csv").touch(0o600)
    mode = path.stat().st_mode
    with replacing(path) as staged:
        staged.write_text("new")
    assert (path.read_text(), path.stat().st_mode) == ("new", mode)


def test_many_threads_read_one_collection(news):
    def ask(collection, number):
        hits = collection.search(f"wheat goal date:2024-01-{number % 28 + 1}", 3)
        return [hit.snippet for hit in hits], collection.row_of(f"n{number}"), collection.clusters()

    shared = textscape.open(news.path)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, [shared] * 40, range(40)))
    assert answers == [ask(news, number) for number in range(40)]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    textscape.build(OLD, "~/it").export("~/it.csv")
    assert {path.name for path in (tmp_path / "home").iterdir()} == {"it", "it.csv"}
