"""The work on one segment. Each step reads and writes only that segment's files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from textscape.building.given import Encoding, column_vectors
from textscape.building.model import Model, place
from textscape.building.settings import Settings
from textscape.columns import ID, Columns
from textscape.errors import TextscapeError
from textscape.links.finding import links_in
from textscape.numerics.arrays import Floats, Offsets, ranges
from textscape.progress import Progress
from textscape.search.index import Index, index_documents
from textscape.store.arrays import flattened, restored
from textscape.store.manifest import File, SegmentFiles
from textscape.store.snapshot import StoredTable, read_arrays
from textscape.store.writer import Writer
from textscape.text.scan import MARKUP
from textscape.vectors.stored import Vectors, VectorSpace, packed


@dataclass(frozen=True)
class Indexed:
    """A segment that is not yet placed."""

    rows: int
    documents: File
    index: File
    links: File | None
    # Vectors from an encoder or a column, as they came. The commit drops this file.
    given: File | None


def index_segment(
    writer: Writer, columns: Columns, language: str, settings: Settings, frame: pl.DataFrame
) -> Indexed:
    given = _written(writer, column_vectors(frame, settings.vectors)) if settings.vectors else None
    titles, texts = frame.select(columns.title_of(), columns.text_of())
    index = index_documents(frame[ID], titles, texts, language)
    # All paragraphs of a source have its title, which would group them by source.
    if settings.reading.split:
        index.tokens.joints[ranges(index.tokens.offsets[:-1], index.title_lengths)] = MARKUP
    links = links_in(frame, columns, settings.links)
    return Indexed(
        frame.height,
        writer.write_table("documents", frame),
        writer.write_arrays("index", flattened(index)),
        writer.write_table("links", links) if links.height else None,
        given,
    )


def encode_segment(
    writer: Writer, columns: Columns, encoding: Encoding, progress: Progress, segment: Indexed
) -> Indexed:
    table = StoredTable(writer.folder, segment.documents)
    vectors = encoding.vectors(table.scan().collect(), columns, progress)
    return replace(segment, given=_written(writer, vectors))


def place_segment(
    writer: Writer, model_file: File, language: str, settings: Settings, segment: Indexed
) -> SegmentFiles:
    model = restored(Model, read_arrays(writer.folder, model_file))
    is_given = settings.encoder or settings.vectors
    given = _given(writer, segment, len(model.origin)).unpacked() if is_given else None
    placement, vectors = place(model, read_index(writer, segment.index), language, settings, given)
    return SegmentFiles(
        segment.rows,
        segment.documents,
        segment.index,
        writer.write_arrays("placement", flattened(placement)),
        writer.write_arrays("vectors", flattened(vectors)),
        segment.links,
    )


def read_index(writer: Writer, file: File) -> Index:
    return restored(Index, read_arrays(writer.folder, file))


def given_vectors(writer: Writer, segments: Sequence[Indexed], rows: Offsets) -> Floats:
    """The given vectors of some rows, from whichever segments hold them."""
    sizes = {_given(writer, segment, 0).codes.shape[1] for segment in segments} - {0}
    if len(sizes) != 1:
        found = f"vectors of {min(sizes)} and of {max(sizes)} numbers" if sizes else "no vectors"
        raise TextscapeError(f"The --vectors column holds {found}. All must have one length.")
    return VectorSpace([_given(writer, segment, max(sizes)) for segment in segments]).take(rows)


def _written(writer: Writer, vectors: Floats) -> File | None:
    return writer.write_arrays("given", flattened(packed(vectors))) if vectors.size else None


def _given(writer: Writer, segment: Indexed, dimensions: int) -> Vectors:
    if segment.given:
        return restored(Vectors, read_arrays(writer.folder, segment.given))
    return Vectors(np.zeros((segment.rows, dimensions), np.int8), np.zeros(segment.rows, "f4"))
