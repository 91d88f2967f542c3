import numpy as np
import polars as pl
import pytest

from tests.generated import news_frame


@pytest.mark.parametrize("where", [None, "n:>=50"])
def test_a_list_ranks_folds_and_explains_as_search_does(build, where):
    articles = news_frame(60).select("text")
    near = articles.head(30).with_columns(pl.col("text") + " again")
    frame = pl.concat([articles, near, articles.head(20)]).with_row_index("n")
    collection = build(frame)
    hits = collection.search("report", 200, explain=True, where=where)
    within = collection.matches("report") & collection.matches(where)
    pages = [collection.listing("report", start, start + 7, within=within) for start in (0, 7)]
    pages.append(collection.listing("report", 14, 200, within=within))
    listed = [each for page in pages for each in page]
    assert listed == [(hit.row, len(hit.copies), hit.signals) for hit in hits]
    assert len(listed) < np.count_nonzero(within)
