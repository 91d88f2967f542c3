"""The work on one segment. Each step reads and writes only that segment's files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from hashlib import blake2b
from typing import Any, TypeVar

import numpy as np
import polars as pl

from textscape.building.given import Encoding, column_vectors
from textscape.building.model import Model, place
from textscape.building.settings import Settings
from textscape.columns import ID, Columns
from textscape.errors import TextscapeError
from textscape.links.finding import links_in
from textscape.numerics.arrays import Floats, Offsets, offsets_of, ranges
from textscape.progress import Progress
from textscape.search.index import Index, index_documents
from textscape.store.arrays import flattened, restored
from textscape.store.manifest import File, SegmentFiles
from textscape.store.snapshot import StoredTable, read_arrays
from textscape.store.writer import Writer
from textscape.text.scan import MARKUP
from textscape.vectors.stored import Vectors, packed

Result = TypeVar("Result")


@dataclass(frozen=True)
class Job:
    """What all the segments of one run have in common. It can be sent to another process."""

    writer: Writer
    columns: Columns
    language: str
    settings: Settings
    # If the run is long enough to be worth resuming: the version and options, as text.
    recipe: str | None = None

    def once(self, kind: type[Result], work: Callable[[], Result], *inputs: object) -> Result:
        """`work()`, unless an interrupted run has done it with the same inputs."""
        if self.recipe is None:
            return work()
        return self.writer.once(
            repr((self.recipe, self.columns, self.language, inputs)), kind, work
        )

    def read(self, kind: Any, file: File) -> Any:
        return restored(kind, read_arrays(self.writer.folder, file))

    def write(self, name: str, record: Any) -> File:
        return self.writer.write_arrays(name, flattened(record))

    def table(self, file: File) -> pl.DataFrame:
        return StoredTable(self.writer.folder, file).scan().collect()


@dataclass(frozen=True)
class Indexed:
    """A segment that is not yet placed. The fields are those of `SegmentFiles`."""

    rows: int
    size: int
    documents: File
    index: File
    links: File | None
    given: File | None

    @classmethod
    def of(cls, segment: SegmentFiles) -> "Indexed":
        return cls(*(getattr(segment, field.name) for field in fields(cls)))


def store_segment(job: Job, frame: pl.DataFrame) -> File:
    content = job.recipe and (frame.schema, blake2b(frame.hash_rows().to_numpy().data).digest())
    return job.once(File, lambda: job.writer.write_table("documents", frame), "store", content)


def index_segment(job: Job, stored: tuple[File, pl.DataFrame | None]) -> Indexed:
    """From a segment's table, and its rows if they are at hand."""

    def work() -> Indexed:
        frame = job.table(stored[0]) if stored[1] is None else stored[1]
        settings, columns = job.settings, job.columns
        given = _written(job, column_vectors(frame, settings.vectors)) if settings.vectors else None
        titles, texts = frame.select(columns.title_of(), columns.text_of())
        index = index_documents(frame[ID], titles, texts, job.language)
        # All paragraphs of a source have its title, which would group them by source.
        if settings.reading.split:
            index.tokens.joints[ranges(index.tokens.offsets[:-1], index.title_lengths)] = MARKUP
        links = links_in(frame, columns, settings.links)
        return Indexed(
            frame.height,
            int(frame.estimated_size()),
            stored[0],
            job.write("index", index),
            job.writer.write_table("links", links) if links.height else None,
            given,
        )

    return job.once(Indexed, work, "index", stored[0])


def encode_segment(job: Job, encoding: Encoding, progress: Progress, segment: Indexed) -> Indexed:
    vectors = encoding.vectors(job.table(segment.documents), job.columns, progress)
    return replace(segment, given=_written(job, vectors))


def place_segment(job: Job, model_file: File, segment: Indexed) -> SegmentFiles:
    def work() -> SegmentFiles:
        model, given = job.read(Model, model_file), None
        if job.settings.encoder or job.settings.vectors:
            given = given_of(job, segment, len(model.origin)).unpacked()
        index = job.read(Index, segment.index)
        placement, vectors = place(model, index, job.language, job.settings, given)
        return SegmentFiles(
            **vars(segment),
            placement=job.write("placement", placement),
            vectors=job.write("vectors", vectors),
        )

    return job.once(SegmentFiles, work, "place", model_file, segment)


def given_vectors(job: Job, segments: Sequence[Indexed], rows: Offsets) -> Floats:
    """The given vectors of some rising rows, from whichever segments hold them."""
    sizes = {job.read(Vectors, it.given).codes.shape[1] for it in segments if it.given}
    if len(sizes) != 1:
        found = f"vectors of {min(sizes)} and of {max(sizes)} numbers" if sizes else "no vectors"
        raise TextscapeError(f"The --vectors column holds {found}. All must have one length.")
    starts = offsets_of(np.array([segment.rows for segment in segments]))
    homes = zip(segments, starts, np.split(rows, np.searchsorted(rows, starts[1:-1])), strict=False)
    return np.concatenate(
        [given_of(job, segment, max(sizes)).unpacked(own - start) for segment, start, own in homes]
    )


def given_of(job: Job, segment: Indexed | SegmentFiles, dimensions: int) -> Vectors:
    if not segment.given:
        return Vectors(np.zeros((segment.rows, dimensions), np.int8), np.zeros(segment.rows, "f4"))
    vectors = job.read(Vectors, segment.given)
    if (found := vectors.codes.shape[1]) != dimensions:
        raise TextscapeError(
            f"The new vectors have {found} numbers, and the collection's have {dimensions}. "
            "Make them with the same model."
        )
    return vectors


def _written(job: Job, vectors: Floats) -> File | None:
    return job.write("given", packed(vectors)) if vectors.size else None
