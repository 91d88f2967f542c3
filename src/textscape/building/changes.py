"""Changing a collection that exists. Each change is one commit, made on top of the latest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

from textscape.building import stages
from textscape.building.crew import Crew, Means, working
from textscape.building.encoder import Encoder
from textscape.building.given import Encoding
from textscape.building.incoming import Incoming
from textscape.building.keys import vacated
from textscape.building.matching import match, next_number, whole_id
from textscape.building.merging import merged
from textscape.building.pipeline import in_segments, resumable
from textscape.building.schemas import conformed
from textscape.building.segments import Indexed, Job
from textscape.building.settings import settings_of
from textscape.columns import ID
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.sources import ReadOptions, Source
from textscape.store.manifest import Manifest, SegmentFiles, read_manifest
from textscape.store.snapshot import open_snapshot, verify


@dataclass(frozen=True)
class Added:
    """Rows of the source, before any split."""

    added: int
    replaced: int
    unchanged: int
    notes: list[str] = field(default_factory=list)


def add(path: Path, source: Source, options: ReadOptions, means: Means) -> Added:
    with _changing(path, means) as (crew, job, manifest, scans):
        crew.progress.stage("Reading")
        incoming = Incoming(manifest, scans, source, options)
        found = match(job, manifest, scans, incoming)
        unchanged = found.ids.null_count()
        added = len(found.ids) - unchanged - found.replaced
        if not added and not found.replaced:
            return Added(0, 0, unchanged, incoming.notes)

        frames = in_segments(found.documents(incoming))
        first, more = next(frames)
        job = resumable(job, more)
        crew.progress.stage("Indexing", None if manifest.whole else added + found.replaced)
        indexed = stages.index_all(crew, job, chain([first], (frame for frame, _ in frames)))
        encoding = None
        if manifest.encoder and not manifest.vectors:
            encoding = Encoding(Encoder(manifest.encoder), path.resolve())
            indexed = stages.encode_all(crew, job, encoding, indexed)
        new = stages.place_all(crew, job, manifest.model, indexed)

        if found.schema != incoming.stored_schema:
            old = crew.map(partial(_with_schema, job, found.schema), manifest.segments)
            manifest = replace(manifest, segments=list(old))
            incoming.notes += [
                f'"{name}" now holds {found.schema[name]}, as the new values are not {dtype}.'
                for name, dtype in incoming.stored_schema.items()
                if found.schema[name] != dtype
            ]
        crew.writer.commit(_changed(crew, job, manifest, scans, found.gone, new))
    if encoding:
        encoding.finish()
    return Added(added, found.replaced, unchanged, incoming.notes)


def remove(path: Path, wanted: Sequence[str], means: Means) -> int:
    with _changing(path, means) as (crew, job, manifest, scans):
        asked = pl.Series([id.encode(errors="replace").decode() for id in wanted], dtype=pl.String)
        ids, wholes = pl.concat(scans).select(ID, whole=whole_id(manifest)).collect()
        gone = ids.is_in(asked.implode()) | wholes.is_in(asked.implode())
        found = pl.concat([ids.filter(gone), wholes.filter(gone)])
        if len(unknown := asked.filter(~asked.is_in(found.implode()))):
            more = f" or {len(unknown) - 1:,} more of those" * (len(unknown) > 1)
            raise TextscapeError(
                f'There is no document "{unknown[0]}"{more}, so nothing was removed. '
                f'Ids here look like "{ids[0]}".'
            )
        if gone.all():
            raise TextscapeError(
                f"That would leave {path} with no documents. Add others, or delete the folder."
            )
        if gone.any():
            manifest = replace(manifest, numbered=next_number(manifest, wholes.filter(gone)))
            crew.writer.commit(_changed(crew, job, manifest, scans, gone.to_numpy(), []))
    return int(gone.sum())


def refit(
    path: Path, ignored: frozenset[str], forget_ignored: bool, seed: int | None, means: Means
) -> None:
    with _changing(path, means) as (crew, job, manifest, _):
        ignored = ignored if forget_ignored else ignored | job.settings.ignored
        seed = job.settings.seed if seed is None else seed
        job = replace(job, settings=replace(job.settings, ignored=ignored, seed=seed))
        job = resumable(job, len(manifest.segments) > 1)
        nothing = np.zeros(sum(segment.rows for segment in manifest.segments), np.bool_)
        indexed = list(map(Indexed.of, merged(crew, job, manifest.segments, nothing, fully=True)))
        if not stages.has_text(job, indexed):
            raise TextscapeError(f"No document in {path} has any text to fit on. Add some.")
        model = stages.fit_model(crew, job, indexed)
        segments = stages.place_all(crew, job, model, indexed)
        refitted = replace(
            manifest,
            recipe=manifest.recipe | {"ignored": sorted(ignored), "seed": seed},
            ignored=sorted(ignored),
            segments=segments,
            model=model,
            fitted=stages.census_of(job, model, segments),
        )
        crew.writer.commit(refitted)


@contextmanager
def _changing(path: Path, means: Means) -> Iterator[tuple[Crew, Job, Manifest, list[pl.LazyFrame]]]:
    read_manifest(path)  # A writer would make the folder.
    with working(path, means) as crew:
        snapshot = open_snapshot(path)
        manifest, tables = snapshot.manifest, [it.documents for it in snapshot.segments]
        job = Job(crew.writer, manifest.columns, manifest.language, settings_of(manifest))
        yield crew, job, manifest, [table.scan() for table in tables]


def _changed(
    crew: Crew, job: Job, manifest: Manifest, scans: list[pl.LazyFrame], gone: Bools,
    new: list[SegmentFiles],
) -> Manifest:  # fmt: skip
    """Without some rows, and with some segments after the rest."""
    rows = sum(segment.rows for segment in new)
    segments = merged(crew, job, manifest.segments + new, np.pad(gone, (0, rows)))
    vacant = manifest.vacant
    return replace(
        manifest,
        segments=segments,
        links=stages.link_all(job, segments),
        added=rows + int(np.count_nonzero(~gone[len(gone) - manifest.added :])),
        vacant=vacated(scans, manifest.columns, vacant, gone) if gone.any() else vacant,
    )


def _with_schema(job: Job, schema: pl.Schema, segment: SegmentFiles) -> SegmentFiles:
    verify(job.writer.folder, segment.documents)
    frame = conformed(job.table(segment.documents), schema)
    documents = job.writer.write_table("documents", frame)
    return replace(segment, documents=documents, size=int(frame.estimated_size()))
