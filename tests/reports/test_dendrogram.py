import json
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import textscape
from tests.generated import SUBJECTS, news_frame
from textscape.clusters.agglomerating import agglomerate
from textscape.errors import TextscapeError
from textscape.reports import dendrogram


@pytest.mark.parametrize("linkage", ["ward", "average", "complete", "single"])
@pytest.mark.parametrize(("ours", "theirs"), [("cosine", "cosine"), ("pearson", "correlation")])
def test_merges_equal_scipys(linkage, ours, theirs):
    vectors = np.random.default_rng(0).random((40, 8), np.float32)
    gaps = pdist(vectors.astype(float), theirs)
    expected = hierarchy.linkage(np.sqrt(2 * gaps) if linkage == "ward" else gaps, linkage)
    np.testing.assert_allclose(agglomerate(vectors, linkage, ours), expected, atol=1e-9)


@pytest.mark.parametrize("most_leaves", [2500, 100])
def test_the_top_branches_are_the_subjects_and_named_for_them(news, monkeypatch, most_leaves):
    monkeypatch.setattr(dendrogram, "MOST_LEAVES", most_leaves)
    monkeypatch.setattr(dendrogram, "_SMALL_CLUSTERS", 40)
    tree, frame = textscape.open(news.path).dendrogram(), news_frame()
    assert len(tree.leaves) == (600 if most_leaves > 600 else 40)
    assert sorted(id for leaf in tree.leaves for id in leaf) == sorted(frame["id"])
    assert hierarchy.is_valid_linkage(tree.linkage)
    for branch in tree.branches[len(tree.leaves) :]:
        assert tree.documents(branch.id) == [
            i for it in branch.children for i in tree.documents(it)
        ]
    tops = [branch for _, branch in tree.outline(6) if branch.size == 100]
    assert len(tops) == 6
    for branch in tops:
        (label,) = set(frame["label"].gather(tree.rows(branch.id)))
        assert all(word in SUBJECTS[label] for word in branch.name.split(", "))


def test_the_drawing_is_well_formed_and_shows_titles_as_typed(build):
    titles = ['<script>&"x"</script>', "bell\x07", "plain"]
    tree = build({"title": titles, "text": ["oak ash", "oak elm", "cod"]}).dendrogram()
    shown = {it.text for it in ElementTree.fromstring(tree.svg()).findall(".//{*}text")}
    assert shown >= {titles[0], "bell ", "plain"}


def test_the_command_prints_and_exports(cli, news, tmp_path):
    line = ("dendrogram", news.path, "--where", "label:space", "--linkage", "average")
    listed = json.loads(cli(*line, "--json", "-o", tmp_path / "tree.npy").out)
    assert np.load(tmp_path / "tree.npy").tolist() == listed["linkage"]
    assert len(listed["leaves"]) == 100
    assert "| n1  " in cli(*line, "--around", "n1", "-k", 100).out
    with pytest.raises(SystemExit, match=r"\.svg"):
        cli(*line, "-o", tmp_path / "tree.png")
    with pytest.raises(TextscapeError, match="complete"):
        news.dendrogram(linkage="median")
