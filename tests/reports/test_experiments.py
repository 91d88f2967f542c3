import json
import math
from xml.etree import ElementTree

import polars as pl
import pytest

from textscape.cli import main

POSTS = [
    ("Ask HN: Is Rust  worthwhile?", "ask_hn", "2018-03-01 10:00:00"),
    ("Show HN: My Rust game", "show_hn", "2018-05-01 10:00:00"),
    ("The Rust game", "story", "2018-07-01 10:00:00"),
    ("The game (2016)", "story", "2018-12-31 23:59:59"),
    ("ASK  HN:\nworthwhile?", "ask_hn", "2019-01-01 00:00:00"),
    ("The <b> game", "poll", "2019-02-01 10:00:00"),
    ("Too late", "story", "2020-02-01 10:00:00"),
]
WORDS = ["2016", "ask_hn", "game", "is", "my", "rust", "show_hn", "the", "worthwhile"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    frame = pl.DataFrame(POSTS, ["Title", "Post Type", "Created At"], orient="row")
    frame.write_csv(folder / "posts.csv")
    arguments = [folder / "posts.csv", "--preset", "hacker-news", "-o", folder]
    main(["classify", "experiments", *map(str, arguments)])
    return folder


def fields(path):
    return [line.split("  ") for line in path.read_text("utf-8").splitlines()]


def test_the_model_lists_each_word_with_every_classs_frequency_and_probability(folder):
    lines = fields(folder / "model-2018.txt")
    assert [line[:2] for line in lines] == [[str(n), word] for n, word in enumerate(WORDS, 1)]
    # 2.5/10.5, 0.5/8.5, 1.5/8.5 and, for the class without rows, 1/9.
    assert lines[2][2:] == ["2", "0.238095", "0", "0.0588235", "1", "0.176471", "0", "0.111111"]


def test_the_vocabulary_and_what_was_dropped(folder):
    assert (folder / "vocabulary.txt").read_text().splitlines() == WORDS
    assert (folder / "remove_word.txt").read_text().splitlines() == ["(", ")", ":", "?"]


def test_results_hold_log10_scores_and_a_class_without_rows_is_never_predicted(folder):
    odds = (2 / 4 * (0.5 / 10.5) ** 2, 1 / 4 * (1.5 / 8.5) ** 2, 1 / 4 * (0.5 / 8.5) ** 2)
    scores = [f"{math.log10(it):.6g}" for it in odds]
    first, second = fields(folder / "baseline-result.txt")
    assert first == ["1", "ASK HN: worthwhile?", "ask_hn", *scores, "-inf", "ask_hn", "right"]
    assert second[:3] + second[-2:] == ["2", "The <b> game", "story", "poll", "wrong"]


@pytest.mark.parametrize(
    ("kind", "dropped"),
    [("stopword", {"is", "my", "the"}), ("wordlength", {"is", "my", "worthwhile"})],
)
def test_a_filtered_model_is_trained_without_its_words(folder, kind, dropped):
    lines = fields(folder / f"{kind}-model.txt")
    assert [line[1] for line in lines] == [word for word in WORDS if word not in dropped]
    assert {len(line) for line in lines} == {10}
    assert sum(float(line[3]) for line in lines) == pytest.approx(1, abs=1e-5)
    results = fields(folder / f"{kind}-result.txt")
    assert [(line[0], len(line), line[-1]) for line in results] == [
        ("1", 9, "right"),
        ("2", 9, "wrong"),
    ]


def test_the_studies_and_their_plots(folder):
    tables = json.loads((folder / "results.json").read_text())
    assert [row["features"] for row in tables["rare"]] == [9, 3, 0, 0, 0, 0]
    assert [row["features"] for row in tables["common"]] == [9, 9, 9, 8, 8, 7]
    assert len({(it["band"], it["cumulative"], it["stemmed"]) for it in tables["merging"]}) == 16
    assert tables["smoothing"][0]["weighted_f1"] == tables["models"][0]["weighted_f1"]
    page = (folder / "report.html").read_text("utf-8")
    for name, points in {
        "rare": [6, 6],
        "common": [6, 6],
        "merging": [4] * 4,
        "smoothing": [8, 8],
    }.items():
        plot = (folder / f"{name}.svg").read_text("utf-8")
        lines = ElementTree.fromstring(plot).findall("{*}polyline")
        assert [len(line.get("points").split()) for line in lines] == points
        assert plot in page


def test_a_stop_word_file_replaces_the_built_in_list_in_that_study_alone(folder, cli, tmp_path):
    (tmp_path / "stop.txt").write_text("Rust\n")
    options = ["--preset", "hacker-news", "--stop-words", tmp_path / "stop.txt", "--json"]
    found = cli("classify", "experiments", folder / "posts.csv", "-o", tmp_path, *options)
    assert [row["features"] for row in json.loads(found.out)["models"]] == [9, 8, 6]
