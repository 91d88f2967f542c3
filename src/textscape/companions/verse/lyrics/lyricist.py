"""The lyric writer's face: each method is a command of `textscape verse`."""

import os
from collections.abc import Collection as Among
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from textscape.collection import Collection
from textscape.companions.verse.lyrics.company import Company
from textscape.companions.verse.lyrics.finding import Shelf, everyday_words
from textscape.companions.verse.lyrics.folders import find_wordnet
from textscape.companions.verse.lyrics.pairs import familiarity, rhyming_pairs
from textscape.companions.verse.lyrics.reading import PARTS, TAGS, Reading, inflected, readings
from textscape.companions.verse.lyrics.results import Ending, Found, Pair, Rhymed, Sense, Version
from textscape.companions.verse.lyrics.rewording import alliteration_of, most_alliterative, reworded
from textscape.companions.verse.lyrics.thesaurus import (
    DEEPEST,
    FADING,
    RELATIONS,
    Related,
    relatives,
    twins,
)
from textscape.companions.verse.lyrics.topics import read_topics
from textscape.companions.verse.posts import read_posts
from textscape.companions.verse.sounds.dictionary import spelling, words_in
from textscape.companions.verse.sounds.pronouncing import last_word
from textscape.errors import TextscapeError, check_count
from textscape.progress import Progress
from textscape.sources import ReadOptions, Source
from textscape.text.english import STOP_WORDS

if TYPE_CHECKING:
    from textscape.companions.verse.lyrics.wordnet import WordNet

LONGEST_LINE = 40  # words


class Lyricist:
    """`topics` are files of words, or folders of them. `collection` is any source of texts."""

    def __init__(
        self,
        *,
        wordnet: str | os.PathLike[str] | None = None,
        topics: Iterable[str | os.PathLike[str]] = (),
        collection: Source | Collection | None = None,
    ) -> None:
        self._folder = None if wordnet is None else find_wordnet(wordnet)
        self.topics = read_topics([topics] if isinstance(topics, str | os.PathLike) else topics)
        self._company = None
        if collection is not None:
            posts = read_posts(collection, ReadOptions(), Progress())
            self._company = Company((batch["text"] for batch in posts), "collection")

    def rhyme(
        self,
        first: str,
        second: str,
        *,
        senses: Sequence[str | None] = (None, None),
        depth: int = 2,
        k: int = 10,
    ) -> Rhymed:
        """New last words that make two lines rhyme. `senses` are ids, in place of those picked."""
        (one, these), (two, those) = (
            self._ending(line, sense, depth)
            for line, sense in zip((first, second), senses, strict=True)
        )
        pairs = [
            Pair(
                (a.word, b.word),
                (_ended(first, a.word), _ended(second, b.word)),
                (a.relation, b.relation),
                rhyme,
                score,
                last_word(a.word).guessed or last_word(b.word).guessed,
            )
            for a, b, rhyme, score in rhyming_pairs(these, those, _counted(k))
        ]
        return Rhymed((one, two), pairs)

    def related(
        self,
        word: str,
        *,
        sense: str | None = None,
        depth: int = 1,
        relations: Among[str] = RELATIONS,
        k: int | None = None,
    ) -> tuple[Ending, list[Related]]:
        """A word's senses, and its related words, the closest first. A line gives its last word."""
        if unknown := set(relations) - set(RELATIONS):
            raise TextscapeError(
                f'There is no relation "{min(unknown)}". Try {", ".join(RELATIONS)}.'
            )
        ending, found = self._ending(word, sense, depth, relations, fitting=False)
        return ending, found[1:][: None if k is None else _counted(k)]

    def words(
        self,
        *,
        rhyme: str | None = None,
        near: str | None = None,
        alliterate: str | None = None,
        sounds_like: str | None = None,
        scans_like: str | None = None,
        topics: Iterable[str] = (),
        k: int = 50,
    ) -> list[Found]:
        """The words that pass every test given, within any of the topics.

        A topic is one of the user's lists, or else a word, which stands for its related words.
        """
        tests = {
            Shelf.rhyming: rhyme,
            Shelf.nearly_rhyming: near,
            Shelf.alliterating: alliterate,
            Shelf.sounding_like: sounds_like,
            Shelf.scanning_like: scans_like,
        }
        given = {test: " ".join(_words(word)) if word.strip("x/ ") else word.strip()
                 for test, word in tests.items() if word}  # fmt: skip
        topics = [topics] if isinstance(topics, str) else list(topics)
        if not given and not topics:
            raise TextscapeError("Say which words to find, as with --rhyme night or --topic sea.")
        within = dict.fromkeys(word for topic in topics for word in self._topic(spelling(topic)))
        shelf = Shelf(list(within)) if topics else everyday_words()
        scores = np.ones(len(shelf.words), np.float32)
        for test, word in given.items():
            scores *= test(shelf, word)
        # Words of grammar are the commonest, and the least wanted.
        usefulness = np.minimum(shelf.commonness, 10 - shelf.commonness)
        order = np.argsort(-scores * (usefulness + 10), kind="stable")
        passed = order[scores[order] > 0][: _counted(k) + len(given)]
        found = [Found.of(shelf.words[at], float(scores[at])) for at in passed]
        return [each for each in found if each.word not in given.values()][:k]

    def alliterate(self, line: str, *, depth: int = 2, k: int = 5) -> list[Version]:
        """The line with its adjectives and adverbs swapped for the most alliteration."""
        words, options = _words(line), {}
        for at, word in enumerate(words):
            found = [] if word in STOP_WORDS else readings(self.wordnet, words, at)
            if found and found[0].part in "ar":
                near = relatives(self.wordnet, found[:1], _deep(depth), ["synonym"])
                options[at] = [each for each in _best(near) if _is_plain(each, depth)]
        versions = []
        for version in most_alliterative(words, options, _counted(k)):
            swaps = {at: word for at, word in enumerate(version) if word != words[at]}
            changes = [(words[at], word) for at, word in swaps.items()]
            versions.append(Version(reworded(line, swaps), changes, alliteration_of(version)))
        return versions

    @cached_property
    def wordnet(self) -> "WordNet":
        """Read when it is first needed, which takes some seconds."""
        folder = self._folder or find_wordnet()
        from textscape.companions.verse.lyrics.wordnet import load_wordnet

        return load_wordnet(folder)

    @cached_property
    def _definitions(self) -> Company:
        return Company([pl.Series(self.wordnet.glosses())], "definitions")

    def _ending(
        self,
        line: str,
        sense: str | None,
        depth: int,
        relations: Among[str] = RELATIONS,
        *,
        fitting: bool = True,
    ) -> tuple[Ending, list[Related]]:
        """The line's last word as it is read, then that word and all its relatives."""
        words = _words(line)
        word, found = words[-1], readings(self.wordnet, words, len(words) - 1)
        senses = [Sense(r.sense.name(), PARTS[r.part], r.sense.definition()) for r in found]
        chosen = next((r for r in found if sense in (None, r.sense.name())), None)
        if sense is not None and chosen is None:
            known = ", ".join(each.id for each in senses) or "none"
            raise TextscapeError(f'"{word}" has no sense "{sense}". Its senses are: {known}.')
        if sense is None and fitting and word in STOP_WORDS:  # WordNet takes "me" for Maine.
            chosen = chosen if chosen and chosen.part != "n" else None
        near = [Related(word, "same", 1.0)]
        others = self._company.of(word) if self._company else []
        if not fitting:  # Company knows nothing of senses, so it replaces a word only on request.
            others += self._definitions.of(word)
        for listed in self.topics.values():
            if word in listed or (chosen and chosen.lemma in listed):
                others += [Related(other, "topic", 0.5) for other in listed]
        if chosen:
            starts = twins(chosen, found)
            near += relatives(self.wordnet, starts, _deep(depth), relations, fitting=fitting)
        near += self._fitted(others, chosen) if chosen and fitting else others
        return Ending(word, chosen.sense.name() if chosen else None, senses), _best(near)

    def _fitted(self, words: list[Related], place: Reading) -> Iterable[Related]:
        """Those that can take a reading's place, in its form. Unknown words are taken on trust."""
        for each in words:
            if lemmas := self.wordnet.lemmas_of(each.word, place.part):
                if word := inflected(min(lemmas, key=len), place.part, place.tag):
                    yield each._replace(word=word)
            elif not any(self.wordnet.lemmas_of(each.word, part) for part in TAGS):
                yield each

    def _topic(self, name: str) -> list[str]:
        if name in self.topics:
            return self.topics[name]
        words = [each.word for each in self.related(name, depth=2)[1]]
        if not words:
            lists = f" Your lists are {', '.join(self.topics)}." if self.topics else ""
            raise TextscapeError(f'No words are related to "{name}". Try another word.{lists}')
        return [name, *words]


def _is_plain(swap: Related, depth: int) -> bool:
    """A word that is chosen for its sound alone must be well known, and in this sense."""
    return familiarity(swap.word) > 0.4 and swap.closeness >= FADING**depth / 2


def _best(words: Iterable[Related]) -> list[Related]:
    """Each word once, by its closest relation."""
    best: dict[str, Related] = {}
    for each in sorted(words, key=lambda each: -each.closeness):
        best.setdefault(each.word, each)
    return list(best.values())


def _words(line: str) -> list[str]:
    words = [spelling(word[0]) for word in words_in(line)]
    if not 0 < len(words) <= LONGEST_LINE:
        raise TextscapeError(
            f'"{line[:60]}" has {len(words):,} words. Give a line of 1 to {LONGEST_LINE}.'
        )
    return words


def _ended(line: str, word: str) -> str:
    words = _words(line)
    return line if word == words[-1] else reworded(line, {len(words) - 1: word})


def _counted(k: int) -> int:
    check_count(k)
    return k


def _deep(depth: int) -> int:
    if not 0 <= depth <= DEEPEST:
        raise TextscapeError(f"--depth must be from 0 to {DEEPEST}, not {depth}.")
    return depth
