import json
import os
import shutil
import stat
import zlib
from itertools import count, product
from pathlib import Path

import pytest

import textscape
from tests.store.changes import CHANGES, NEWS, SEGMENT_ROWS, start, state_of
from textscape import TextscapeError
from textscape.building import pipeline, segments, stages
from textscape.store import writer
from textscape.store.manifest import DATA, MANIFEST, read_manifest


@pytest.fixture(autouse=True)
def small_segments(monkeypatch):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", SEGMENT_ROWS)


@pytest.fixture(params=CHANGES)
def trial(request, tmp_path):
    """A change, a function that makes its starting point, and the states before and after."""
    start(tmp_path / "start" / "it", request.param)

    def copied(name):
        return shutil.copytree(tmp_path / "start", tmp_path / str(name)) / "it"

    change, path = CHANGES[request.param], copied("whole")
    old = state_of(path)
    change(path)
    assert state_of(path) != old
    return change, copied, old, state_of(path)


def strays_in(path):
    return {it.name for it in (path / DATA).iterdir()} - {
        it.name for it in read_manifest(path).files()
    }


def test_a_full_disk_at_any_write_leaves_the_old_state_or_the_new(trial):
    change, copied, old, new = trial

    def failing(real, steps, step):
        def call(*arguments, **keywords):
            if next(steps) >= step:  # A disk that is full stays so.
                raise OSError(28, "No space left on device")
            return real(*arguments, **keywords)

        return call

    calls = [(os, "fsync"), (Path, "replace"), (Path, "rename"), (Path, "write_text")]
    calls += [(writer.Writer, "_write")]
    for step in count():
        path, steps = copied(step), count()
        with pytest.MonkeyPatch.context() as patch:
            for owner, name in calls:
                patch.setattr(owner, name, failing(getattr(owner, name), steps, step))
            try:
                change(path)
                break
            except TextscapeError as error:
                assert "No space left" in str(error)  # noqa: PT017
        assert state_of(path) in (old, new)
        if step == 8:
            change(path)
            assert (state_of(path), strays_in(path)) == (new, set())
    assert step > 10


class Disk:
    """Follows what would be on a disk that keeps only what was synced.

    A folder's entries last once the folder is synced, and a file's bytes once the file is. Before
    that, each folder may or may not have reached the disk, and an unsynced file is empty.
    """

    def __init__(self, root, patch):
        self.root, self.images, self.held = root, set(), []
        self.listings, self.contents = {}, {}
        for path in (root, *root.rglob("*")):
            self.sync(path)
        for owner, name in [(os, "fsync"), (Path, "replace"), (Path, "rename"), (Path, "unlink")]:
            patch.setattr(owner, name, self.watched(name, getattr(owner, name)))

    def watched(self, name, real):
        def call(target, *arguments, **keywords):
            real(target, *arguments, **keywords)
            if name == "fsync":
                self.sync(self.paths()[os.fstat(target).st_ino])
            self.images |= self.after_power_loss()

        return call

    def paths(self):
        return {path.stat().st_ino: path for path in (self.root, *self.root.rglob("*"))}

    def sync(self, path):
        self.held.append(os.open(path, os.O_RDONLY))  # So that its number is not used again.
        if path.is_dir():
            self.listings[path.stat().st_ino] = self.listing(path)
        else:
            self.contents[path.stat().st_ino] = path.read_bytes()

    def listing(self, folder):
        facts = {path.name: path.stat() for path in folder.iterdir()}
        return {name: (it.st_ino, stat.S_ISDIR(it.st_mode)) for name, it in facts.items()}

    def after_power_loss(self):
        """Each possible collection, as its files' names and bytes."""
        now = {number: self.listing(it) for number, it in self.paths().items() if it.is_dir()}

        def files(listings, folder, prefix):
            for name, (number, is_folder) in listings.get(folder, {}).items():
                if is_folder:
                    yield from files(listings, number, f"{prefix}{name}/")
                elif prefix.startswith("it/"):
                    yield prefix + name, self.contents.get(number, b"")

        choices = product(*((it, self.listings.get(number, {})) for number, it in now.items()))
        root = self.root.stat().st_ino
        return {frozenset(files(dict(zip(now, it, strict=True)), root, "")) for it in choices}


@pytest.mark.skipif(os.name != "posix", reason="Folders are only synced on POSIX")
def test_losing_unsynced_data_at_any_step_leaves_the_old_state_or_the_new(trial, tmp_path):
    change, copied, old, new = trial
    path, states = copied("watched"), {}

    def state_in(image):
        """Files that the manifest does not name make no difference."""
        named = dict(image).get(f"it/{MANIFEST}", b"")
        image = frozenset(it for it in image if DATA not in it[0] or it[0][8:].encode() in named)
        if image not in states:
            root = tmp_path / f"image-{len(states)}"
            for name, content in image:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content)
            states[image] = state_of(root / "it")
        return states[image]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("textscape.building.crew._LOCAL_AT_ONCE", 1)
        disk = Disk(path.parent, patch)
        change(path)
    assert len(disk.images) > (0 if old is None else 4)
    assert all(state_in(image) in (old, new) for image in disk.images)
    assert all(state_in(image) == new for image in disk.after_power_loss())
    for handle in disk.held:
        os.close(handle)


@pytest.fixture
def calls(monkeypatch):
    """The costly steps that have run. The one at the place `stop` is interrupted."""

    class Calls(list):
        stop = None

    made = Calls()

    def counting(name, real):
        def call(*arguments):
            if len(made) == made.stop:
                raise KeyboardInterrupt
            made.append(name)
            return real(*arguments)

        return call

    monkeypatch.setattr("textscape.building.crew._LOCAL_AT_ONCE", 1)
    for owner, name in [(segments, "index_documents"), (stages, "fit"), (segments, "place")]:
        monkeypatch.setattr(owner, name, counting(name, getattr(owner, name)))
    return made


@pytest.mark.parametrize("stop", [1, 2, 3, 4])
def test_an_interrupted_build_repeats_no_finished_step(build, tmp_path, calls, stop):
    calls.stop = stop
    with pytest.raises(KeyboardInterrupt):
        build(NEWS)
    calls.stop = None
    path = build(NEWS).path
    assert calls == ["index_documents"] * 2 + ["fit"] + ["place"] * 2
    assert (strays_in(path), list(tmp_path.iterdir())) == (set(), [path])
    assert state_of(path) == state_of(textscape.build(NEWS, tmp_path / "whole").path)


@pytest.mark.parametrize("meanwhile", ["rows", "options", "damage"])
def test_nothing_stale_or_damaged_is_resumed(build, tmp_path, calls, meanwhile):
    calls.stop = 4
    with pytest.raises(KeyboardInterrupt):
        build(NEWS)
    calls.stop = None
    rows = NEWS.with_columns(NEWS["text"].scatter(59, "zeppelin")) if meanwhile == "rows" else NEWS
    options = {"ignore": "wheat"} if meanwhile == "options" else {}
    for file in tmp_path.rglob("placement-*") if meanwhile == "damage" else ():
        file.write_bytes(bytes(file.stat().st_size))
    whole = textscape.build(rows, tmp_path / "whole", **options)
    assert state_of(build(rows, **options).path) == state_of(whole.path)


@pytest.mark.parametrize("change", ["add", "remove", "refit"])
def test_a_second_writer_is_refused_while_readers_and_notes_go_on(tmp_path, change):
    start(path := tmp_path / "it", change)
    with writer.writing(path):
        with pytest.raises(TextscapeError, match="Another program is writing"):
            CHANGES[change](path)
        assert textscape.open(path).save("all") == 40


def test_check_names_every_file_with_a_flipped_bit(tmp_path):
    start(path := tmp_path / "it", "add")
    collection = textscape.open(path)
    for file in (path / DATA).iterdir():
        content = bytearray(whole := file.read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)
        assert [it.file for it in collection.check().damaged] == [f"{DATA}/{file.name}"]
        file.write_bytes(whole)
    assert collection.check()


def test_the_command_names_all_damage_where_opening_would_fail(tmp_path, cli, capsys):
    start(path := tmp_path / "it", "add")
    manifest = read_manifest(path)
    (path / DATA / manifest.model.name).unlink()
    (path / MANIFEST).write_text((path / MANIFEST).read_text().replace('"rows": 8', '"rows": 9'))
    (path / "notes.sqlite").write_bytes((path / "notes.sqlite").read_bytes()[:5000])
    with pytest.raises(SystemExit, match=f"{manifest.model.name} is missing"):
        cli("check", path, "--json")
    damaged = json.loads(capsys.readouterr().out)["damaged"]
    assert [it["file"] for it in damaged] == [
        MANIFEST, f"{DATA}/{manifest.model.name}", "notes.sqlite",
    ]  # fmt: skip


def test_a_merge_never_gives_damage_a_fresh_checksum(tmp_path):
    start(path := tmp_path / "it", "remove")
    file = read_manifest(path).segments[0].vectors
    content = (path / DATA / file.name).read_bytes()[:-1] + b"\x80"
    assert zlib.crc32(content) != file.crc32
    (path / DATA / file.name).write_bytes(content)
    with pytest.raises(TextscapeError, match=f"damaged: {file.name}"):
        CHANGES["remove"](path)
