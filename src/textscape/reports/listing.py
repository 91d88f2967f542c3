"""A page of the selected documents, as a list shows them: how each ranks, and its copies."""

from typing import NamedTuple

from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents


class Listed(NamedTuple):
    row: int
    # How many other selected documents it stands for.
    copies: int
    # What each signal added to its score.
    signals: dict[str, float]


def count_copies(contents: Contents, rows: Offsets, among: Bools) -> list[int]:
    """How many of `among` fold into each row, in one pass however many rows there are."""
    return list(map(len, contents.copies.of(rows, among)))
