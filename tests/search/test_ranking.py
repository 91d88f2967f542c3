import json

import polars as pl
import pytest

import textscape
from textscape.search.weights import SIGNALS

PAD = " ".join(f"filler{number}" for number in range(30))


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    rows = {
        "often": ("", f"{PAD} oak x oak y oak z oak {PAD} ash"),
        "early": ("", f"oak a b ash {PAD} {PAD}"),
        "close": ("", f"{PAD} {PAD} oak ash"),
        "titled": ("Of all the many trees that grow here and there, the ash", PAD),
        "none": ("", "elm"),
    }
    frame = pl.DataFrame(
        [(id, *row) for id, row in rows.items()], ["id", "title", "text"], orient="row"
    )
    return textscape.build(frame, tmp_path_factory.mktemp("pages") / "it")


@pytest.mark.parametrize(
    ("signal", "first"),
    [("frequency", "often"), ("location", "early"), ("distance", "close"), ("title", "titled")],
)
def test_each_signal_alone_puts_its_own_document_first(pages, signal, first):
    weights = dict.fromkeys(SIGNALS, 0) | {signal: 1}
    hits = pages.search("oak ash", weights=weights, fold=False)
    assert (hits[0].id, hits[0].score, len(hits)) == (first, 1, 4)


def test_classic_adds_three_signals_that_each_reach_one(pages):
    hits = pages.search("oak ash", weights="classic", explain=True, fold=False)
    assert {name: max(hit.signals[name] for hit in hits) for name in hits[0].signals} == {
        "frequency": 1, "location": 1, "distance": 1,
    }  # fmt: skip
    assert {hit.id: hit.signals["frequency"] for hit in hits} == pytest.approx(
        {"often": 1, "early": 0.4, "close": 0.4, "titled": 0.2}
    )


@pytest.mark.parametrize("mode", ["keyword", "meaning", "hybrid"])
def test_signals_sum_to_the_score_and_operators_hold_in_every_mode(news, mode):
    hits = news.search("goal rock* -loan label:space", 30, mode=mode, explain=True)
    assert hits
    assert all(news.matches("-loan label:space")[hit.row] for hit in hits)
    assert [sum(hit.signals.values()) for hit in hits] == pytest.approx([hit.score for hit in hits])
    assert news.search("qqqqq", mode=mode) == []


def test_meaning_finds_the_subject_without_the_word(news):
    hits = news.search("orbit -rocket", 5, mode="meaning") + news.search(
        "rocket -rocket", 5, mode="meaning"
    )
    assert [hit.document.columns["label"] for hit in hits] == ["space"] * 10


def test_a_word_as_typed_beats_others_of_its_stem(build):
    texts = [f"Los Angeles {number} Angeles" for number in range(40)] + [f"{PAD} angels"]
    assert build(texts).search("angels")[0].row == 40


@pytest.mark.parametrize("weights", ["speed=1", "title=much", "title=-1", {"title": float("nan")}])
def test_a_bad_weight_is_named(news, weights):
    with pytest.raises(textscape.TextscapeError, match=r'"speed"|weight of title'):
        news.search("goal", weights=weights)


@pytest.mark.parametrize("mode", ["keyword", "meaning", "hybrid"])
def test_similar_documents_are_others_of_the_same_subject(news, cli, mode):
    own = news.search("rocket label:space")[0].id
    found = json.loads(cli("similar", news.path, own, "-k", 5, "--mode", mode, "--json").out)
    assert own not in [hit["id"] for hit in found]
    assert [news.matches("label:space")[news.row_of(hit["id"])] for hit in found] == [True] * 5


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ('+rokcet "whaet goal"', '+rocket "wheat goal"'),
        ("rockets the", None),
        ("label:spaec rocke* zzzzzz 19x7", None),
    ],
)
def test_only_unknown_words_are_respelled(news, typed, suggested):
    assert news.suggest(typed) == suggested


def test_the_command_explains_and_suggests(news, cli):
    printed = cli("search", news.path, "goal rokcet", "-k", 1, "--mode", "keyword", "--explain")
    assert "bm25 100%" in printed.out
    assert "Did you mean: goal rocket" in printed.err
