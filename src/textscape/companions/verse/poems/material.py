"""A source's usable lines, and the poems that they make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import polars as pl

from textscape.building.settings import listed
from textscape.collection import Collection
from textscape.companions.verse.poems.arranging import arrange
from textscape.companions.verse.poems.forms import Line, Need, Poem, form_named, needs_of
from textscape.companions.verse.poems.lines import drops_addressed, earliest, sift
from textscape.companions.verse.poems.meaning import LONGEST_TEXT, SAMPLE, learn_meaning, mentions
from textscape.companions.verse.poems.picking import Pick, family, group, pick
from textscape.companions.verse.poems.shortfall import shortfall
from textscape.companions.verse.posts import read_posts
from textscape.errors import TextscapeError
from textscape.numerics.executors import executor_for, mapped
from textscape.numerics.parallel import workers
from textscape.progress import Progress
from textscape.search.filters import condition
from textscape.sources import ReadOptions, Source

# Work is cut the same way wherever it runs, so that a cluster gives the same poem.
_LINES_A_SHARE = 20_000
_AT_ONCE_ON_A_CLUSTER = 32


class Material:
    """Reads a source or a collection once, and then gives any number of poems.

    The keywords are options of `textscape verse poem`. Those not named here are about reading.
    """

    def __init__(
        self,
        source: Source | Collection,
        *,
        clauses: bool = False,
        replies: bool = False,
        author: str | None = None,
        where: str | None = None,
        selection: str | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        **reading: Any,
    ) -> None:
        progress = progress or Progress()
        self._scheduler, self._clauses = scheduler, clauses
        self._at_once = _AT_ONCE_ON_A_CLUSTER if scheduler else workers()
        self._sample = pl.DataFrame(schema={"text": pl.String, "draw": pl.UInt64})
        self._counts, found = Counter[str](), []
        options = ReadOptions(**reading)
        progress.stage("Finding lines")
        with executor_for(scheduler) as executor:
            posts = read_posts(
                source, options, progress, author=author, where=where, selection=selection
            )
            work = partial(sift, clauses=clauses, replies=replies)
            for lines, counts in mapped(executor, work, self._sampled(posts), self._at_once):
                found.append(lines)
                self._counts.update(counts)
        self._lines = pl.concat(found)
        if not replies and drops_addressed(self._counts):
            self._lines = self._lines.filter(~pl.col("addressed"))
            self._counts["replies"] += self._counts["addressed"]
        del self._counts["addressed"]
        progress.stage("Learning vectors")
        self._meaning = learn_meaning(self._sample["text"])

    @property
    def dated(self) -> bool:
        return self._lines["date"].is_not_null().any()

    def poem(
        self,
        about: str | Iterable[str] = (),
        *,
        form: str = "couplets",
        couplets: int = 6,
        since: str | None = None,
        until: str | None = None,
        chronological: bool = False,
        near: bool = False,
        seed: int = 0,
    ) -> Poem:
        """A poem on one subject or two that alternate. A date may be a year or a month."""
        shape, subjects = form_named(form, couplets), checked_subjects(about, seed)
        dated = within(self._lines, since, until)
        if (since or until) and not self.dated and self._lines.height:
            raise TextscapeError("These texts have no dates. Name their column with --date.")
        if chronological and self.dated:
            dated = dated.drop_nulls("date")
        lines = earliest(dated).with_row_index("number")
        for subject in subjects if lines.height else ():
            if not any(mentions(each["text"], subject).any() for each in (self._sample, lines)):
                raise TextscapeError(f'No text speaks of "{subject}". Give --about other words.')
        lines = lines.with_columns(
            family(near), chance(seed), time=pl.col("number") / pl.lit(max(lines.height, 1))
        )
        needs = needs_of(shape, len(subjects), chronological)
        picks, rhyming = self._picks(lines, subjects, needs)
        draft = arrange(shape, needs, picks)
        counts = dict(self._counts) | {
            "out_of_range": self._lines.height - dated.height,
            "duplicates": dated.height - lines.height,
            "lines": lines.height,
            "rhyming": rhyming,
        }
        notes = []
        if len(draft.lines) < sum(map(len, shape.stanzas)):
            untried = {"--near": not near, "--clauses": not self._clauses}
            notes.append(shortfall(form, shape, draft, lines, counts, untried, chronological))
            if form != "couplets" or not draft.lines:
                raise TextscapeError(notes[0])
        chosen = lines["text"].gather(list(draft.lines.values()))
        absent = [subject for subject in subjects if not mentions(chosen, subject).any()]
        if absent and not notes:
            notes.append(
                f'No line that mentions "{absent[0]}" fits, so these are the nearest in meaning. '
                "Couplets, --near and --clauses each give more to choose from."
            )
        stanzas, place = [], 0
        for stanza in shape.stanzas:
            if place in draft.lines:
                rows = [draft.lines[place + at] for at in range(len(stanza))]
                stanzas.append(credited(lines[rows], stanza))
            place += len(stanza)
        return Poem(form, subjects, stanzas, counts, notes)

    def _picks(
        self, lines: pl.DataFrame, subjects: list[str], needs: list[Need]
    ) -> tuple[dict[Need, list[Pick]], int]:
        """Stages two and three, over shares of the lines that each hold whole groups."""
        share = pl.col("family").rank("dense") % (lines.height // _LINES_A_SHARE + 1)
        shares = lines.drop("id", "author", "key").with_columns(share=share).partition_by("share")
        picks: dict[Need, list[Pick]] = {need: [] for need in needs}
        work = partial(
            pick, meaning=self._meaning, subjects=subjects, needs=list(picks), most=len(needs) + 2
        )
        with executor_for(self._scheduler) as executor:
            groups = [each for each in mapped(executor, group, shares, self._at_once) if len(each)]
            for found in mapped(executor, work, groups, self._at_once):
                for need, sets in found.items():
                    picks[need] += sets
        return picks, sum(map(len, groups))

    def _sampled(self, batches: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Passes the posts on, and keeps a fair sample of the distinct ones."""
        for posts in batches:
            texts = posts.select(pl.col("text").str.head(LONGEST_TEXT), draw=pl.col("text").hash())
            drawn = pl.concat([self._sample, texts]).unique("draw")
            self._sample = drawn.bottom_k(SAMPLE, by="draw").sort("draw")
            yield posts


def checked_subjects(about: str | Iterable[str], seed: int) -> list[str]:
    subjects = [subject.strip() for subject in listed(about) if subject.strip()]
    if len(subjects) > 2:
        raise TextscapeError(
            f"A poem has one or two subjects, not {len(subjects)}. Drop an --about."
        )
    if not 0 <= seed < 2**63:
        raise TextscapeError(f"--seed must be from 0 to {2**63 - 1}, not {seed}.")
    return subjects


def chance(seed: int) -> pl.Expr:
    """From 0 to 1, fixed by a line's words and the seed."""
    return (pl.col("key").hash(seed) / 2.0**64).alias("chance")


def within(lines: pl.DataFrame, since: str | None, until: str | None) -> pl.DataFrame:
    """The lines in a range of dates, which includes both ends."""
    for option, sign, bound in (("--since", ">=", since), ("--until", "<=", until)):
        if bound:
            inside = condition(pl.col("date"), pl.Datetime("us"), f"{sign}{bound}")
            # What is no date matches nothing, not even the first and last dates of all.
            if pl.DataFrame({"date": [datetime.min, datetime.max]}).filter(inside).is_empty():
                raise TextscapeError(f'{option} cannot be "{bound}". Give a date, as 2024-03-31.')
            lines = lines.filter(inside)
    return lines


def credited(lines: pl.DataFrame, rhymes: Sequence[int]) -> list[Line]:
    rows = lines.select("text", "author", "date", "id", "last", rhyme=pl.Series(rhymes))
    return [Line(**row) for row in rows.iter_rows(named=True)]
