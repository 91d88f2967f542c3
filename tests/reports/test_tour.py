import numpy as np
import polars as pl

from tests.generated import news_frame
from textscape.reports.tour import tour_scores


def test_clusters_and_their_parts_take_turns_before_repeats_and_empty_documents():
    typicality = np.array([-1, 0.9, 0.9, 0.8, 0.7, 0.5, 0.4, 1], np.float32)
    lengths = np.array([0, 9, 9, 9, 9, 9, 9, 1], np.int32)
    levels = np.array([[-1, 1, 1, 1, 1, 2, 2, 2], [-1, 3, 3, 3, 4, 5, 5, 5]], np.int32)
    xy = np.column_stack([typicality, typicality])
    order = np.argsort(-tour_scores(typicality, xy, lengths, levels))
    assert order.tolist() == [1, 5, 4, 6, 3, 7, 2, 0]


def test_the_first_list_shows_every_cluster_and_no_copy_or_stub(build):
    frame = news_frame(120).select("text")
    stubs = pl.DataFrame({"text": ["wheat barley harvest", "orbit rocket comet", ""]})
    collection = build(pl.concat([stubs, *[frame] * 3]))
    table, rows = collection.table(), collection.rank("", 30)
    count = collection.info()["levels"][0]
    assert table["cluster"][rows[:count]].n_unique() == count
    assert table["text"][rows].n_unique() == 30
    assert rows[:count].min() >= len(stubs)
    assert sorted(collection.rank("", 999)) == list(range(len(collection)))
