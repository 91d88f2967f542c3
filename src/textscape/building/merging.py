"""Writing segments again: without some rows, or joined with small neighbours."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from textscape.building.crew import Crew
from textscape.building.model import Placement
from textscape.building.pipeline import fits_a_segment
from textscape.building.segments import Job, given_of, index_segment, store_segment
from textscape.numerics.arrays import Bools, offsets_of
from textscape.store.manifest import SegmentFiles
from textscape.store.snapshot import verify
from textscape.vectors.stored import Vectors

# A segment joins the one before it once it has half that one's size. Small segments thus stay few,
# and a document is written again only a few times.
_RATIO = 2


@dataclass(frozen=True)
class _Run:
    """Neighbouring segments, each with the rows that it keeps."""

    parts: list[tuple[SegmentFiles, Bools]]
    rows: int
    size: int

    @property
    def changed(self) -> bool:
        return len(self.parts) > 1 or self.rows < self.parts[0][0].rows


def merged(
    crew: Crew, job: Job, segments: list[SegmentFiles], gone: Bools, *, fully: bool = False
) -> list[SegmentFiles]:
    """The same documents in the same order and places, less the rows that are gone.

    With `fully`, all neighbours that fit in one segment are joined, whatever their sizes.
    """
    starts = offsets_of(np.array([segment.rows for segment in segments]))
    runs: list[_Run] = []
    for segment, kept in zip(segments, np.split(~gone, starts[1:-1]), strict=True):
        if not (rows := int(np.count_nonzero(kept))):
            continue
        run = _Run([(segment, kept)], rows, segment.size * rows // segment.rows)
        while runs and (fully or runs[-1].size <= _RATIO * run.size):
            last = runs[-1]
            if not fits_a_segment(last.rows + run.rows, last.size + run.size):
                break
            run = _Run(runs.pop().parts + run.parts, last.rows + run.rows, last.size + run.size)
        runs.append(run)

    changed = [run for run in runs if run.changed]
    if changed:
        crew.progress.stage("Merging", sum(run.rows for run in changed))
    written, result = crew.map(partial(_joined, job), changed), []
    for run in runs:
        result.append(next(written) if run.changed else run.parts[0][0])
        if run.changed:
            crew.progress.advance(run.rows)
    return result


def _joined(job: Job, run: _Run) -> SegmentFiles:
    """The text is indexed afresh, so that no word of a removed document stays behind."""
    job = replace(job, settings=replace(job.settings, vectors=None), recipe=None)
    segments, masks = zip(*run.parts, strict=True)
    for segment in segments:
        verify(
            job.writer.folder, segment.documents, segment.placement, segment.vectors, segment.given
        )
    frame = pl.concat([job.table(it.documents).filter(kept) for it, kept in run.parts])
    indexed = index_segment(job, (store_segment(job, frame), frame))

    def together(parts: list[Any]) -> Any:
        fields = zip(*parts, strict=True)
        return type(parts[0])(*(np.concatenate(it)[np.concatenate(masks)] for it in fields))

    vectors = together([job.read(Vectors, it.vectors) for it in segments])
    if any(segment.given for segment in segments):
        given = together([given_of(job, it, vectors.codes.shape[1]) for it in segments])
        indexed = replace(indexed, given=job.write("given", given))
    placement = together([job.read(Placement, it.placement) for it in segments])
    return SegmentFiles(
        **vars(indexed),
        placement=job.write("placement", placement),
        vectors=job.write("vectors", vectors),
    )
