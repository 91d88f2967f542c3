"""Kills `build`, `add`, `remove` and `refit` at random moments, while labels are being made.

    python -m tests.store.stress [KILLS]

After each kill the collection must be intact and exactly the old or the new state, hold every label
that was acknowledged, and take the same change again. Needs `fork`.
"""

import multiprocessing
import random
import shutil
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import textscape
from tests.store.changes import CHANGES, SEGMENT_ROWS, start, state_of
from textscape.building import pipeline

# Every change keeps these documents.
_LABELLED = [f"n{number}" for number in range(36, 40)]


def stress(kills: int, folder: Path) -> Counter:
    pipeline.SEGMENT_ROWS, rng, outcomes, known = SEGMENT_ROWS, random.Random(0), Counter(), {}
    for name, change in CHANGES.items():
        start(folder / name / "it", name)
        path = _copy(folder, name)
        old = state_of(path)
        change(path)
        known[name] = old, state_of(path)
    # A fresh process for each kill would spend all its time importing.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["textscape.building.changes", "textscape.collection"])
    seconds = {name: _run(context, name, _copy(folder, name), None)[0] for name in CHANGES}

    while outcomes.total() < kills:
        name = list(CHANGES)[outcomes.total() % len(CHANGES)]
        path, (old, new) = _copy(folder, name), known[name]
        taken, labels, finished = _run(context, name, path, rng.uniform(0, seconds[name]))
        state = state_of(path)
        assert state == new or (state == old and not finished), f"{name} left another state"
        if labels:
            # A class is made with its label, and stays when its document takes another.
            held = textscape.open(path)._book.read()
            assert list(held.classes[: len(labels)]) == labels, f"{name} lost a label"
            assert set(held.classes[len(labels) - 1 :]) & set(held.by_row())
        if state == old:
            CHANGES[name](path)
            assert state_of(path) == new, f"{name} could not be done again"
        if finished:
            seconds[name] = taken * 1.1
        else:
            outcomes[name, "old" if state == old else "new", bool(labels)] += 1
    return outcomes


def _copy(folder: Path, name: str) -> Path:
    shutil.rmtree(folder / "trial", ignore_errors=True)
    return shutil.copytree(folder / name, folder / "trial") / "it"


def _run(context, name: str, path: Path, patience: float | None) -> tuple[float, list[str], bool]:
    """How long it ran, the labels that it acknowledged, and whether it finished."""
    heard, told = context.Pipe(duplex=False)
    process = context.Process(target=_change, args=(name, path, told))
    process.start()
    told.close()
    heard.recv()
    started = time.perf_counter()
    process.join(patience)
    taken = time.perf_counter() - started
    process.kill()
    process.join()
    assert process.exitcode in (0, -9), f"{name} failed by itself"
    labels = []
    try:
        while True:
            labels.append(heard.recv())
    except EOFError:
        return taken, labels, process.exitcode == 0


def _change(name: str, path: Path, told) -> None:
    def label(collection):
        for number in range(200):
            collection.label(f"class {number}", _LABELLED[number % len(_LABELLED)])
            told.send(f"class {number}")
            time.sleep(0.005)

    pipeline.SEGMENT_ROWS = SEGMENT_ROWS
    with TemporaryDirectory() as spare:  # Loads the kernels, so that the kill falls among writes.
        CHANGES["first build"](Path(spare) / "it")
    told.send("started")
    if path.exists():
        threading.Thread(target=label, args=[textscape.open(path)], daemon=True).start()
    CHANGES[name](path)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        found = stress(int(sys.argv[1]) if sys.argv[1:] else 200, Path(temporary))
    for (change, outcome, labelled), times in sorted(found.items()):
        print(f"{change}: {times} kills left the {outcome} state{', with labels' * labelled}")
