"""Couplets from a stream, each as soon as its second line arrives."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from textscape.companions.verse.poems.forms import Line, Need
from textscape.companions.verse.poems.lines import drops_addressed, sift
from textscape.companions.verse.poems.material import chance, checked_subjects, credited, within
from textscape.companions.verse.poems.meaning import LONGEST_TEXT, learn_meaning
from textscape.companions.verse.poems.picking import Judge, family, group
from textscape.companions.verse.poems.stream import batches_of
from textscape.sources import ReadOptions

# What is remembered of an endless stream.
_WAITING, _SEEN, _RECENT, _SHOWN = 5_000, 200_000, 10_000, 50
# The vectors are learned again each time the stream doubles, and then at this interval.
_FIRST_LESSON, _LONGEST_INTERVAL = 200, 100_000
# A line that uses a subject's word has about this much from that alone.
_ON_SUBJECT = 0.45


class Listener:
    """Holds each usable line until one comes that rhymes with it."""

    def __init__(
        self,
        about: str | Iterable[str] = (),
        *,
        since: str | None = None,
        until: str | None = None,
        near: bool = False,
        clauses: bool = False,
        replies: bool = False,
        seed: int = 0,
    ) -> None:
        self.subjects = checked_subjects(about, seed)
        self._dates, self._near, self._seed = (since, until), near, seed
        self._clauses, self._replies = clauses, replies
        within(pl.DataFrame(schema={"date": pl.Datetime("us")}), since, until)
        self.counts = Counter(posts=0, lines=0, couplets=0)
        # The latest, with `counts["couplets"]` in all.
        self.couplets: deque[list[Line]] = deque(maxlen=_SHOWN)
        # For whoever feeds the stream to set, and the page to show.
        self.ended = False
        self._waiting = pl.DataFrame()
        self._seen: dict[str, None] = {}
        self._recent: deque[str] = deque(maxlen=_RECENT)
        self._meaning = learn_meaning(pl.Series(self.subjects, dtype=pl.String))
        self._lesson = _FIRST_LESSON

    def follow(self, posts: Iterable[str | Mapping[str, Any]]) -> Iterator[list[Line]]:
        """Each couplet as it is found. A post is a text, or a record with one under `text`."""
        records = (
            [{"text": post} if isinstance(post, str) else {"text": "", **post}] for post in posts
        )
        for batch in batches_of(records, ReadOptions(), None):
            yield from self.hear(batch)

    def hear(self, posts: pl.DataFrame) -> list[list[Line]]:
        """The couplets that these posts, which have the columns of `posts_of`, complete."""
        lines = self._fresh(posts)
        if lines.is_empty():
            return []
        self._waiting = pl.concat([self._waiting, lines]).tail(_WAITING + lines.height)
        rhyming = group(self._waiting.filter(pl.col("family").is_in(lines["family"].implode())))
        found = self._paired(rhyming) if rhyming.height else []
        self.couplets.extend(found)
        self.counts["couplets"] += len(found)
        return found

    def _fresh(self, posts: pl.DataFrame) -> pl.DataFrame:
        lines, counts = sift(posts, clauses=self._clauses, replies=self._replies)
        self.counts.update(counts)
        self._recent.extend(posts["text"].str.head(LONGEST_TEXT))
        if (heard := self.counts["posts"]) >= self._lesson:
            self._meaning = learn_meaning(pl.Series([*self._recent, *self.subjects]))
            self._lesson = heard + min(heard, _LONGEST_INTERVAL)
        if not self._replies and drops_addressed(self.counts):
            lines = lines.filter(~pl.col("addressed"))
        lines = within(lines, *self._dates).filter(pl.col("key").is_first_distinct())
        lines = lines.filter(np.array([key not in self._seen for key in lines["key"]], np.bool_))
        self._seen |= dict.fromkeys(lines["key"])
        if len(self._seen) > 2 * _SEEN:
            self._seen = dict.fromkeys(list(self._seen)[-_SEEN:])
        if self.subjects and lines.height:
            relevance = self._meaning.relevance(
                lines["text"], self._meaning.vectors(lines["text"]), self.subjects
            )
            lines = lines.filter(relevance.max(axis=1) >= _ON_SUBJECT)
        first = self.counts["lines"]
        self.counts["lines"] += lines.height
        number = pl.int_range(first, first + lines.height)
        return lines.with_columns(family(self._near), chance(self._seed), number=number, time=0.0)

    def _paired(self, lines: pl.DataFrame) -> list[list[Line]]:
        judge = Judge(lines, self._meaning, self.subjects)
        need = Need(None, (0, len(self.subjects) // 2), None)
        rows = {number: row for row, number in enumerate(lines["number"])}
        pairs = []
        for members in judge.groups:
            for pick in judge.sets(members, need):
                pair = [rows[number] for number in pick.lines]
                if not self.subjects or judge.relevance[pair, need.subjects].min() >= _ON_SUBJECT:
                    pairs.append(pair if len(self.subjects) == 2 else sorted(pair))
        used = lines["number"].gather([row for pair in pairs for row in pair])
        self._waiting = self._waiting.filter(~pl.col("number").is_in(used.implode()))
        numbered = enumerate(sorted(pairs, key=max), self.counts["couplets"])
        return [credited(lines[pair], (rhyme, rhyme)) for rhyme, pair in numbered]
