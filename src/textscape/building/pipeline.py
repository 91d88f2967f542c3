"""A build from start to commit."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from textscape.building import stages
from textscape.building.crew import Crew, Means, working
from textscape.building.encoder import Encoder
from textscape.building.given import Encoding
from textscape.building.keys import keys_of
from textscape.building.roots import root_of
from textscape.building.segments import Indexed, Job
from textscape.building.settings import Settings
from textscape.columns import DATE, ID, Columns
from textscape.errors import TextscapeError, counted
from textscape.sources import Reading, Source, name_of, signature
from textscape.sources.guessing import choose_columns
from textscape.sources.reading import checked, table_of
from textscape.store.manifest import Manifest
from textscape.store.snapshot import StoredTable, open_snapshot
from textscape.store.writer import stored_manifest
from textscape.text.language import recognise

SEGMENT_BYTES = 32 << 20
SEGMENT_ROWS = 100_000
_LANGUAGE_SAMPLE = 40


def build_collection(
    source: Source,
    path: Path,
    settings: Settings,
    *,
    reuse: bool,
    forget_ignored: bool,
    means: Means,
) -> None:
    """Write a collection of the source. Until the commit, what was there is untouched."""
    before = stored_manifest(path)
    if before and not forget_ignored:
        settings = replace(settings, ignored=settings.ignored | set(before.ignored))
    recipe = recipe_of(settings, signature(source))
    if reuse and before and recipe["sources"] and before.recipe == recipe and _opens(path):
        means.progress.note(f"Nothing has changed since {path} was built, so it is used as it is.")
        return

    encoding = Encoding(Encoder(settings.encoder), path.resolve()) if settings.encoder else None
    with working(path, means) as crew:
        before = stored_manifest(path) if before else None  # Now that nobody can add to it.
        job, indexed, whole, notes = _indexed(crew, source, settings)
        if reuse and before and before.added:
            _refuse_loss(path, before, job, indexed)
        elif before and before.added:
            dropped = counted(before.added, "added document")
            crew.progress.note(f"This replaces the whole collection, including its {dropped}.")
        if encoding and not settings.vectors:
            indexed = stages.encode_all(crew, job, encoding, indexed)
        dimensions = encoding.encoder.dimensions if encoding else None
        model = stages.fit_model(crew, job, indexed, dimensions)
        segments = stages.place_all(crew, job, model, indexed)
        links = stages.link_all(job, segments)
        if settings.links and not links:
            notes.append(f'Nothing in "{settings.links}" is the id or URL of another document.')
        manifest = Manifest(
            name=name_of(source),
            recipe=recipe,
            columns=job.columns,
            language=job.language,
            ignored=sorted(settings.ignored),
            notes=notes,
            segments=segments,
            model=model,
            links=links,
            encoder=encoding.encoder.name if encoding else None,
            vectors=settings.vectors,
            whole=whole,
            root=root_of(source),
            fitted=stages.census_of(job, model, segments),
        )
        crew.writer.commit(manifest)
    if encoding:
        encoding.finish()


def recipe_of(settings: Settings, sources: str | None = None) -> dict[str, Any]:
    """What a build depends on, as it reads back from JSON."""
    recipe = {"textscape": version("textscape"), "sources": sources, **asdict(settings)}
    return json.loads(json.dumps(recipe, default=sorted))


def resumable(job: Job, long: bool) -> Job:
    """Steps are known by the rows that they worked on, and not by the files that held those."""
    return replace(job, recipe=repr((recipe_of(job.settings), pl.__version__))) if long else job


def fits_a_segment(rows: int, size: float) -> bool:
    return rows <= SEGMENT_ROWS and size <= SEGMENT_BYTES


def in_segments(batches: Iterable[pl.DataFrame]) -> Iterator[tuple[pl.DataFrame, bool]]:
    """The same rows, in frames of a segment's size, and whether more follow each."""
    held: list[pl.DataFrame] = []
    for batch in chain.from_iterable(each.iter_slices(SEGMENT_ROWS) for each in batches):
        rows = batch.height + sum(frame.height for frame in held)
        size = batch.estimated_size() + sum(frame.estimated_size() for frame in held)
        if held and not fits_a_segment(rows, size):
            yield pl.concat(held), True
            held = []
        held.append(batch)
    if not held:
        raise TextscapeError("No document has any text to split. Name the column with --text.")
    yield pl.concat(held), False


def _indexed(
    crew: Crew, source: Source, settings: Settings
) -> tuple[Job, list[Indexed], Columns | None, list[str]]:
    """Also the columns before any split, and notes. The rows are then only on disk."""
    crew.progress.stage("Reading")
    notes: list[str] = []
    options = checked(settings.reading)
    table = table_of(source, options, notes)
    reading = Reading(table, options, notes)
    columns, whole = reading.columns, None
    if options.split:
        whole = replace(choose_columns(table, options, []), date=columns.date)
    crew.progress.note(columns.described())
    frames = in_segments(reading.batches())
    first, more = next(frames)
    language = settings.language or recognise(_some_texts(first, columns))

    for name in (settings.vectors, settings.links):
        if name is not None and name not in first.columns:
            own = ", ".join(first.drop(ID, DATE).columns)
            raise TextscapeError(f'There is no column "{name}". The columns are {own}.')
        if name in columns.text and not settings.reading.text:
            raise TextscapeError(f'"{name}" was taken for the text. Name the text with --text.')

    crew.progress.stage("Indexing", reading.rows)
    job = resumable(Job(crew.writer, columns, language, settings), more)
    indexed = stages.index_all(crew, job, chain([first], (frame for frame, _ in frames)))
    if not stages.has_text(job, indexed):
        raise TextscapeError(
            f"No document has any text in {', '.join(columns.text)}. Name the column with --text."
        )
    return job, indexed, whole, notes


def _refuse_loss(path: Path, before: Manifest, job: Job, indexed: list[Indexed]) -> None:
    """What was added from a feed may exist nowhere else."""
    old = [segment.documents.scan() for segment in open_snapshot(path).segments]
    new = [StoredTable(job.writer.folder, segment.documents).scan() for segment in indexed]
    added = keys_of(old, before.columns).tail(before.added)
    if lost := int((~added.is_in(keys_of(new, job.columns).implode())).sum()):
        raise TextscapeError(
            f"The sources or options have changed, but building {path} again would lose "
            f"{counted(lost, 'added document')}. Keep everything with `textscape add` and then "
            "`textscape serve`, or start afresh with `textscape build`."
        )


def _some_texts(frame: pl.DataFrame, columns: Columns) -> list[str]:
    texts = frame.select(columns.text_of()).to_series()
    texts = texts.filter(texts != "")
    return texts.gather_every(len(texts) // _LANGUAGE_SAMPLE + 1).to_list()


def _opens(path: Path) -> bool:
    try:
        open_snapshot(path)
    except TextscapeError:
        return False
    return True
