"""A build from start to commit."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl

from textscape.building.encoder import Encoder
from textscape.building.given import Encoding
from textscape.building.linking import join_links
from textscape.building.model import fit
from textscape.building.sample import draw_sample
from textscape.building.segments import (
    encode_segment,
    given_vectors,
    index_segment,
    place_segment,
    read_index,
)
from textscape.building.settings import Settings
from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError
from textscape.numerics.kernel import when_compiling
from textscape.numerics.parallel import cores, workers
from textscape.progress import Progress
from textscape.sources import Source, name_of, read, signature
from textscape.store.arrays import flattened
from textscape.store.manifest import Manifest
from textscape.store.snapshot import open_snapshot
from textscape.store.writer import Writer, stored_manifest, writing
from textscape.text.language import recognise

Item = TypeVar("Item")
Result = TypeVar("Result")

SEGMENT_BYTES = 32 << 20
SEGMENT_ROWS = 100_000
# Each segment's work already spreads over all cores. A second one fills its serial stretches, and
# more would only add memory.
_SEGMENTS_AT_ONCE = 2
_LANGUAGE_SAMPLE = 40


def build_collection(
    source: Source,
    path: Path,
    settings: Settings,
    *,
    reuse: bool,
    forget_ignored: bool,
    threads: int | None,
    progress: Progress,
) -> None:
    """Make or replace the collection at a path. Until the commit, what was there is untouched."""
    before = stored_manifest(path)
    if before and not forget_ignored:
        settings = replace(settings, ignored=settings.ignored | set(before.ignored))
    recipe = _recipe(source, settings)
    if reuse and before and recipe["sources"] and before.recipe == recipe and _opens(path):
        progress.note(f"Nothing has changed since {path} was built, so it is used as it is.")
        return

    encoding = Encoding(Encoder(settings.encoder), path) if settings.encoder else None
    compiling = "Compiling for this machine. That takes some seconds, and happens only once."
    with (
        writing(path) as writer,
        cores(threads),
        when_compiling(lambda: progress.note(compiling)),
        ThreadPoolExecutor(min(workers(), _SEGMENTS_AT_ONCE)) as executor,
    ):
        writer.commit(_write_files(source, settings, recipe, writer, executor, encoding, progress))
    if encoding:
        encoding.finish()


def _write_files(
    source: Source,
    settings: Settings,
    recipe: dict[str, Any],
    writer: Writer,
    executor: Executor,
    encoding: Encoding | None,
    progress: Progress,
) -> Manifest:
    progress.stage("Reading")
    reading = read(source, settings.reading)
    columns = reading.columns
    progress.note(columns.described())
    frames = _segments(reading.batches())
    first = next(frames)
    language = settings.language or recognise(_some_texts(first, columns))

    for name in (settings.vectors, settings.links):
        if name is not None and name not in first.columns:
            own = ", ".join(first.drop(ID, DATE).columns)
            raise TextscapeError(f'There is no column "{name}". The columns are {own}.')
        if name in columns.text and not settings.reading.text:
            raise TextscapeError(f'"{name}" was taken for the text. Name the text with --text.')

    progress.stage("Indexing", reading.rows)
    indexed = []
    index = partial(index_segment, writer, columns, language, settings)
    for done in _mapped(executor, index, chain([first], frames)):
        indexed.append(done)
        progress.advance(done.rows)
    notes, size = reading.notes, sum(done.rows for done in indexed)
    del reading, first  # The rows are on disk now, and fitting needs the memory.
    indexes = [read_index(writer, done.index) for done in indexed]
    if not any(index.has_text.any() for index in indexes):
        raise TextscapeError(
            f"No document has any text in {', '.join(columns.text)}. Name the column with --text."
        )
    if encoding and not settings.vectors:
        progress.stage("Encoding", size)
        indexed = [encode_segment(writer, columns, encoding, progress, done) for done in indexed]

    rng = np.random.default_rng(settings.seed)
    sample = draw_sample(indexes, rng)
    given = given_vectors(writer, indexed, sample.rows) if encoding or settings.vectors else None
    if encoding and given is not None and given.shape[1] != encoding.encoder.dimensions:
        raise TextscapeError(
            f'The vectors in "{settings.vectors}" have {given.shape[1]} numbers, and those of '
            f"{settings.encoder} have {encoding.encoder.dimensions}. Name the model that made them."
        )
    model = fit(sample, language, settings, rng, progress, given)
    model_file = writer.write_arrays("model", flattened(model))
    del indexes, sample, given, model

    progress.stage("Placing documents", size)
    segments = []
    place_one = partial(place_segment, writer, model_file, language, settings)
    for segment in _mapped(executor, place_one, indexed):
        segments.append(segment)
        progress.advance(segment.rows)
    links = join_links(writer, segments, language, bool(settings.reading.split))
    if settings.links and not links:
        notes = [*notes, f'Nothing in "{settings.links}" is the id or URL of another document.']
    return Manifest(
        name=name_of(source),
        recipe=recipe,
        columns=columns,
        language=language,
        ignored=sorted(settings.ignored),
        notes=notes,
        segments=segments,
        model=model_file,
        links=writer.write_arrays("graph", flattened(links)) if links else None,
        encoder=encoding.encoder.name if encoding else None,
        vectors=settings.vectors,
    )


def _mapped(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """`executor.map`, but taking items only as they are needed, which keeps memory bounded."""
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(executor.submit(work, item))
        if len(running) >= _SEGMENTS_AT_ONCE:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _segments(batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The same rows, in frames of a segment's size."""
    held: list[pl.DataFrame] = []
    for batch in chain.from_iterable(each.iter_slices(SEGMENT_ROWS) for each in batches):
        rows = batch.height + sum(frame.height for frame in held)
        size = batch.estimated_size() + sum(frame.estimated_size() for frame in held)
        if held and (rows > SEGMENT_ROWS or size > SEGMENT_BYTES):
            yield pl.concat(held)
            held = []
        held.append(batch)
    if not held:
        raise TextscapeError("No document has any text to split. Name the column with --text.")
    yield pl.concat(held)


def _some_texts(frame: pl.DataFrame, columns: Columns) -> list[str]:
    texts = frame.select(columns.text_of()).to_series()
    texts = texts.filter(texts != "")
    return texts.gather_every(len(texts) // _LANGUAGE_SAMPLE + 1).to_list()


def _recipe(source: Source, settings: Settings) -> dict[str, Any]:
    """What a build depends on, as it reads back from JSON."""
    recipe = {"textscape": version("textscape"), "sources": signature(source), **asdict(settings)}
    return json.loads(json.dumps(recipe, default=sorted))


def _opens(path: Path) -> bool:
    try:
        open_snapshot(path)
    except TextscapeError:
        return False
    return True
