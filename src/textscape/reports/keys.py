"""Between an open collection's rows and the keys by which notes know them."""

from functools import cached_property

import polars as pl

from textscape.building.keys import keys_of
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents


class Keys:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def of(self, rows: Offsets) -> list[str]:
        return self._all.gather(rows).to_list()

    def among(self, keys: list[str]) -> Bools:
        """By row, whether the document has one of the keys."""
        return self._all.is_in(pl.Series(keys, dtype=pl.String).implode()).to_numpy()

    @cached_property
    def _all(self) -> pl.Series:
        manifest = self._contents.manifest
        return keys_of(self._contents.scans(), manifest.columns, manifest.vacant)
