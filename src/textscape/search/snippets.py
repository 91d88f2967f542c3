"""Marking a query's matches in a text, and choosing the passage that shows them best."""

import re
from collections import Counter
from itertools import repeat
from typing import NamedTuple

import numpy as np

from textscape.results import Marks
from textscape.search.query import Pattern, Query
from textscape.text.characters import fold
from textscape.text.language import stem
from textscape.text.tokens import locate_by_form

SNIPPET_LENGTH = 220
_LEAD = 50
_SPACES = re.compile(r"[\s\x00-\x1f]+")


class Match(NamedTuple):
    start: int
    end: int
    clause: int


def find_matches(text: str, query: Query, language: str) -> list[Match]:
    """Where the text holds the query's wanted clauses, in order."""
    wanted = list(dict.fromkeys(query.wanted()))
    if not (wanted and text):
        return []
    ids, forms, starts, ends = locate_by_form(text)
    words = list(map(fold, forms))
    terms = stem(words, language)
    numbers = {term: number for number, term in enumerate(terms)}
    stream = np.array([numbers[term] for term in terms], np.int32)[ids]
    found: list[Match] = []
    for number, clause in enumerate(wanted):
        if isinstance(clause, Pattern):
            size, fits = 1, np.array(list(map(clause.fits, words)), np.bool_)
            firsts = np.flatnonzero(fits[ids])
        elif all(term in numbers for term in clause.terms):
            size = len(clause.terms)
            firsts = np.flatnonzero(
                stream[: max(0, len(ids) - size + 1)] == numbers[clause.terms[0]]
            )
            for step, term in enumerate(clause.terms[1:], 1):
                firsts = firsts[stream[firsts + step] == numbers[term]]
        else:
            continue
        spans = starts[firsts].tolist(), ends[firsts + size - 1].tolist()
        found += map(Match, *spans, repeat(number))
    return sorted(found)


def marks_of(matches: list[Match]) -> Marks:
    """The matched stretches, with those that overlap joined."""
    marks: list[tuple[int, int]] = []
    for start, end, _ in matches:
        if marks and start < marks[-1][1]:
            marks[-1] = (marks[-1][0], max(end, marks[-1][1]))
        else:
            marks.append((start, end))
    return tuple(marks)


def snippet_of(text: str, matches: list[Match]) -> tuple[str, Marks]:
    """One line of the text that shows the most different clauses, and the marks within it."""
    anchor = _best_start(matches)
    start = max(0, min(anchor - _LEAD, len(text) - SNIPPET_LENGTH))
    if not matches:
        start = len(text) - len(text.lstrip())
    elif start and (space := _SPACES.search(text, start, anchor)):
        start = space.end()
    end = min(len(text), start + SNIPPET_LENGTH)
    if end < len(text) and (space_at := text.rfind(" ", max(anchor, end - _LEAD), end)) > 0:
        end = space_at

    line, marks, done = "…" if text[:start].strip() else "", [], start
    for first, last in marks_of([match for match in matches if start <= match.start < end]):
        before = _SPACES.sub(" ", text[done:first])
        line += before if line else before.lstrip()
        marked = _SPACES.sub(" ", text[first:last])
        marks.append((len(line), len(line) + len(marked)))
        line, done = line + marked, last
    line += _SPACES.sub(" ", text[done:end]).rstrip()
    return line + ("…" if text[max(end, done) :].strip() else ""), tuple(marks)


def _best_start(matches: list[Match]) -> int:
    """The match from which a snippet's length holds the most different clauses."""
    best, most, beyond = 0, 0, 0
    seen: Counter[int] = Counter()
    for match in matches:
        reach = match.start + SNIPPET_LENGTH - _LEAD
        while beyond < len(matches) and matches[beyond].start < reach:
            seen[matches[beyond].clause] += 1
            beyond += 1
        if len(seen) > most:
            best, most = match.start, len(seen)
        seen[match.clause] -= 1
        if not seen[match.clause]:
            del seen[match.clause]
    return best
