"""Every way to see structure, on the small inputs that break tools of this kind."""

import json

import pytest

import textscape
from tests.test_cases import SIZES


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_every_command_answers(cli, cases, tmp_path, name, size):
    folder = textscape.build(cases / name, tmp_path / "it").path
    for narrowed in ((), ("--where", "zebra")):
        for line in (("topics",), ("dendrogram",), ("hierarchy",), ("explain", "--cluster", 0)):
            command = (line[0], folder, *line[1:], *narrowed)
            cli(*command)
            strictly(cli(*command, "--json").out)
        cli("dendrogram", folder, *narrowed, "-o", tmp_path / "tree.svg")
        cli("hierarchy", folder, *narrowed, "-o", tmp_path / "records.csv")
    clusters = strictly(cli("clusters", folder, "--method", "rbf", "--json").out)
    assert sum(it["size"] for it in clusters if it["parent"] is None) == size
    assert all(it["name"] for it in clusters)


def test_copies_make_no_more_topics_or_clusters_than_there_are_texts(cli, cases, build):
    collection = build(cases / "five-texts-repeated.jsonl")
    assert "have 5 topics, not 20" in cli("topics", collection.path, "-k", 20).err
    assert all(len(topic.documents) <= 5 for topic in collection.topics(20))
    assert all(it.size % 300 == 0 for it in collection.clusters(method="rbf"))
