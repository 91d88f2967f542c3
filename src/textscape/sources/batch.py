"""What every reader yields, and the limits that readers share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import polars as pl

from textscape.errors import TextscapeError

BATCH_BYTES = 8_000_000
BATCH_ROWS = 50_000  # for sources whose size in bytes is not known beforehand
MAX_DOCUMENT_BYTES = 100_000_000
MAX_NESTING = 100
MAX_EXPANSION = 500  # of a compressed file, once it is past MAX_DOCUMENT_BYTES

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Batch:
    """Consecutive rows of one source, as it holds them. Batches may differ in their columns."""

    frame: pl.DataFrame
    origin: str
    places: Sequence[int] | pl.Series  # where each row starts, counted in units from 1
    unit: str = "line"
    typed: bool = True  # False where the format stores numbers as text
    roles: Mapping[str, str] = field(default_factory=dict)  # parts that the reader knows already

    def place(self, row: int) -> str:
        """Where a user finds this row."""
        return f"{self.origin} {self.unit} {self.places[row]}"


def grouped(rows: Iterable[_Row], size_of: Callable[[_Row], int]) -> Iterator[list[_Row]]:
    """The rows in lists that each make one batch."""
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += size_of(row)
        if size >= BATCH_BYTES or len(group) >= BATCH_ROWS:
            yield group
            group, size = [], 0
    if group:
        yield group


def sliced(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The frame in slices of about a batch's size."""
    size = max(1, int(frame.estimated_size()))
    return frame.iter_slices(max(1, frame.height * BATCH_BYTES // size))


def frame_of(columns: Sequence[pl.Series], height: int) -> pl.DataFrame:
    """A frame that has its rows even if it has no columns."""
    return pl.DataFrame(columns) if columns else pl.DataFrame(height=height)


def too_large(place: str) -> TextscapeError:
    """The refusal of a document past the limit."""
    return TextscapeError(
        f"{place} holds a document of over {MAX_DOCUMENT_BYTES // 1_000_000} MB, which is the "
        "limit. Divide it into smaller documents."
    )


def check_expansion(path: object, unpacked: int, packed: int) -> None:
    """Refuses a compressed file that grows far more than real data does."""
    if unpacked > max(MAX_DOCUMENT_BYTES, MAX_EXPANSION * packed):
        raise TextscapeError(
            f"{path} expands to over {MAX_EXPANSION} times its size, which is the limit. If you "
            "trust it, unpack it first."
        )
