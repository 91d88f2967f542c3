import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.generated import news_frame
from textscape.errors import TextscapeError
from textscape.layout.tiles import banded, bisected, polished
from textscape.numerics.arrays import unit_rows


def likeness(order, vectors, columns):
    """The sum of the cosines of touching tiles, the slow way."""
    spots = np.stack(np.divmod(np.arange(len(order)), columns), axis=1)
    touching = np.abs(spots[:, None] - spots).max(axis=2) == 1
    return (vectors[order] @ vectors[order].T)[touching].sum()


@given(st.integers(1, 90), st.integers(1, 12), st.integers(0, 99))
def test_every_point_gets_one_cell_and_polishing_never_harms(count, columns, seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(4, size=(count, 2)).astype(np.float32)
    vectors = unit_rows(rng.normal(size=(count, 5)).astype(np.float32))
    first = bisected(points, columns)
    better = polished(first, vectors, columns)
    for order in (banded(points, columns), first, better):
        assert sorted(order) == list(range(count))
    assert likeness(better, vectors, columns) >= likeness(first, vectors, columns) - 1e-3


@pytest.mark.parametrize("lay_out", [banded, bisected])
def test_a_shuffled_grid_is_put_back(lay_out):
    cells = np.random.default_rng(0).permutation(35)
    down, across = np.divmod(cells, 7)
    points = np.stack([down, across] if lay_out is banded else [across, down], axis=1) ** 2
    assert cells[lay_out(points.astype(np.float32), 7)].tolist() == list(range(35))


def test_the_default_keeps_more_neighbours_than_bands(build):
    news = build(news_frame(1500))
    vectors = news._contents.vectors.take(np.arange(len(news)))
    nearest = np.argsort(-vectors @ vectors.T, axis=1)[:, 1:16]

    def kept(mosaic):
        spots = np.stack(np.divmod(np.argsort(mosaic.rows), mosaic.columns), axis=1)
        return (np.abs(spots[nearest] - spots[:, None]).max(axis=2) == 1).sum()

    assert kept(news.mosaic()) > 2 * kept(news.mosaic(layout="banded"))


def test_tiles_are_the_selection_weighted_by_recency(news):
    tiles = news.mosaic(where="label:space", emphasis="recency", aspect=4).table()
    joined = tiles.join(news.table(where="label:space"), on="id").sort("weight")
    assert tiles.height == joined.height == 100
    assert (tiles["row"].max(), tiles["column"].max()) == (4, 19)
    assert joined["date"].is_sorted()
    assert joined["weight"].gather([0, -1]).to_list() == [0, 1]
    assert news.mosaic(where="zzzz", emphasis="recency").table().is_empty()


def test_popularity_takes_any_number_and_none(typed):
    def weights(column):
        return typed.mosaic(popularity=column).table().sort("id")["weight"].to_list()

    assert weights("stars") == weights("score") == weights("price") == [0, 1, 0]
    assert weights("post")[2] == 0
    with pytest.raises(TextscapeError, match="--links"):
        typed.mosaic(emphasis="pagerank")


def test_the_command_writes_the_tiles(news, cli, tmp_path):
    printed = json.loads(cli("mosaic", news.path, "-o", tmp_path / "tiles.csv", "--json").out)
    assert pl.read_csv(tmp_path / "tiles.csv")["id"].to_list() == [it["id"] for it in printed]
    assert len(printed) == len(news)
