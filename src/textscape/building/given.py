"""Vectors that are given, and not learned: by a sentence encoder, or in the user's own column."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import numpy as np
import polars as pl

from textscape.building.encoder import Encoder
from textscape.columns import ID, Columns
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats
from textscape.progress import Progress
from textscape.store.disk import replacing

# An interrupted run loses at most so many documents' work.
BATCH = 256


@dataclass(frozen=True)
class Encoding:
    """Encodes documents, keeping each finished batch beside the collection until the commit."""

    encoder: Encoder
    collection: Path

    @property
    def folder(self) -> Path:
        path = self.collection.resolve()
        return path.with_name(f".{path.name}.encoding")

    def vectors(self, frame: pl.DataFrame, columns: Columns, progress: Progress) -> Floats:
        joined = pl.concat_str(columns.title_of(), columns.text_of(), separator="\n\n")
        batches = []
        for part in frame.select(joined.str.strip_chars()).iter_slices(BATCH):
            batches.append(self._batch(part.to_series().to_list()))
            progress.advance(part.height)
        return np.concatenate(batches)

    def finish(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _batch(self, texts: list[str]) -> Floats:
        key = blake2b(repr((self.encoder.name, texts)).encode(), digest_size=16).hexdigest()
        path = self.folder / f"{key}.npy"
        with suppress(OSError, ValueError, EOFError):  # Not there, or cut short by a power failure.
            return np.load(path)
        vectors = self.encoder.documents(texts)
        self.folder.mkdir(exist_ok=True)
        with replacing(path) as staged, staged.open("wb") as file:
            np.save(file, vectors)
        return vectors


def column_vectors(frame: pl.DataFrame, name: str) -> Floats:
    """A column of lists of numbers, or of such lists as text. An empty cell gives zeros."""
    cells = frame[name]
    if cells.dtype == pl.String:
        # Where something else separates the numbers, a comma inside one is a decimal comma.
        spaced = cells.str.contains(r";|\d\s+-?\d|\d,\d+,\s") & ~cells.str.contains(
            ".", literal=True
        )
        cells = cells.str.replace_all(r"(\d),(\d)", "$1.$2").zip_with(spaced, cells)
        cells = cells.str.extract_all(r"[^\s,;\[\](){}]+")
    if isinstance(cells.dtype, pl.Array):
        cells = cells.arr.to_list()
    expected = "--vectors needs as many finite numbers for each document, such as [0.1, -0.3]."
    if not isinstance(cells.dtype, pl.List) or cells.dtype.inner.is_nested():
        raise TextscapeError(f'The column "{name}" holds {cells.dtype}. {expected}')
    sizes = cells.list.len().fill_null(0).to_numpy()
    filled = np.flatnonzero(sizes)
    if not len(filled):
        return np.zeros((frame.height, 0), np.float32)
    size = int(np.bincount(sizes[filled]).argmax())
    if len(odd := filled[sizes[filled] != size]):
        found = f'Document "{frame[ID][int(odd[0])]}" has {sizes[odd[0]]} numbers in "{name}"'
        raise TextscapeError(f"{found}, and others have {size}. {expected}")
    vectors = np.zeros((frame.height, size), np.float32)
    numbers = cells.gather(filled).explode().cast(pl.Float32, strict=False)
    vectors[filled] = numbers.to_numpy().reshape(-1, size)
    if len(odd := np.flatnonzero(~np.isfinite(vectors).all(axis=1))):
        found = f'Document "{frame[ID][int(odd[0])]}" has something else in "{name}"'
        raise TextscapeError(f"{found}. {expected}")
    return vectors
