"""What a document is known by in notes, which must outlive its row."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import count, islice

import numpy as np
import polars as pl

from textscape.columns import ID, Columns
from textscape.numerics.arrays import Bools


def keys_of(
    scans: Sequence[pl.LazyFrame], columns: Columns, vacant: Sequence[str] = ()
) -> pl.Series:
    """By row: its id or, if its source gave none, a digest of its words and its copy's number.

    Ids that only count rows would name other documents once a line is added to the source.
    """
    whole = pl.concat_str(columns.title_of(), columns.text_of(), separator="\n").cast(pl.Binary)
    table = pl.concat(scans).select(ID, nameless=nameless(columns.id)).collect()
    if not table["nameless"].any():
        return table[ID]
    digests = [
        blake2b(text, digest_size=10).hexdigest()
        for scan in scans
        for text in scan.filter(nameless(columns.id)).select(whole).collect().to_series()
    ]
    copy = pl.int_range(pl.len()).over("digest")
    made = pl.DataFrame({"digest": digests}).with_columns(key=pl.format("{}:{}", "digest", copy))
    gaps, keys = set(vacant), made["key"]
    if gaps:
        shifted = pl.col("digest").is_in([key.partition(":")[0] for key in gaps])
        groups = made.with_row_index().filter(shifted).group_by("digest").agg("index")
        rows: list[int] = []
        numbered: list[str] = []
        for digest, own in groups.iter_rows():
            free = (key for number in count() if (key := f"{digest}:{number}") not in gaps)
            rows += own
            numbered += islice(free, len(own))
        keys = keys.scatter(rows, numbered) if rows else keys
    return table[ID].scatter(table["nameless"].arg_true(), keys)


def vacated(
    scans: Sequence[pl.LazyFrame], columns: Columns, vacant: list[str], gone: Bools
) -> list[str]:
    """The vacant keys once some rows are gone: also those of theirs that a later copy follows."""
    made = pl.concat(scans).select(nameless(columns.id)).collect().to_series().to_numpy()
    if not np.any(made & gone):
        return vacant
    table = pl.DataFrame({"key": keys_of(scans, columns, vacant), "gone": gone}).filter(made)
    digest = pl.col("key").str.extract("^(.*):")
    followed = (~pl.col("gone")).cum_sum(reverse=True).over(digest) > 0
    return [*vacant, *table.filter("gone", followed)["key"]]


def nameless(column: str | None) -> pl.Expr:
    """Whether a row has nothing in the column of ids."""
    if column is None:
        return pl.col(ID).is_not_null()
    return pl.col(column).cast(pl.String).str.strip_chars().fill_null("") == ""
