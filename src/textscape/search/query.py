"""The query language. Every string is a query: nothing is a syntax error."""

import re
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from textscape.errors import TextscapeError
from textscape.text.characters import is_unspaced
from textscape.text.language import stem, stop_words_of
from textscape.text.vocabulary import words_of

LONGEST_QUERY = 100_000

_QUOTES = '"“”„«»'
_QUOTED = f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]"
_PART = re.compile(rf"([+-]?)(?:(?:{_QUOTED}|([^\s:{_QUOTES}]+)):(?=\S))?(?:{_QUOTED}|(\S+))")
_OPERATOR = re.compile(rf"^[+-]|[{_QUOTES}]|:.|\*$")


class Need(Enum):
    OPTIONAL = ""
    REQUIRED = "+"
    EXCLUDED = "-"


class Phrase(NamedTuple):
    """One term, or several that must stand in a row."""

    need: Need
    terms: tuple[str, ...]
    # As they were typed, but folded.
    words: tuple[str, ...]


class Pattern(NamedTuple):
    """Any word that starts with a stretch or, in an unspaced script, holds it anywhere."""

    need: Need
    stretch: str

    def fits(self, word: str) -> bool:
        return self.stretch in word if is_unspaced(self.stretch) else word.startswith(self.stretch)


class Filter(NamedTuple):
    need: Need
    column: str
    value: str


class Query(NamedTuple):
    clauses: tuple[Phrase | Pattern, ...]
    filters: tuple[Filter, ...]
    # What is wanted, without operators and filters, for a sentence encoder to read.
    text: str = ""

    def wanted(self) -> list[Phrase | Pattern]:
        """The clauses that score and are marked."""
        return [clause for clause in self.clauses if clause.need is not Need.EXCLUDED]


def parse(text: str, language: str, columns: Collection[str] = ()) -> Query:
    """Words, "phrases", +required, -excluded, prefix* and column:value.

    `columns` holds the names that can be filtered on, as they are or in folded case. Any other word
    before a colon is just a word. Optional stop words are dropped, unless they are all there is.
    """
    if len(text) > LONGEST_QUERY:
        raise TextscapeError(f"A query may have {LONGEST_QUERY:,} characters, not {len(text):,}.")
    clauses: list[Phrase | Pattern] = []
    stopped: list[Phrase | Pattern] = []
    filters, prose = [], []
    for sign, quoted_column, bare_column, quoted, bare in _PART.findall(text):
        need, column = Need(sign), quoted_column or bare_column
        firm = need if sign else Need.REQUIRED
        if name := _column_named(column, columns):
            filters.append(Filter(firm, name, quoted or bare))
            continue
        words = words_of(f"{column} {quoted or bare}")
        if need is not Need.EXCLUDED:
            prose.append(f"{column} {quoted or bare.rstrip('*')}".strip())
        if bare.endswith("*") and words:
            clauses.append(Pattern(need, words.pop()))
        if (quoted or sign) and words:
            clauses.append(_clause(firm, words, language))
            continue
        for word in words:
            kept = stopped if word in stop_words_of(language) else clauses
            kept.append(_clause(need, [word], language))
    query = Query(tuple(clauses), tuple(filters), " ".join(prose))
    return query if query.wanted() else query._replace(clauses=(*clauses, *stopped))


def plain_words(part: str) -> list[str] | None:
    """The words of a stretch without spaces, or None if `parse` may read more into it than that."""
    if part.isascii() and part.isalnum():
        return [part.lower()]
    words = words_of(part)
    return None if _OPERATOR.search(part) or any(map(_is_character, words)) else words


def plain_parts(text: str, columns: Collection[str]) -> list[tuple[int, int]]:
    """Where each part of a query that is not a filter starts and ends."""
    parts = _PART.finditer(text[:LONGEST_QUERY])
    return [part.span() for part in parts if not _column_named(part[2] or part[3] or "", columns)]


def _column_named(typed: str, columns: Collection[str]) -> str | None:
    return next((name for name in (typed, typed.casefold()) if name in columns), None)


def _is_character(word: str) -> bool:
    """Whether it is half of the pairs that an unspaced script is cut into."""
    return len(word) == 1 and is_unspaced(word)


def _clause(need: Need, words: list[str], language: str) -> Phrase | Pattern:
    if len(words) == 1 and _is_character(words[0]):
        return Pattern(need, words[0])
    return Phrase(need, tuple(stem(words, language)), tuple(words))
