"""What a document is known by in notes, which must outlive its row."""

from functools import cached_property
from hashlib import blake2b

import polars as pl

from textscape.columns import ID
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents


class Keys:
    """A document's key is its id or, if the source has no ids, a digest of its words.

    Ids that only count rows would name other documents once a line is added to the source.
    """

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def of(self, rows: Offsets) -> list[str]:
        return self._all.gather(rows).to_list()

    def among(self, keys: list[str]) -> Bools:
        """By row, whether the document has one of the keys."""
        return self._all.is_in(pl.Series(keys, dtype=pl.String).implode()).to_numpy()

    @cached_property
    def _all(self) -> pl.Series:
        columns, scans = self._contents.manifest.columns, self._contents.scans()
        if columns.id:
            return pl.concat(scans).select(ID).collect().to_series()
        whole = pl.concat_str(columns.title_of(), columns.text_of(), separator="\n").cast(pl.Binary)
        digests = [
            blake2b(text, digest_size=10).hexdigest()
            for scan in scans
            for text in scan.select(whole).collect().to_series()
        ]
        copy = pl.int_range(pl.len()).over("digest")
        return pl.DataFrame({"digest": digests}).select(pl.format("{}:{}", "digest", copy))[:, 0]
