import polars as pl
import pytest

import textscape
from tests.generated import news_frame
from textscape import TextscapeError

NEWS = news_frame(360)
SPACE = pl.col("label") == "space"


def cluster_of(collection, label):
    return collection.table().filter(label=label)["cluster"].mode()[0]


def saved_texts(collection, name):
    return sorted(collection.table(selection=name)["text"])


def test_more_of_the_same_is_no_drift_and_a_new_subject_is(build):
    news = build(NEWS.filter(~SPACE).head(240))
    news.add(NEWS.filter(~SPACE))
    assert not news.info()["needs_refit"]
    news.add(NEWS.filter(SPACE))
    assert news.info()["needs_refit"]
    assert "textscape refit" in news.info()["notes"][-1]
    news.refit()
    assert (news.info()["needs_refit"], news.info()["drift"]) == (False, 0)
    assert news.table(6).select("label", "cluster").n_unique() == 6


def test_a_model_of_few_documents_is_outgrown(build):
    news = build(NEWS.head(120))
    news.add(NEWS)
    assert "fitted on 120 documents, of 360 now" in news.info()["notes"][-1]


@pytest.mark.parametrize("frame", [NEWS, NEWS.drop("id")], ids=["ids", "no ids"])
@pytest.mark.parametrize("change", ["refit", "explore"])
def test_labels_selections_and_names_follow_their_documents(build, frame, change):
    news = build(frame.head(300))
    news.save("kept", where="guitar")
    news.rename(cluster_of(news, "space"), "Up there")
    news.label("loud", selection="kept")
    kept = saved_texts(news, "kept")
    news.add(frame.tail(60))
    if change == "refit":
        news.refit(seed=1)
    else:
        news = build(frame.reverse(), reuse=True)
    assert saved_texts(news, "kept") == kept
    examples = news.examples()
    assert sorted(examples.table["text"].filter([it == "loud" for it in examples.labels])) == kept
    assert news.names() == [{"name": "Up there", "cluster": cluster_of(news, "space")}]


def test_a_name_without_a_cluster_is_reported_and_comes_back(build, cli):
    news = build(NEWS)
    news.rename(cluster_of(news, "space"), "Up there")
    news.remove(NEWS.filter(SPACE)["id"])
    assert 'No cluster matches the name "Up there"' in cli("refit", news.path).err
    news.add(NEWS)
    news.refit()
    assert news.names() == [{"name": "Up there", "cluster": cluster_of(news, "space")}]


def test_removing_a_copy_hands_its_notes_to_no_other(build):
    texts = build([{"text": "thanks", "day": day} for day in range(3)], date="none", label="none")
    for day in range(3):
        texts.save(str(day), where=f"day:{day}")
    texts.remove("0")
    texts.add([{"text": "thanks", "day": 3}])
    assert [texts.table(selection=name)["day"].to_list() for name in "012"] == [[], [1], [2]]


def test_a_row_that_lacks_an_id_keeps_its_notes_when_rows_move(build):
    rows = [{"id": None, "text": "oak"}, {"id": None, "text": "ash"}, {"id": "a", "text": "elm"}]
    build(rows).save("kept", where="oak")
    assert saved_texts(build(rows[::-1]), "kept") == ["oak"]


def test_exploring_never_drops_what_was_added(tmp_path):
    source, path = tmp_path / "news.csv", tmp_path / "it"
    NEWS.head(100).write_csv(source)
    textscape.build(source, path).add(NEWS.tail(3))
    assert len(textscape.build(source, path, reuse=True)) == 103
    NEWS.head(110).write_csv(source)
    with pytest.raises(TextscapeError, match="would lose 3 added documents"):
        textscape.build(source, path, reuse=True)
    assert len(textscape.open(path)) == 103
    assert len(textscape.build(source, path)) == 110
