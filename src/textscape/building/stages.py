"""The stages that a build, an addition and a refit are made of. Each maps over segments."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from textscape.building.crew import Crew
from textscape.building.drift import census
from textscape.building.given import Encoding
from textscape.building.linking import join_links
from textscape.building.model import Model, Placement, fit
from textscape.building.sample import draw_sample
from textscape.building.segments import (
    Indexed,
    Job,
    encode_segment,
    given_vectors,
    index_segment,
    place_segment,
    store_segment,
)
from textscape.errors import TextscapeError
from textscape.progress import Progress
from textscape.search.index import Index
from textscape.store.manifest import File, SegmentFiles
from textscape.store.snapshot import allow_open


def index_all(crew: Crew, job: Job, frames: Iterable[pl.DataFrame]) -> list[Indexed]:
    """Workers on a cluster read their rows from the shared folder, not through the scheduler."""
    stored = ((store_segment(job, frame), None if crew.remote else frame) for frame in frames)
    indexed = _counted(crew, crew.map(partial(index_segment, job), stored))
    allow_open(len(indexed))
    return indexed


def encode_all(crew: Crew, job: Job, encoding: Encoding, segments: list[Indexed]) -> list[Indexed]:
    crew.progress.stage("Encoding", sum(segment.rows for segment in segments))
    if crew.remote:
        return _counted(
            crew, crew.map(partial(encode_segment, job, encoding, Progress()), segments)
        )
    # A segment takes minutes on all cores. In this thread, Ctrl-C stops it at once.
    return [encode_segment(job, encoding, crew.progress, segment) for segment in segments]


def fit_model(crew: Crew, job: Job, segments: list[Indexed], dimensions: int | None = None) -> File:
    """`dimensions` are the encoder's, which a column of vectors must then agree with."""

    def work() -> File:
        settings, rng = job.settings, np.random.default_rng(job.settings.seed)
        sample, given = draw_sample(_Indexes(job, segments), rng), None
        if settings.encoder or settings.vectors:
            given = given_vectors(job, segments, sample.rows)
            if dimensions not in (None, given.shape[1]):
                raise TextscapeError(
                    f'The vectors in "{settings.vectors}" have {given.shape[1]} numbers, and those '
                    f"of {settings.encoder} have {dimensions}. Name the model that made them."
                )
        return job.write("model", fit(sample, job.language, settings, rng, crew.progress, given))

    return job.once(File, work, "fit", segments)


def has_text(job: Job, segments: list[Indexed]) -> bool:
    return any(index.has_text.any() for index in _Indexes(job, segments))


def place_all(crew: Crew, job: Job, model: File, segments: list[Indexed]) -> list[SegmentFiles]:
    crew.progress.stage("Placing documents", sum(segment.rows for segment in segments))
    return _counted(crew, crew.map(partial(place_segment, job, model), segments))


def link_all(job: Job, segments: list[SegmentFiles]) -> File | None:
    links = join_links(job.writer, segments, job.language, bool(job.settings.reading.split))
    return job.write("graph", links) if links else None


def census_of(job: Job, model: File, segments: list[SegmentFiles]) -> list[int]:
    tree = job.read(Model, model).tree
    counts = [census(tree, job.read(Placement, segment.placement)) for segment in segments]
    return np.sum(counts, axis=0).tolist()


def _counted(crew: Crew, segments: Iterable[Any]) -> list[Any]:
    done = []
    for segment in segments:
        done.append(segment)
        crew.progress.advance(segment.rows)
    return done


class _Indexes(Sequence[Index]):
    """Maps an index only while it is in use, so that the pages read from it are given back."""

    def __init__(self, job: Job, segments: list[Indexed]) -> None:
        self._job, self._segments = job, segments

    def __len__(self) -> int:
        return len(self._segments)

    def __getitem__(self, place: Any) -> Any:
        return self._job.read(Index, self._segments[place].index)
