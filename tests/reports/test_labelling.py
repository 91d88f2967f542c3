import numpy as np
import polars as pl
import pytest

import textscape
from tests.generated import SUBJECTS, news_frame
from textscape import TextscapeError

FRAME = news_frame(120)


@pytest.fixture
def taught(build):
    return build(FRAME)


def test_labels_are_stored_at_once_and_undone_one_step_at_a_time(taught):
    other = textscape.open(taught.path)
    taught.label("sky", "n1")
    taught.label("money", where="label:banking")
    taught.label("SKY", ["n3", "n7"])
    taught.label(None, "n1")
    assert len(other.labels()) == 21
    assert other.undo_label() == "Took the label off 1 document"
    assert [taught.labels()[id] for id in ("n1", "n3")] == ["sky", "sky"]
    taught.undo_label()
    assert other.labels()["n3"] == "money"
    taught.undo_label()
    taught.undo_label()
    with pytest.raises(TextscapeError, match="nothing to undo"):
        other.undo_label()


def test_an_undo_of_a_step_that_is_no_longer_the_last_is_refused(taught):
    taught.label("a", "n1")
    seen = taught.labelling().step
    taught.label("b", "n2")
    with pytest.raises(TextscapeError, match="changed elsewhere"):
        taught.undo_label(seen)


def test_classes_are_renamed_merged_and_removed(taught):
    for name, id in zip("abc", ("n0", "n1", "n2"), strict=True):
        taught.label(name, id)
    taught.rename_class("a", "z")
    taught.rename_class("c", "z")
    assert taught.labels() == {"n0": "z", "n1": "b", "n2": "z"}
    taught.rename_class("z", None)
    assert (taught.labels(), taught.predicted()[0]) == ({"n1": "b"}, ("b",))
    taught.undo_label()
    assert taught.predicted()[0] == ("z", "b")


def test_labels_follow_their_documents_through_a_rebuild_without_ids(build):
    build(FRAME["text"].to_list()).label("sky", "1")
    [before] = build(FRAME["text"].to_list()).labels()
    rebuilt = build(["A new first row", *FRAME["text"]])
    assert rebuilt.labels() == {str(int(before) + 1): "sky"}


def test_labelling_what_is_offered_soon_teaches_every_class(taught):
    for _ in range(18):
        row = taught.labelling().row
        taught.label(FRAME["label"][row], f"n{row}")
    classes, codes = taught.predicted()
    assert len(taught.labels()) == 18
    assert np.mean(np.array(classes)[codes] == FRAME["label"].to_numpy()) > 0.95


def test_the_most_informative_document_lies_between_the_classes(build):
    two = FRAME.filter(FRAME["label"].is_in(["space", "music"]))["text"].to_list()
    collection = build([*two, "orbit guitar NASA album rocket singer comet violin lunar piano"])
    ids = collection.table()["id"]
    for row in range(6):
        collection.label("ab"[row % 2], ids[row])
    assert collection.labelling().row == len(two)
    assert collection.labelling(within=np.zeros(len(ids), bool)).row is None


def test_a_wrong_label_is_doubted_and_a_column_does_not_overwrite_it(taught):
    taught.label("music", "n1")
    taught.label_from("label")
    standing = taught.labelling()
    assert [(it.row, it.label, it.predicted) for it in standing.doubts] == [(1, "music", "space")]
    assert standing.accuracy == pytest.approx(119 / 120)


def test_training_uses_the_labels_made_by_hand_unless_a_column_is_named(taught, cli):
    taught.label("sky", "n1")
    taught.label("land", "n0")
    assert taught.classify_train().predict(["comet", "barley"]).tolist() == ["sky", "land"]
    assert taught.classify_train(label="label").classes_.tolist() == sorted(SUBJECTS)
    assert cli("classify", "labels", taught.path).out == "n0\tland\nn1\tsky\n"


@pytest.mark.parametrize(
    "case", ["one-word-each", "all-the-same", "missing-text", "only-stop-words"]
)
def test_any_collection_can_be_labelled(build, cases, case):
    collection = build(cases / f"{case}.jsonl")
    for number, id in enumerate(collection.table()["id"][:12]):
        collection.label("ab"[number % 2], id)
        standing = collection.labelling(id)
        assert standing.label == "ab"[number % 2]
        assert np.isfinite(standing.probabilities or 0).all()


def test_a_skip_leads_to_another_subject(taught):
    taught.label("sky", where="label:space")
    taught.label("money", "n0", where="label:banking")
    skipped = []
    for _ in range(3):
        skipped.append(taught.labelling(skipped=skipped).row)
    assert taught.table()["cluster"].gather(skipped).n_unique() == 3


def test_exports_hold_the_labels_and_the_predictions(taught, tmp_path):
    assert "predicted" not in taught.table().columns
    known = FRAME.head(24)
    taught.label(known["label"][0], "n0")
    assert taught.table()["predicted"].to_list() == [known["label"][0], *[None] * 119]
    for id, label in known.select("id", "label").iter_rows():
        taught.label(label, id)
    taught.classify_predict(taught.classify_train(), output=tmp_path / "full.parquet")
    for table in (taught.table(), pl.read_parquet(tmp_path / "full.parquet")):
        assert table["labelled"].to_list() == [*known["label"], *[None] * 96]
        assert table["predicted"].equals(FRAME["label"])
