"""What a word means in its line: its part of speech, its inflection and its sense."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from lemminflect import getAllInflections, getAllInflectionsOOV

from textscape.companions.verse.sounds.dictionary import commonness
from textscape.text.english import STOP_WORDS
from textscape.text.language import stem

if TYPE_CHECKING:
    from textscape.companions.verse.lyrics.wordnet import WordNet

PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_UNIVERSAL = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
# Penn Treebank tags, with the plain form first.
TAGS = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBD", "VBN", "VBG", "VBZ"),
    "a": ("JJ", "JJR", "JJS"),
    "r": ("RB", "RBR", "RBS"),
}
_DETERMINERS = "a|an|the|my|your|his|her|our|their|its|every|each|no|some|another"
_LINKING = """am|is|are|was|were|be|been|being|\\w+'(m|re)|(it|s?he|that)'s|bec[ao]mes?|gr[eo]ws?|\
feels?|felt|seem(s|ed)?|turn(s|ed)|g[eo]ts?|getting|stay(s|ed)?|so|too|very|more|most|as"""
# The word before, and how it shifts the log odds of each part of speech.
_AFTER: dict[str, dict[str, float]] = {
    _DETERMINERS: {"n": 2.5, "a": 0.5, "v": -4, "r": -3},
    "of|in|on|at|by|with|from|for|into|through|like|under|without": {"n": 2.5, "v": -1},
    _LINKING: {"a": 3, "n": -1},
    "i|we|they|he|she|will|would|can|could|should|must|may|never|\\w+n't|\\w+'ll": {"v": 4},
    "to|you|gonna|wanna": {"v": 2},
}
_PERFECT = re.compile(f"{_LINKING}|ha(ve|s|d)|\\w+'ve")
_CONTEXT_WEIGHT = 4.0
# Of a word that only defines one of the line's. Two definitions share a few words by chance.
_FAINT = 0.15


class Reading(NamedTuple):
    lemma: str
    # An NLTK synset.
    sense: Any
    part: str
    tag: str


def readings(wordnet: "WordNet", words: Sequence[str], at: int) -> list[Reading]:
    """Every way to read one of a line's words, the likeliest first.

    A sense's odds come from how common it is, from the grammar of the words beside it, and from how
    much its definition shares with the line (Banerjee and Pedersen's extended Lesk).
    """
    word = words[at]
    context = _context(wordnet, [other for other in words if other != word])
    shifts = _grammar(wordnet, words, at)
    perfect = any(map(_PERFECT.fullmatch, words[max(at - 3, 0) : at]))
    odds = {}
    for part in PARTS:
        for lemma in wordnet.lemmas_of(word, part):
            tag = _tag(word, lemma, part, perfect)
            for number, (sense, count) in enumerate(wordnet.uses(lemma, part).items(), 1):
                signature = _signature(sense)
                shared = sum(weight * signature.get(term, 0) for term, weight in context.items())
                named = not any(name == lemma for name in sense.lemma_names())  # Capitals differ.
                odds[Reading(lemma, sense, part, tag)] = (
                    math.log(count + 1 / number) + shifts[part] - 2 * named
                ) + _CONTEXT_WEIGHT * math.log1p(shared)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)
    best: dict[Any, Reading] = {}
    for reading in ranked:
        best.setdefault(reading.sense, reading)
    return list(best.values())


@lru_cache(maxsize=100_000)
def inflected(lemma: str, part: str, tag: str) -> str | None:
    """The lemma in a tag's form, if it has that form in one word."""
    if tag == TAGS[part][0]:
        return lemma
    forms = getAllInflections(lemma, _UNIVERSAL[part])
    if not forms and part in "nv":
        forms = getAllInflectionsOOV(lemma, _UNIVERSAL[part])
    found = forms.get(tag) or (tag == "VBN" and forms.get("VBD"))
    return found[0] if found else None


def _tag(word: str, lemma: str, part: str, perfect: bool) -> str:
    tags = [tag for tag in TAGS[part] if inflected(lemma, part, tag) == word]
    if perfect and "VBN" in tags:
        return "VBN"
    # Another spelling of the form, such as "dreamt", or a plural that is also a lemma.
    guess = {"n": "NNS", "v": "VBN" if perfect else "VBD"}.get(part, TAGS[part][0])
    return tags[0] if tags else guess


def _grammar(wordnet: "WordNet", words: Sequence[str], at: int) -> dict[str, float]:
    shifts = dict.fromkeys(PARTS, 0.0)
    if at > 1 and words[at - 1] in ("and", "or"):  # "warm and satisfied" are of one kind.
        shifts = _grammar(wordnet, words[: at - 1], at - 2)
        shifts[_usual_part(wordnet, words[at - 2], shifts)] += 2
    for before, shift in _AFTER.items():
        if at and re.fullmatch(before, words[at - 1]):
            shifts = {part: shifts[part] + shift.get(part, 0) for part in PARTS}
    following = words[at + 1] if at + 1 < len(words) else "the"
    if following not in STOP_WORDS and _usual_part(wordnet, following) in "na":
        shifts["a"] += 2.5
    elif at and words[at - 1] not in STOP_WORDS and _usual_part(wordnet, words[at - 1]) == "a":
        shifts["n"] += 2.5
    return shifts


def _usual_part(wordnet: "WordNet", word: str, shifts: dict[str, float] | None = None) -> str:
    def odds(part: str) -> float:
        uses = [wordnet.uses(lemma, part) for lemma in wordnet.lemmas_of(word, part)]
        count = sum(sum(each.values()) + 0.5 for each in uses)
        return count * math.exp(shifts[part] if shifts else 0)

    return max(PARTS, key=odds)


def _context(wordnet: "WordNet", words: Sequence[str]) -> dict[str, float]:
    """The line's terms and, more faintly, those that define them."""
    content = [word for word in words if word not in STOP_WORDS]
    context: dict[str, float] = {}
    for word in content:
        part = _usual_part(wordnet, word)
        for lemma in wordnet.lemmas_of(word, part):
            for sense in list(wordnet.uses(lemma, part))[:1]:
                context |= {term: _FAINT * weight for term, weight in _terms(sense.definition())}
    return context | {term: max(weight, 0.4) for term, weight in _terms(" ".join(content))}


@lru_cache(maxsize=20_000)
def _signature(sense: Any) -> dict[str, float]:
    """The terms of a sense's entry and, more faintly, of its neighbours'."""
    near = [*sense.hypernyms(), *sense.similar_tos(), *sense.attributes(), *sense.hyponyms()]
    faint = {term: 0.5 for each in sorted(near)[:20] for term, _ in _terms(_entry(each))}
    return faint | {term: 1.0 for term, _ in _terms(_entry(sense))}


def _entry(sense: Any) -> str:
    return " ".join([sense.definition(), *sense.examples(), *sense.lemma_names()])


def _terms(text: str) -> Iterator[tuple[str, float]]:
    """Stems, each with a weight that is greater for a rarer word."""
    words = [word for word in re.findall("[a-z]+", text.lower()) if word not in STOP_WORDS]
    weights = (min(max((6 - commonness(word)) / 2, 0.1), 1) for word in words)
    return zip(stem(words, "english"), weights, strict=True)
