"""Stages two and three: groups of lines that rhyme, and the best sets of lines in each."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.companions.verse.poems.forms import Need
from textscape.companions.verse.poems.meaning import Meaning
from textscape.companions.verse.sounds.features import distances, runs_of
from textscape.companions.verse.sounds.metre import METRES, MOST_STRAIN, strains
from textscape.companions.verse.sounds.rhyme import NEAR
from textscape.numerics.arrays import Floats, Offsets

# What a set's worth is made of. Each part runs from about 0 to 1.
_SUBJECT, _METRE, _CHANCE, _TIME = 2.0, 0.6, 0.3, 4.0  # of a line
_MEANING, _LENGTH, _RHYTHM, _RHYME, _ECHO = 0.5, 0.25, 0.8, 1.0, 0.8  # of a pair
# For each place in a set, so that a group of any size takes the same time.
_SHORTLIST, _SHORTLIST_A_WORD = 32, 3
# The most syllables by which two lines without a set metre may differ.
_UNEVEN = 2


class Pick(NamedTuple):
    """Lines that rhyme, by their numbers, which follow time."""

    worth: float
    lines: tuple[int, ...]
    words: frozenset[str]
    rhymes: frozenset[str]


def family(near: bool) -> pl.Expr:
    """What the lines of a group share: their rhyme or, for near rhymes, its stressed vowel."""
    return (pl.col("rhyme").str.head(2) if near else pl.col("rhyme")).alias("family")


def group(lines: pl.DataFrame) -> pl.DataFrame:
    """Stage two: drop the groups in which every line ends on the same word."""
    return lines.filter(pl.col("last").n_unique().over("family") > 1)


def pick(
    lines: pl.DataFrame,
    *,
    meaning: Meaning,
    subjects: Sequence[str],
    needs: Sequence[Need],
    most: int,
) -> dict[Need, list[Pick]]:
    """The map of stage three: for each need, up to `most` sets from each of the whole groups.

    Lines have their `number`, `family`, `time` and `chance`.
    """
    judge = Judge(lines, meaning, subjects)
    return {
        need: [each for rows in judge.groups for each in islice(judge.sets(rows, need), most)]
        for need in needs
    }


class Judge:
    """Weighs lines, and sets of them, by subject, closeness of meaning, length and metre."""

    def __init__(self, lines: pl.DataFrame, meaning: Meaning, subjects: Sequence[str]) -> None:
        rows = lines.select("family").with_row_index().group_by("family", maintain_order=True).all()
        self.groups = [members.to_numpy().astype(np.int64) for members in rows["index"]]
        self._vectors = meaning.vectors(lines["text"])
        self.relevance = meaning.relevance(lines["text"], self._vectors, subjects)
        self._numbers, self._times, self._chances = (
            lines[name].to_numpy() for name in ("number", "time", "chance")
        )
        self._words, self._rhymes, self._leads = (
            lines[name].to_numpy() for name in ("last", "rhyme", "lead")
        )
        self._word_ids = lines["last"].rank("dense").to_numpy()
        self._lengths = lines["kinds"].str.len_bytes().to_numpy().astype(np.int64)
        kinds = lines["kinds"].to_numpy().astype(np.bytes_)
        tails = lines["rhyme"].str.count_matches("0").to_numpy()
        self._strains = {metre: strains(kinds, tails, metre) for metre in METRES}
        self._each_strain = np.column_stack(list(self._strains.values())).clip(max=2 * MOST_STRAIN)
        # Stresses from the end backwards, which is how rhyming lines are heard together.
        backwards = lines["kinds"].str.reverse().to_numpy().astype("S16").view("S1").reshape(-1, 16)
        strong, either = np.isin(backwards, [b"P", b"D", b"S"]), backwards == b"e"
        self._beats = strong + np.float32(0.5) * either

    def sets(self, members: Offsets, need: Need) -> Iterator[Pick]:
        """The best sets among some lines, each ending in words that no better one has."""
        if need.metre:
            members = members[np.isfinite(self._strains[need.metre][members])]
        size = len(need.subjects)
        if len(np.unique(self._word_ids[members])) < size:
            return
        worth: np.ndarray = np.zeros((1,) * size)
        shortlists = []
        for place in range(size):
            merits = self._merits(members, need, place)
            best = self._shortlist(members, merits)
            shortlists.append(members[best])
            worth = worth + _along(merits[best], size, place) / size
        pairs = list(combinations(range(size), 2))
        for a, b in pairs:
            together = self._together(shortlists[a], shortlists[b], need)
            worth = worth + _along(together, size, a, b) / len(pairs)
        while np.isfinite(worth.max()):
            at = np.unravel_index(worth.argmax(), worth.shape)
            rows = [shortlist[i] for shortlist, i in zip(shortlists, at, strict=True)]
            words, rhymes = frozenset(self._words[rows]), frozenset(self._rhymes[rows])
            yield Pick(float(worth[at]), tuple(self._numbers[rows].tolist()), words, rhymes)
            for place, shortlist in enumerate(shortlists):
                spent = np.isin(self._word_ids[shortlist], self._word_ids[rows])
                worth[(slice(None),) * place + (spent,)] = -np.inf

    def _merits(self, rows: Offsets, need: Need, place: int) -> Floats:
        strain = self._strains[need.metre][rows] if need.metre else self._each_strain[rows].min(1)
        merits = _SUBJECT * self.relevance[rows, need.subjects[place]]
        merits = merits - _METRE * strain / MOST_STRAIN + _CHANCE * self._chances[rows]
        return merits - _TIME * abs(self._times[rows] - need.times[place]) if need.times else merits

    def _shortlist(self, rows: Offsets, merits: Floats) -> Offsets:
        words = self._word_ids[rows]
        order = np.lexsort((-merits, words))
        ranks = np.arange(len(order)) - np.searchsorted(words[order], words[order])
        order = order[ranks < _SHORTLIST_A_WORD]
        return order[np.argsort(-merits[order], kind="stable")[:_SHORTLIST]]

    def _together(self, these: Offsets, those: Offsets, need: Need) -> Floats:
        a, b = np.ix_(these, those)
        same = self._rhymes[a] == self._rhymes[b]
        rhyme = same.astype(np.float32)
        if not same.all():
            rhyme = np.exp(-distances(*(runs_of(self._rhymes[r].tolist()) for r in (these, those))))
        uneven = abs(self._lengths[a] - self._lengths[b])
        shared_metre = (self._each_strain[a] + self._each_strain[b]).min(axis=2) / MOST_STRAIN
        worth = (
            _MEANING * (self._vectors[a] * self._vectors[b]).sum(axis=2)
            - _LENGTH * uneven
            - _RHYTHM * (abs(self._beats[a] - self._beats[b]).sum(axis=2) / 8 + shared_metre / 4)
            + _RHYME * rhyme
            - _ECHO * (same & (self._leads[a] == self._leads[b]))
        )
        allowed = (self._word_ids[a] != self._word_ids[b]) & (rhyme >= NEAR) & (uneven <= _UNEVEN)
        if need.times:
            allowed &= self._numbers[a] < self._numbers[b]
        return np.where(allowed, worth, -np.inf)


def _along(values: Floats, size: int, *axes: int) -> Floats:
    """The values along some axes of an array with an axis for each line of a set."""
    return np.expand_dims(values, [axis for axis in range(size) if axis not in axes])
