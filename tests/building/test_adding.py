import json
from datetime import date

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import textscape
from tests.generated import news_frame, typed_frame
from textscape import TextscapeError
from textscape.store.manifest import DATA, MANIFEST

NEWS = news_frame(240)


def found(collection, query):
    return [hit.id for hit in collection.search(query, 50, mode="keyword", fold=False)]


def counts(added):
    return added.added, added.replaced, added.unchanged


def stored_bytes(collection):
    return b"".join(file.read_bytes() for file in (collection.path / DATA).iterdir())


def test_additions_join_their_subjects_and_nothing_else_moves(build):
    news = build(NEWS.head(180))
    before, names = news.table(6), [it.name for it in news.clusters(6)]
    assert counts(news.add(NEWS.tail(60))) == (60, 0, 0)
    after = news.table(6)
    assert_frame_equal(after.head(180), before)
    assert after.select("label", "cluster").n_unique() == 6
    assert sorted(it.name for it in news.clusters(6)) == sorted(names)
    assert_frame_equal(textscape.open(news.path).table(6), after)


def test_search_after_changes_equals_that_of_a_fresh_build(build, tmp_path, segment_rows):
    segment_rows(70)
    news = build(NEWS.head(150))
    news.add(NEWS.tail(90))
    news.remove(NEWS["id"][::7])
    fresh = textscape.build(NEWS.filter(pl.int_range(pl.len()) % 7 > 0), tmp_path / "fresh")
    for query in ("wheat drought", '"penalty kick" label:football', "vacc*"):
        ours, theirs = (it.search(query, 20, mode="keyword") for it in (news, fresh))
        assert [hit.id for hit in ours] == [hit.id for hit in theirs]
        assert [hit.score for hit in ours] == pytest.approx([hit.score for hit in theirs])
    news.refit()
    assert_frame_equal(news.table(), fresh.table())


def test_new_words_are_searchable_and_an_earlier_reader_is_undisturbed(build):
    news = build(NEWS)
    earlier = textscape.open(news.path)
    news.add([{"id": "z", "text": "zeppelin"}])
    assert (found(news, "zeppelin"), found(earlier, "zeppelin")) == (["z"], [])
    assert (len(earlier), len(earlier.latest())) == (240, 241)


@pytest.mark.parametrize("split", [None, "paragraphs"])
@pytest.mark.parametrize(
    "source", [NEWS, NEWS.drop("id"), ["a b", "a b", None], typed_frame(), typed_frame().drop("id")]
)
def test_adding_what_is_there_writes_nothing(build, source, split):
    collection = build(source, split=split, label="none")
    manifest = (collection.path / MANIFEST).read_bytes()
    assert counts(collection.add(source[::-1])) == (0, 0, len(source))
    assert (collection.path / MANIFEST).read_bytes() == manifest


def test_a_known_id_replaces_the_old_text_also_on_disk(build):
    news = build(NEWS)
    news.add([{"id": "z", "text": "zeppelin"}])
    assert b"zeppelin" in stored_bytes(news)
    assert counts(news.add([{"id": "z", "text": "quokka"}])) == (0, 1, 0)
    assert (found(news, "zeppelin"), found(news, "quokka"), len(news)) == ([], ["z"], 241)
    assert b"zeppelin" not in stored_bytes(news)
    assert news.remove("z") == 1
    assert b"quokka" not in stored_bytes(news)


def test_a_source_with_fewer_columns_wipes_none(build):
    news = build(NEWS)
    assert counts(news.add(NEWS.select("id", "text"))) == (0, 0, 240)
    assert counts(news.add(NEWS.head(1).with_columns(label=pl.lit("music")))) == (0, 1, 0)


def test_rows_without_ids_count_as_copies_and_never_reuse_an_id(build):
    texts = build(["oak", "ash", "oak"])
    assert counts(texts.add(["oak", "elm", "oak", "oak"])) == (2, 0, 2)
    texts.remove("4")
    texts.add(["yew"])
    assert texts.table().select("id", "text").rows() == [
        ("0", "oak"), ("1", "ash"), ("2", "oak"), ("3", "elm"), ("5", "yew"),
    ]  # fmt: skip


def test_the_same_words_on_another_day_are_another_document(build):
    reviews = build([{"text": "great", "date": "2024-01-01"}])
    assert counts(reviews.add([{"text": "great", "date": "2024-01-02"}])) == (1, 0, 0)


def test_rows_that_lack_an_id_do_not_replace_each_other(build):
    mixed = build([{"id": None, "text": "oak"}, {"id": "a", "text": "ash"}])
    assert counts(mixed.add([{"id": None, "text": "elm"}, {"id": "b", "text": "fir"}])) == (2, 0, 0)
    assert counts(mixed.add(["yew", "elm"])) == (1, 0, 1)
    assert [found(mixed, word) for word in ("oak", "elm", "yew")] == [
        ["row-0"], ["row-1"], ["row-2"],
    ]  # fmt: skip


def test_a_shorter_text_takes_all_its_old_paragraphs_away(build):
    rows = [{"id": "a", "text": "oak\n\nash\n\nelm"}, {"id": "b", "text": "fir\n\nyew"}]
    split = build(rows, split="paragraphs")
    assert counts(split.add([{"id": "a", "text": "oak"}, rows[1]])) == (0, 1, 1)
    assert split.table().select("id", "source", "text").rows() == [
        ("b#1", "b", "fir"), ("b#2", "b", "yew"), ("a#1", "a", "oak"),
    ]  # fmt: skip
    assert split.remove("b") == 2


def test_columns_are_matched_by_name_option_or_guess(build):
    news = build(NEWS)
    news.add([{"ID": "x", "body": "zeppelin flight", "headline": "Up", "Label": "Space "}])
    news.add([{"ref": "y", "text": "short", "story": "quokka"}], id="ref", text="story")
    assert news.table().tail(2).select("id", "title", "text", "label", "text_2").rows() == [
        ("x", "Up", "zeppelin flight", "space", None), ("y", None, "quokka", None, "short"),
    ]  # fmt: skip


def test_new_columns_and_wider_values_lose_nothing(build, tmp_path, segment_rows):
    segment_rows(1)
    old = {"id": "a", "text": "oak", "stars": 4, "code": "x1", "day": date(2024, 1, 2)}
    trees, today = build([old], label="none"), tmp_path / "today.csv"
    today.write_text("id,text,stars,code,day,town\nb,ash,4.5,1.50,2024-01-03,Rye\n")
    trees.add(today)
    assert trees.table().select("stars", "code", "day", "town").rows() == [
        (4.0, "x1", date(2024, 1, 2), None), (4.5, "1.50", date(2024, 1, 3), "Rye"),
    ]  # fmt: skip
    assert found(trees, "town:rye") == ["b"]
    assert counts(trees.add([old])) == counts(trees.add(today)) == (0, 0, 1)


def test_an_ambiguous_date_is_read_as_the_collections_are(build):
    diary = build([{"id": "a", "text": "oak", "date": "02/13/2024"}])
    diary.add([{"id": "b", "text": "ash", "date": "03/04/2024"}])
    assert diary.documents([1])[0].date.date() == date(2024, 3, 4)


def test_links_reach_across_additions_and_end_with_removals(build):
    pages = build([{"id": "a", "text": "oak", "to": ["c"]}, {"id": "b", "text": "ash"}], links="to")
    pages.add([{"id": "c", "text": "elm", "to": ["b"]}])
    assert {it.id: it.inbound for it in pages.links()} == {"a": 0, "b": 1, "c": 1}
    pages.remove("a")
    assert {it.id: it.inbound for it in pages.links()} == {"b": 1, "c": 0}


def test_given_vectors_last_through_merges_and_a_refit(build, tmp_path):
    frame = NEWS.with_columns(own=pl.Series(np.random.default_rng(0).normal(size=(240, 8))))
    news = build(frame.head(120), vectors="own")
    news.add(frame.tail(120))
    news.refit()
    assert_frame_equal(news.table(), textscape.build(frame, tmp_path / "b", vectors="own").table())
    with pytest.raises(TextscapeError, match=r"have 2 numbers.*have 8"):
        news.add([{"id": "z", "text": "oak", "own": [1.0, 2.0]}])
    with pytest.raises(TextscapeError, match='vectors from "own"'):
        news.add(["oak"])


def test_files_are_known_by_their_path_from_the_folder_that_was_built(build, tmp_path):
    def written(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    notes = build(written("notes/a.txt", "oak").parent)
    assert counts(notes.add(written("notes/old/a.txt", "ash\n\nelm"))) == (1, 0, 0)
    assert counts(notes.add(tmp_path / "notes")) == (0, 0, 2)
    assert counts(notes.add((tmp_path / "notes").rename(tmp_path / "moved"))) == (0, 0, 2)
    (tmp_path / "moved").rename(tmp_path / "notes")
    assert counts(notes.add(written("other/a.txt", "fir").parent)) == (1, 0, 0)
    assert notes.table()["id"].to_list() == ["a.txt", "old/a.txt", "../other/a.txt"]


def test_small_segments_stay_few(build):
    texts = build(NEWS["text"].head(40))
    for number in range(24):
        texts.add([f"{NEWS['text'][100]} {number}"])
        assert texts.info()["segments"] <= 5
    assert found(texts, "17") == ["57"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.remove("a", "nobody"), 'no document "nobody", so nothing was removed'),
        (lambda it: it.remove("a", "b"), "no documents"),
        (lambda it: it.add([{"id": "c", "text": "x"}] * 2), 'The id "c" is at both'),
        (lambda it: it.add([{"doc_id": "a", "text": "x"}]), "Give --id doc_id"),
        (lambda it: it.add(["x"], title="text"), "no title column"),
        (lambda it: it.add(["x"], split="paragraphs"), "without --split"),
        (lambda it: it.add([]), "no documents"),
        (lambda it: it.refit(seed=-1), "--seed"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(build, change, message):
    trees = build([{"id": "a", "text": "oak"}, {"id": "b", "text": "ash"}])
    before = sorted(trees.path.rglob("*"))
    with pytest.raises(TextscapeError, match=message):
        change(trees)
    assert (sorted(trees.path.rglob("*")), trees.latest()) == (before, trees)


def test_a_change_goes_on_top_of_another_programs(build):
    first = build(["oak"])
    textscape.open(first.path).add(["ash"])
    first.add(["elm"])
    assert first.table()["text"].to_list() == ["oak", "ash", "elm"]


def test_the_commands_report_what_they_did(build, cli, tmp_path):
    path, today = build(NEWS.head(200)).path, tmp_path / "today.csv"
    NEWS.tail(60).write_csv(today)
    added = json.loads(cli("add", path, today, "--json").out)
    assert [added[key] for key in ("added", "replaced", "unchanged")] == [40, 0, 20]
    assert json.loads(cli("remove", path, "n1", "n2", "--json").out)["documents"] == 238
    assert json.loads(cli("refit", path, "--ignore", "wheat", "--json").out)["ignored"] == ["wheat"]
    assert json.loads(cli("check", path, "--json").out)["ok"]
