import json

import numpy as np
import polars as pl
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

import textscape
from tests.films import PLANTED, STRAY, films_frame
from tests.generated import news_frame
from textscape.clusters.cohesion import fragile
from textscape.errors import TextscapeError


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    return textscape.build(films_frame(), tmp_path_factory.mktemp("films") / "it", language="none")


@pytest.mark.parametrize("rows", [[7, 13], [0, 6, 12, 18], [0, 1, 2]])
def test_shares_are_each_words_part_of_the_mean_cosine(films, rows):
    counter = CountVectorizer()
    counts = counter.fit_transform(films_frame()["text"]).toarray()
    rarity = (1 + np.log(301 / (1 + (counts > 0).sum(axis=0)))) ** 1.25
    matrix = normalize((counts > 0) * (1 + np.log(counts.clip(min=1))) * rarity)
    parts = np.mean([matrix[a] * matrix[b] for a in rows for b in rows if a != b], axis=0)

    found = films.explain(*(f"f{row}" for row in rows))
    columns = [counter.vocabulary_[word] for word in found.words]
    assert columns[0] == parts.argmax()
    assert found.similarity == pytest.approx(parts.sum(), rel=1e-4)
    assert found.shares == pytest.approx(parts[columns] / parts.sum(), rel=1e-4)
    assert found.inside == (counts[rows][:, columns] > 0).sum(axis=0).tolist()
    assert found.outside == (np.delete(counts, rows, 0)[:, columns] > 0).sum(axis=0).tolist()


def test_a_planted_rare_word_is_warned_of_with_the_film_that_went_elsewhere(films):
    found = films.explain(where="odd:true")
    assert found == films.explain(*PLANTED)
    assert found.fragile == ["angels"]
    assert '"angels"' in found.warning
    (stray,) = found.elsewhere
    assert (stray.id, stray.holds) == (STRAY, ["angels"])
    assert films.members(stray.cluster)[stray.row]
    assert stray.near_cluster > stray.near_group
    assert stray.because
    assert set(stray.because) <= set(films_frame()["text"][6].split()) - {"angels"}


def test_real_subjects_get_no_warning_and_no_boilerplate(films, news):
    for collection in (films, news):
        for cluster in collection.clusters(6):
            found = collection.explain(cluster=cluster.id)
            assert (found.documents, found.warning) == (cluster.size, None)
            assert found.similarity > 2 * found.chance
            assert "Newswire" not in found.words


@pytest.mark.parametrize(
    ("rare", "total", "expected"),
    [([0.1], 0.11, 1), ([0.05, 0.05], 0.11, 2), ([0.2, 0.2, 0.1], 0.5, 0), ([0.001], 0.01, 0)],
)
def test_words_are_fragile_only_if_little_is_left_without_them(rare, total, expected):
    assert fragile(np.array(rare), total, chance=0.01) == expected


def test_what_shares_their_finest_cluster_did_not_go_elsewhere(news):
    finest = news.points().cluster
    first, second = np.flatnonzero(finest == finest[0])[:2]
    strays = news.explain(f"n{first}", f"n{second}").elsewhere
    assert strays
    assert finest[0] not in {stray.cluster for stray in strays}


def test_a_pair_with_no_word_in_common_shows_words_that_are_near(build):
    pair = pl.DataFrame({"id": ["a", "b"], "text": ["wheat guitar", "violin barley"]})
    found = build(pl.concat([news_frame(300).select("id", "text"), pair])).explain("a", "b")
    assert (found.words, found.similarity) == ([], 0)
    assert sorted(found.related) == [("guitar", "violin"), ("wheat", "barley")]


def test_the_command_prints_the_warning_and_the_words(cli, films):
    assert "Warning: 100%" in cli("explain", films.path, "f0", "f1").out
    assert json.loads(cli("explain", films.path, "f0", "f1", "--json").out)["words"] == ["angels"]


@pytest.mark.parametrize(
    ("ids", "options", "message"),
    [
        ((), {}, "Say what"),
        (("f1",), {}, "second id"),
        (("f1", "x"), {}, 'no document "x"'),
        ((), {"cluster": 10**6}, "no cluster"),
    ],
)
def test_a_mistake_says_what_to_do(films, ids, options, message):
    with pytest.raises(TextscapeError, match=message):
        films.explain(*ids, **options)
