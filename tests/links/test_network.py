import json
from pathlib import Path

import networkx as nx
import pytest

import textscape
from tests.stories.saga import site_frame
from textscape.errors import TextscapeError
from textscape.reports import network

PYTHON_MANUAL = Path("/usr/share/doc/python3.11/html")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return textscape.build(site_frame(), tmp_path_factory.mktemp("site") / "it", links="links")


def ranks_agree(read):
    theirs = nx.pagerank(read, tol=1e-13, max_iter=1000)
    return dict(read.nodes(data="pagerank")) == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "reader"), [("a.graphml", nx.read_graphml), ("a.gexf", nx.read_gexf)]
)
@pytest.mark.parametrize("edges", ["explicit", "similar", "both"])
def test_networkx_reads_back_the_same_graph(site, tmp_path, name, reader, edges):
    graph = site.graph(edges=edges)
    graph.save(tmp_path / name)
    read = reader(tmp_path / name)
    written = {id: id.replace("\x03", "\\u0003") for id in graph.nodes["id"]}
    assert list(read) == list(written.values())
    assert set(read.edges) == {(written[a], written[b]) for a, b, _ in graph.edges.rows()} != set()
    assert ranks_agree(read)
    node = read.nodes["<c>"]
    assert node["label"] == "{x} <b>wheat harvest barley</b> é\\u0001"
    assert node["cluster_name"] in {it.name for it in site.clusters()}
    assert (node["viz"]["position"] if "viz" in node else node).keys() >= {"x", "y"}


@pytest.mark.skipif(not PYTHON_MANUAL.is_dir(), reason="Needs Debian's python3.11-doc")
def test_the_python_tutorial_keeps_its_links_and_pagerank(build, tmp_path):
    manual = build(PYTHON_MANUAL / "tutorial")
    manual.graph().save(tmp_path / "manual.graphml")
    read = nx.read_graphml(tmp_path / "manual.graphml")
    assert {it.id: it.inbound for it in manual.links()} == dict(read.in_degree)
    assert {it.id: it.pagerank for it in manual.links()} == dict(read.nodes(data="pagerank"))
    assert ranks_agree(read)


def test_an_edge_of_both_kinds_is_one_edge(site):
    kinds = {(a, b): kind for a, b, kind in site.graph(edges="both").edges.rows()}
    assert (kinds["g", "h"], kinds["h", "g"], kinds["<c>", "d\te"]) == (
        "both",
        "similar",
        "explicit",
    )


def test_small_components_and_unselected_documents_are_left_out(site):
    assert [len(site.graph(min_component=least).rows) for least in (1, 2, 3, 5)] == [7, 6, 4, 0]
    assert site.graph(where="violin origami").edges.rows() == [("g", "h", "explicit")]


def test_an_empty_graph_is_still_a_file(site, tmp_path):
    site.graph(where="zzzz", edges="both").save(tmp_path / "none.gexf")
    assert len(nx.read_gexf(tmp_path / "none.gexf")) == 0


def test_similarity_joins_documents_of_one_subject(news):
    graph, labels = news.graph(neighbours=2), news.table()["label"].to_numpy()
    assert len(news) < len(graph.sources) <= 2 * len(news)
    assert (labels[graph.sources] == labels[graph.targets]).all()


def test_mistakes_and_too_much_are_refused(news, tmp_path, monkeypatch):
    with pytest.raises(TextscapeError, match="--links"):
        news.graph(edges="explicit")
    with pytest.raises(TextscapeError, match=r"\.graphml or \.gexf"):
        news.graph().save(tmp_path / "graph.xml")
    monkeypatch.setattr(network, "MOST_SIMILAR", 100)
    with pytest.raises(TextscapeError, match="--where"):
        news.graph()


def test_the_command_writes_and_prints_the_graph(site, cli, tmp_path):
    printed = json.loads(cli("graph", site.path, "-o", tmp_path / "a.graphml", "--json").out)
    assert len(printed["edges"]) == len(nx.read_graphml(tmp_path / "a.graphml").edges) == 6
    assert "7 nodes and 6 edges" in cli("graph", site.path).err


def test_export_writes_the_graph_by_its_extension(news, tmp_path):
    assert news.export(tmp_path / "space.graphml", where="label:space") == 100
    assert len(nx.read_graphml(tmp_path / "space.graphml")) == 100
