import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textscape.numerics.pagerank import pagerank

links = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.integers(0, 5)), max_size=25)


@given(links, st.sampled_from([0.5, 0.8, 0.85]))
def test_ranks_are_those_of_networkx(links, damping):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(8))
    graph.add_weighted_edges_from(links)
    expected = nx.pagerank(graph, damping, tol=1e-14, max_iter=1000)
    found = pagerank(8, *np.reshape(links, (-1, 3)).T, damping=damping)
    np.testing.assert_allclose(found.ranks, [expected[node] for node in range(8)], atol=1e-10)
    assert found.changes[-1] < 1e-12
