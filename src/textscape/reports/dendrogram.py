"""A dendrogram of some documents, with a name for every branch."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from textscape.clusters.agglomerating import Distance, Linkage, agglomerate, check, spans_of
from textscape.clusters.keywords import keywords
from textscape.clusters.names import UNNAMED
from textscape.errors import TextscapeError, check_count
from textscape.numerics.arrays import Bools, Floats, Offsets, offsets_of
from textscape.numerics.kmeans import kmeans, nearest_centre
from textscape.reports.contents import Contents
from textscape.reports.dendrogram_drawing import draw
from textscape.reports.terms import Terms, some_of, with_vectors
from textscape.store.disk import replacing

# SciPy holds every distance between two leaves, so more documents than this are grouped first.
MOST_LEAVES = 2500
_SMALL_CLUSTERS = 500
_SAMPLE = 20_000
_CHUNK = 50_000
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Branch:
    """Ids are SciPy's: the leaves, and then the merges in order. The last is the root."""

    id: int
    name: str
    size: int
    # The distance at which its two children merged. A leaf has neither.
    height: float
    children: tuple[int, ...]
    # The id of its document, if it has only one.
    document: str | None


@dataclass(frozen=True)
class Dendrogram:
    branches: list[Branch] = field(repr=False)
    # As `scipy.cluster.hierarchy.linkage` gives it.
    linkage: NDArray[np.float64] = field(repr=False)
    # Selected documents that have no known word, and so are near no other.
    left_out: int
    _contents: Contents = field(repr=False)
    # Every row from left to right, and by branch where its own rows start.
    _rows: Offsets = field(repr=False)
    _starts: Offsets = field(repr=False)

    @property
    def leaves(self) -> list[list[str]]:
        """The ids of each leaf's documents, in the order of the linkage matrix."""
        return [self.documents(it.id) for it in self.branches if not it.children]

    def rows(self, branch: int) -> Offsets:
        if not 0 <= branch < len(self.branches):
            raise TextscapeError(f"There is no branch {branch} among {len(self.branches):,}.")
        return self._rows[self._starts[branch] :][: self.branches[branch].size]

    def documents(self, branch: int) -> list[str]:
        return self._contents.ids(self.rows(branch))

    def path_to(self, row: int) -> list[Branch]:
        """The branches that hold the document at a row, from its leaf to the root."""
        places = np.flatnonzero(self._rows == row)
        starts = zip(self.branches, self._starts.tolist(), strict=True)
        return [it for it, start in starts if len(places) and 0 <= places[0] - start < it.size]

    def outline(self, k: int, around: int | None = None) -> list[tuple[int, Branch]]:
        """The top of the tree with each branch's depth, parents first, down to k branches.

        With a row, it is the largest branch of at most k documents that holds that row.
        """
        check_count(k)
        top, lowest = self.branches[-1:], len(self.branches) - k + 1
        if around is not None:
            if not (path := self.path_to(around)):
                raise TextscapeError("That document is not selected, or has no known word.")
            top, lowest = [path[0], *(it for it in path if it.size <= k)][-1:], 0
        waiting, shown = [(0, it) for it in top], []
        while waiting:
            depth, branch = waiting.pop()
            shown.append((depth, branch))
            if branch.id >= lowest:
                waiting += [(depth + 1, self.branches[it]) for it in reversed(branch.children)]
        return shown

    def svg(self) -> str:
        return draw(self.branches)

    def save(self, path: str | Path) -> None:
        """Write the drawing as `.svg`, or the linkage matrix as `.npy`."""
        path = Path(path).expanduser()
        if (kind := path.suffix.lower()) not in (".svg", ".npy"):
            raise TextscapeError(
                f"Cannot write a dendrogram to {path.name}. "
                "Name a .svg file for the drawing, or a .npy file for the linkage matrix."
            )
        with replacing(path) as staged, staged.open("wb") as file:
            if kind == ".svg":
                file.write(self.svg().encode())
            else:
                np.save(file, self.linkage)


def grow_dendrogram(
    terms: Terms, selected: Bools, linkage: Linkage, distance: Distance
) -> Dendrogram:
    check(linkage, distance)
    contents = terms.contents
    rows = np.flatnonzero(selected & with_vectors(contents))
    vectors, leaves = _leaves(contents, rows)
    merges = agglomerate(vectors, linkage, distance)
    firsts, stops = spans_of(merges, len(vectors))
    places = firsts[leaves]
    before = offsets_of(np.bincount(places))
    ordered, starts = rows[np.argsort(places, kind="stable")], before[firsts]
    sizes = before[stops] - starts

    # One document of each leaf joins the sample, so that no leaf goes without a name.
    named = np.union1d(some_of(rows, _SAMPLE), ordered[before[:-1]])
    best = keywords(terms.counts(named), places[np.searchsorted(rows, named)], firsts, stops, 3)
    titles = _titles(contents, ordered[starts[sizes == 1]])
    branches = []
    for id, (row, size) in enumerate(zip(ordered[starts].tolist(), sizes.tolist(), strict=True)):
        name = (size == 1 and titles[row]) or ", ".join(terms.spelled(best[id])) or UNNAMED
        if id == len(sizes) - 1 and id:
            name = "All"
        *children, height = merges[id - len(vectors), :3].tolist() if id >= len(vectors) else [0.0]
        document = contents.id_of(row) if size == 1 else None
        branches.append(Branch(id, name, size, height, tuple(map(int, children)), document))
    return Dendrogram(branches, merges, int(selected.sum()) - len(rows), contents, ordered, starts)


def _leaves(contents: Contents, rows: Offsets) -> tuple[Floats, Offsets]:
    """Each leaf's vector, and each row's leaf."""
    take = contents.vectors.take
    if len(rows) <= MOST_LEAVES:
        return take(rows), np.arange(len(rows))
    sample = take(some_of(rows, _SAMPLE))
    centres, _ = kmeans(sample, _SMALL_CLUSTERS, np.random.default_rng(0), passes=8)
    chunks = np.split(rows, range(_CHUNK, len(rows), _CHUNK))
    nearest = np.concatenate([nearest_centre(take(chunk), centres) for chunk in chunks])
    used, leaves = np.unique(nearest, return_inverse=True)
    return centres[used], leaves


def _titles(contents: Contents, rows: Offsets) -> dict[int, str]:
    """By row, the title or else how the text starts."""
    columns = contents.manifest.columns
    title = columns.title_of().str.strip_chars()
    shown = pl.when(title != "").then(title).otherwise(columns.text_of().str.strip_chars())
    found: dict[int, str] = {}
    for scan, start, stop in zip(
        contents.scans(), contents.starts, contents.starts[1:], strict=False
    ):
        if len(own := rows[(start <= rows) & (rows < stop)]):
            heads = scan.select(shown.str.head(2 * _LONGEST_TITLE)).collect().to_series()
            for row, head in zip(own.tolist(), heads.gather(own - start), strict=True):
                line = " ".join(head.split())
                found[row] = line[:_LONGEST_TITLE] + "…" * (len(line) > _LONGEST_TITLE)
    return found
