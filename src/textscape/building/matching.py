"""Which of a source's rows a collection has already, and which of its own they replace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from textscape.building.incoming import Incoming
from textscape.building.schemas import conformed, widened
from textscape.building.segments import Job
from textscape.columns import ID
from textscape.numerics.arrays import Bools
from textscape.search.index import Index, index_documents
from textscape.store.manifest import Manifest


@dataclass(frozen=True)
class Match:
    # Holds both the collection and the source.
    schema: pl.Schema
    # By row of the source: its id, or null if the collection has it as it is.
    ids: pl.Series
    # How many of those ids the collection has, and by row of the collection whether it is theirs.
    replaced: int
    gone: Bools

    def documents(self, incoming: Incoming) -> Iterator[pl.DataFrame]:
        """Those to add."""
        start = 0
        for wholes in incoming.wholes():
            new = wholes.with_columns(self.ids.slice(start, wholes.height)).drop_nulls(ID)
            start += wholes.height
            if new.height:
                yield conformed(incoming.documents(new), self.schema)


def match(job: Job, manifest: Manifest, scans: Sequence[pl.LazyFrame], incoming: Incoming) -> Match:
    """A row is known if the one with its id has the same values in all of the source's columns.

    Without an id, any row with those values will do, but each stands for only one copy.
    """
    frames = (incoming.documents(it) for it in _numbered(incoming))
    schema = widened(incoming.stored_schema, frames)
    compared = pl.Schema({name: schema[name] for name in incoming.given() if name in schema})
    whole = whole_id(manifest)

    def digests(frame: pl.DataFrame) -> pl.DataFrame:
        return frame.select(whole=whole, digest=conformed(frame, compared).hash_rows())

    def by_whole(parts: list[pl.DataFrame]) -> pl.DataFrame:
        rows = pl.concat(parts)
        if manifest.whole:
            rows = rows.group_by("whole", maintain_order=True).agg(pl.col("digest").bitwise_xor())
        return rows

    new = by_whole([digests(incoming.documents(it)) for it in _numbered(incoming)])
    new = new.with_columns(whole=pl.concat([it[ID] for it in incoming.wholes()]))
    ids = pl.concat(scans).select(whole).collect().to_series()
    named = ids.is_in(new["whole"].drop_nulls().implode()).to_numpy()

    # A segment is read only if it holds one of the ids, or may hold a row that has none.
    alike = _alike(job, manifest, incoming) if new["whole"].has_nulls() else None
    parts, start = [new.clear()], 0
    for place, (scan, segment) in enumerate(zip(scans, manifest.segments, strict=True)):
        if (alike and alike[place]) or named[start : start + segment.rows].any():
            parts.append(digests(scan.select(pl.col(ID, *_both(compared, scan))).collect()))
        start += segment.rows
    old = by_whole(parts)

    copy = pl.int_range(pl.len()).over("digest").alias("copy")
    new = new.with_row_index()
    by_id = new.join(old, on=["whole", "digest"], how="semi")
    spare = old.filter(~pl.col("whole").is_in(new["whole"].drop_nulls().implode()))
    spare = spare.filter(pl.col("digest").is_in(new["digest"].implode())).with_columns(copy)
    nameless = new.filter(pl.col("whole").is_null()).with_columns(copy)
    by_values = nameless.join(spare, on=["digest", "copy"], how="semi")
    fresh = np.ones(new.height, np.bool_)
    fresh[by_id["index"].to_numpy()] = fresh[by_values["index"].to_numpy()] = False

    gone = ids.is_in(new["whole"].filter(fresh).drop_nulls().implode())
    unnamed = pl.col("whole").is_null() & pl.Series(fresh)
    first = next_number(manifest, pl.concat([ids, new["whole"]])) if nameless.height else 0
    number = pl.format(_prefix(manifest) + "{}", unnamed.cum_sum().cast(pl.Int64) + first - 1)
    given = new.select(pl.when(pl.Series(fresh)).then(pl.coalesce("whole", number)).alias(ID))
    return Match(schema, given[ID], ids.filter(gone).n_unique(), gone.to_numpy())


def whole_id(manifest: Manifest) -> pl.Expr:
    """The id of a document or, if it is a paragraph, of its source."""
    return pl.col(ID).str.replace(r"#\d+$", "") if manifest.whole else pl.col(ID)


def next_number(manifest: Manifest, ids: pl.Series) -> int:
    """The first that was never given to a document without an id, these included."""
    numbers = ids.str.strip_prefix(_prefix(manifest)).filter(ids.str.starts_with(_prefix(manifest)))
    most = numbers.cast(pl.Int64, strict=False).max()
    return max(manifest.numbered, most + 1 if isinstance(most, int) else 0)


def _alike(job: Job, manifest: Manifest, incoming: Incoming) -> list[bool]:
    """By segment, whether it may hold the words of an incoming row. Its sketches tell that."""
    columns = job.columns
    # Paragraphs only match as a whole, which may run on into the next segment.
    if manifest.whole or not {columns.title, *columns.text} <= {None, *incoming.given()}:
        return [True] * len(manifest.segments)

    def marks(index: Index) -> pl.Series:
        return pl.Series(index.sketches.view(np.uint64).sum(axis=1))

    parts = []
    for frame in _numbered(incoming):
        titles, texts = frame.select(columns.title_of(), columns.text_of())
        parts.append(marks(index_documents(frame[ID], titles, texts, job.language)))
    new = pl.concat(parts).implode()
    return [marks(job.read(Index, it.index)).is_in(new).any() for it in manifest.segments]


def _prefix(manifest: Manifest) -> str:
    return "row-" if (manifest.whole or manifest.columns).id else ""


def _both(schema: pl.Schema, scan: pl.LazyFrame) -> list[str]:
    return [name for name in scan.collect_schema() if name in schema]


def _numbered(incoming: Incoming) -> Iterator[pl.DataFrame]:
    """With each row's number for its id, until it is known which rows need one."""
    start = 0
    for wholes in incoming.wholes():
        numbers = pl.int_range(start, start := start + wholes.height).cast(pl.String)
        yield wholes.with_columns(numbers.alias(ID))
