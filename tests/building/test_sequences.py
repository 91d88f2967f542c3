"""Random sequences of changes, against a dictionary."""

import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import textscape
from textscape.building import pipeline

WORDS = ["oak", "ash", "elm", "fir"]
IDS = st.sampled_from("abcdefghijkl")
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


def rows_of(texts):
    return [{"id": id, "text": text} for id, text in texts.items()]


class Sequences(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.small = patch.object(pipeline, "SEGMENT_ROWS", 4)
        self.small.start()
        self.folder = Path(tempfile.mkdtemp())
        self.texts, self.places = {"a": "oak", "b": "ash elm", "c": "elm"}, {}
        self.collection = textscape.build(rows_of(self.texts), self.folder / "it")
        self.collection.save("first")

    def teardown(self):
        self.small.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @rule(texts=st.dictionaries(IDS, TEXTS, min_size=1, max_size=6))
    def add(self, texts):
        changed = {id: text for id, text in texts.items() if self.texts.get(id) != text}
        done = self.collection.add(rows_of(texts))
        assert (done.added, done.unchanged) == (
            len(texts.keys() - self.texts.keys()),
            len(texts) - len(changed),
        )
        self.forget(changed)
        self.texts |= changed

    @precondition(lambda self: len(self.texts) > 1)
    @rule(data=st.data())
    def remove(self, data):
        some = st.sets(st.sampled_from([*self.texts]), min_size=1, max_size=len(self.texts) - 1)
        ids = data.draw(some)
        assert self.collection.remove(ids) == len(ids)
        self.forget(ids)

    @rule()
    def merge_and_refit(self):
        self.collection.refit()
        self.places = {}

    @rule()
    def reopen(self):
        self.collection = textscape.open(self.collection.path)

    def forget(self, ids):
        self.texts = {id: text for id, text in self.texts.items() if id not in ids}
        self.places = {id: place for id, place in self.places.items() if id not in ids}

    @invariant()
    def holds_what_the_dictionary_does(self):
        table = self.collection.table()
        assert table.select("id", "text").rows() == list(self.texts.items())
        for word in WORDS:
            hits = self.collection.search(word, 20, mode="keyword", fold=False)
            assert {it.id for it in hits} == {id for id, it in self.texts.items() if word in it}
        assert set(self.collection.table(selection="first")["id"]) == self.texts.keys() & {*"abc"}
        for id, *place in table.select("id", "cluster", "x", "y").rows():
            assert self.places.setdefault(id, place) == place


TestSequences = Sequences.TestCase
TestSequences.settings = settings(max_examples=10, stateful_step_count=12)
