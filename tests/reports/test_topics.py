import json
from datetime import date

import numpy as np
import polars as pl
import pytest

from tests.generated import SUBJECTS, news_frame
from textscape.errors import TextscapeError


def subject_of(topic):
    (label,) = [it for it, words in SUBJECTS.items() if all(w in words for w in topic.words[:5])]
    return label


@pytest.mark.parametrize("solver", ["hals", "mu"])
def test_topics_are_the_subjects_and_lead_their_documents(news, solver):
    found, labels = news.topics(6, solver=solver), news_frame()["label"]
    subjects = [subject_of(topic) for topic in found]
    assert sorted(subjects) == sorted(SUBJECTS)
    assert [subjects[topic] for topic in found.leading()] == labels.to_list()
    np.testing.assert_allclose(found.mix.sum(axis=1), 1, atol=1e-5)
    for topic, subject in zip(found, subjects, strict=True):
        assert {labels[int(id[1:])] for id in topic.documents} == {subject}
        assert topic.document_weights == sorted(topic.document_weights, reverse=True)
        assert topic.size == 100


def test_a_selection_has_topics_of_its_own(news):
    found = news.topics(2, within=news.matches("label:music") | news.matches("label:space"))
    assert sorted(map(subject_of, found)) == ["music", "space"]
    assert found.table().height == 200
    assert found.mix_of(0) == {}
    assert news.topics(where="zebra") == []


def test_a_topic_rises_when_its_documents_appear(build):
    late = pl.when(pl.col("label") == "space").then(date(2025, 6, 1)).otherwise("date")
    collection = build(news_frame(120).with_columns(date=late))
    found = collection.topics(6)
    timeline = found.over(collection.facet("date"))
    sums = np.array(timeline.documents)
    assert len(timeline.edges) == sums.shape[1] + 1
    assert sums.sum() == pytest.approx(120, abs=0.1)
    assert subject_of(found[sums[:, -1].argmax()]) == "space"


def test_the_command_writes_each_documents_mix(cli, news, tmp_path):
    listed = json.loads(cli("topics", news.path, "-k", 6, "--json", "-o", tmp_path / "m.csv").out)
    table = pl.read_csv(tmp_path / "m.csv")
    assert table.shape == (600, 7)
    assert table.filter(id=listed[2]["documents"][0])[0, 3] > 0.9
    assert listed[0]["words"][0] in cli("topics", news.path, "-k", 6).out


@pytest.mark.parametrize("k", [0, 101])
def test_an_impossible_number_of_topics_is_refused(news, k):
    with pytest.raises(TextscapeError, match="-k must be from 1 to 100"):
        news.topics(k)
