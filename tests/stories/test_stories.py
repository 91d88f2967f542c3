import json
from datetime import date

import polars as pl
import pytest

import textscape
from tests.stories.saga import DAY, THREADS, saga_frame
from textscape.errors import TextscapeError


def walk(branches, parent):
    for branch in branches:
        yield parent, branch
        yield from walk(branch.branches, branch.date)


def test_each_direction_gets_one_branch_named_by_its_own_words(saga):
    branches = saga.story("quake")
    assert sorted(branch.id[:-1] for branch in branches) == sorted(THREADS)
    for branch in branches:
        own = THREADS[branch.id[:-1]].split()
        assert branch.words[0] in own
        assert not {"earthquake", "Valdoria"} & set(branch.words)
        assert branch.documents == 6


def test_a_tree_runs_forwards_and_shows_no_article_twice_nor_a_repeat(saga):
    steps = list(walk(saga.story("quake", depth=4), DAY))
    ids = [branch.id for _, branch in steps]
    assert len(ids) == len(set(ids)) > 6
    assert all(branch.date > parent for parent, branch in steps)
    assert not {"quake", "repeat", "same-moment", "undated", "warning"} & set(ids)


def test_depth_changes_no_earlier_level(saga):
    assert [it.id for it in saga.story("quake", depth=3)] == [it.id for it in saga.story("quake")]


def test_backwards_finds_what_led_to_it(saga):
    [branch] = saga.story("quake", backwards=True)
    assert (branch.id, branch.days) == ("warning", -30)


def test_there_is_no_branch_when_nothing_is_related(saga):
    assert saga.story("alone") == []


def test_popularity_changes_which_article_stands_for_a_direction(saga):
    assert "oil4" not in [it.id for it in saga.story("quake")]
    assert "oil4" in [it.id for it in saga.story("quake", popularity="points")]


def test_branches_stay_in_the_selection(saga):
    ids = [it.id for it in saga.story("quake", where="shelter tents blankets convoy")]
    assert {id[:-1] for id in ids} == {"aid"}


def test_a_story_goes_on_into_documents_added_later(build):
    table, is_aid = saga_frame(), pl.col("id").str.starts_with("aid")
    built = build(table.filter(~is_aid), text="text")
    assert "aid" not in {it.id[:-1] for it in built.story("quake")}
    built.add(table.filter(is_aid))
    assert {it.id[:-1] for it in built.story("quake")} == set(THREADS)


def test_a_name_in_an_unspaced_script_is_one_word(build):
    texts = ["東京都心地震 震度五強 気象庁", "東京都心地震 震度五強 新幹線運休", "料理教室"]
    dates = [date(2024, 1, day) for day in (1, 2, 3)]
    [branch] = build(pl.DataFrame({"id": [*"abc"], "text": texts, "date": dates})).story("a")
    assert branch.words == ("新幹線運休",)


def test_a_name_is_spelled_as_in_the_text_and_kept_whole(build):
    texts = [
        "Harbour strike dockers walkout wages",
        "Harbour strike dockers walkout wages. MEDIATOR NAMED. The mediator is Ada Lindqvist.",
        "violin concert",
    ]
    dates = [date(2024, 1, day) for day in (1, 2, 3)]
    [branch] = build(pl.DataFrame({"id": [*"abc"], "text": texts, "date": dates})).story("a")
    assert {"mediator", "Ada Lindqvist"} <= set(branch.words)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"id": "undated"}, '"undated" has no date'),
        ({"id": "quake", "popularity": "url"}, "This collection has: points"),
        ({"id": "quake", "depth": 0}, "--depth"),
        ({"id": "quake", "shown": [10**6]}, "Rows run from"),
    ],
)
def test_mistakes_are_explained(saga, options, message):
    with pytest.raises(TextscapeError, match=message):
        saga.story(**options)


def test_without_dates_the_message_names_the_option(build):
    undated = build(["wheat harvest", "wheat exports"])
    for ask in (lambda: undated.story(undated.documents([0])[0].id), undated.trends):
        with pytest.raises(TextscapeError, match="--date"):
            ask()


@pytest.mark.parametrize(
    "name", ["one-document", "all-the-same", "missing-text", "only-stop-words", "scripts"]
)
def test_awkward_collections_work_in_every_view(cases, tmp_path, name):
    table = pl.read_ndjson(cases / f"{name}.jsonl")
    days = pl.lit(DAY) + pl.duration(days=pl.int_range(pl.len()))
    built = textscape.build(table.with_columns(date=days), tmp_path / "it")
    branches = built.story(built.documents([0])[0].id, depth=2)
    assert name != "all-the-same" or branches == []
    assert built.trends().phrases == []
    for layout in ("map", "banded"):
        assert sorted(built.mosaic(layout=layout).rows) == list(range(len(built)))
    assert built.graph().ranks.sum() == pytest.approx(1)


def test_the_command_prints_one_entry_a_branch(saga, cli):
    entries = json.loads(cli("story", saga.path, "quake", "--json").out)
    assert [it["id"] for it in entries] == [it.id for it in saga.story("quake")]
    assert entries[0].keys() >= {"id", "date", "title", "words"}
    assert cli("story", saga.path, "quake").out.count("─ ") == 3
    assert "Nothing later" in cli("story", saga.path, "alone").err
