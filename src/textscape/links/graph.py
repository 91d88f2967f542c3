"""The graph of links between a collection's documents, and what search takes from it."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.links.finding import plain_address
from textscape.numerics.arrays import Offsets
from textscape.numerics.pagerank import pagerank


class Graph(NamedTuple):
    # A row links to another once however often it names it, and never to itself.
    sources: Offsets
    targets: Offsets
    # By row.
    ranks: NDArray[np.float64]
    inbound: Offsets
    # For each pass of PageRank, how far the ranks moved in all.
    changes: NDArray[np.float64]


def resolve(links: pl.DataFrame, addresses: pl.DataFrame) -> pl.DataFrame:
    """The links that reach another document, with its row as their `target`.

    An id comes before a URL. A link to a text that was split reaches its first paragraph.
    Of a cell's readings, the first that reaches any document counts.
    """
    rows = addresses.with_columns(row=pl.int_range(pl.len()))

    def reached(target: pl.Expr, *keys: pl.Expr) -> pl.Expr:
        wanted = pl.col("key").is_in(links.select(target).to_series().unique().implode())
        found = [rows.lazy().select("row", key=key).filter(wanted) for key in keys]
        known = pl.concat(found).filter(pl.col("key") != "").collect().unique("key", keep="first")
        return target.replace_strict(
            known["key"], known["row"], default=None, return_dtype=pl.Int64
        )

    target, id, url, whole = map(pl.col, ("target", "id", "url", "whole"))
    exact = reached(target, id, whole, url)
    loose = reached(plain_address(target), whole, id, *map(plain_address, (url, whole, id)))
    resolved = links.with_columns(target=pl.coalesce(exact, loose))
    reading = pl.col("reading")
    likeliest = (reading == 0) | (reading == reading.filter(reading > 0).min().over("source"))
    return resolved.drop_nulls("target").filter(likeliest, target != pl.col("source"))


def graph_of(size: int, links: pl.DataFrame) -> Graph:
    pairs = links.select("source", "target").unique().sort("source", "target")
    sources, targets = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    ranks, changes = pagerank(size, sources, targets)
    return Graph(sources, targets, ranks, np.bincount(targets, minlength=size), np.array(changes))


def anchor_texts(size: int, links: pl.DataFrame) -> pl.Series:
    """By row, the words with which others link to it. Each says a thing only once."""
    said = links.unique(maintain_order=True).group_by("target").agg(pl.col("text").str.join("\n"))
    return pl.repeat("", size, eager=True).scatter(said["target"], said["text"])
