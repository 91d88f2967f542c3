"""A pronunciation for any word: the dictionary's, or a guess that says it is one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textscape.companions.verse.sounds.analogy import by_analogy
from textscape.companions.verse.sounds.dictionary import Phones, entries, spelling, words_in

LONGEST_WORD = 40

# Older, British and sung spellings, and the dictionary's.
_RESPELLINGS = [
    (re.compile(typed), listed)
    for typed, listed in (
        (r"'d$", "ed"), (r"'d$", "d"), (r"'", ""), (r"'", "e"), (r"o'er", "ore"),
        (r"^e'er", "air"), (r"our", "or"),
        (r"re(s?)$", r"er\1"), (r"([iy])s(e|ing)", r"\1z\2"), (r"ence", "ense"), (r"ll", "l"),
        (r"l$", "ll"), (r"ae|oe", "e"), (r"([pks]|sh|ch)t$", r"\1ed"), (r"([ps])t$", r"\1\1ed"),
        (r"(.)\1{2,}", r"\1"), (r"(.)\1{2,}", r"\1\1"),
    )
]  # fmt: skip
_ENDINGS = {
    "'s": "Z", "s": "Z", "es": "Z", "ed": "D", "'d": "D", "ing": "IH0 NG", "in'": "IH0 N",
    "in": "IH0 N", "er": "ER0", "est": "AH0 S T", "eth": "AH0 TH", "ly": "L IY0", "y": "IY0",
    "ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L", "ment": "M AH0 N T", "'ll": "AH0 L",
}  # fmt: skip
_BEGINNINGS = {"un": "AH0 N", "re": "R IY0", "be": "B IH0", "dis": "D IH0 S", "a": "AH0"}
_VOICELESS = {"P", "T", "K", "F", "TH", "S", "SH", "CH"}
_HISSING = {"S", "Z", "SH", "ZH", "CH", "JH"}
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


class Pronunciation(NamedTuple):
    word: str
    # Empty for what has no English reading, such as a word in another script.
    variants: tuple[Phones, ...]
    guessed: bool


@lru_cache(maxsize=100_000)
def pronounce(word: str) -> Pronunciation:
    """Every way to say a word."""
    word = spelling(word)
    if listed := entries().get(word):
        return Pronunciation(word, listed, False)
    if re.fullmatch("[1-9]?[0-9]", word):
        return Pronunciation(word, (_number(int(word)),), False)
    if len(word) > LONGEST_WORD or not re.fullmatch("'?[a-z][a-z']*|[0-9]+", word):
        return Pronunciation(word, (), True)
    if word.isdigit():
        return Pronunciation(word, (_digits(word),), True)
    return Pronunciation(word, next(_guesses(word)), True)


def last_word(line: str) -> Pronunciation:
    """The word on which a line ends."""
    words = words_in(line)
    return pronounce(words[-1][0] if words else "")


def _guesses(word: str) -> Iterator[tuple[Phones, ...]]:
    """The likeliest first."""
    yield from _listed(word)
    for ending, sound in _ENDINGS.items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            stems = [stem, re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
            if ending[0] in "eiy" or ending == "'d":  # "hoped" is not from "hop".
                stems.insert(0 if re.search("[^aeiou][aeiouy][^aeiouwy]$", stem) else 1, stem + "e")
            for variants in (found for each in stems for found in _listed(each)):
                yield tuple(_joined(phones, sound) for phones in variants)
    for beginning, sound in _BEGINNINGS.items():
        if word.startswith(beginning) and len(stem := word.removeprefix(beginning)) > 3:
            for variants in _listed(stem):
                yield tuple(f"{sound} {phones}" for phones in variants)
    for cut in range(4, len(word) - 3):
        if (first := entries().get(word[:cut])) and (second := entries().get(word[cut:])):
            yield tuple(f"{first[0]} {phones.replace('1', '2')}" for phones in second)
    letters = word.replace("'", "")
    if re.search("[aeiouy]", letters):
        yield (by_analogy(letters),)
    yield (" ".join(entries()[letter][0] for letter in letters),)


def _listed(word: str) -> Iterator[tuple[Phones, ...]]:
    for each in (word, *(typed.sub(listed, word) for typed, listed in _RESPELLINGS)):
        if found := entries().get(each):
            yield found


def _joined(stem: Phones, ending: Phones) -> Phones:
    last = stem.rpartition(" ")[2]
    if ending == "Z":
        ending = "IH0 Z" if last in _HISSING else "S" if last in _VOICELESS else "Z"
    elif ending == "D":
        ending = "IH0 D" if last in ("T", "D") else "T" if last in _VOICELESS else "D"
    return f"{stem} {ending}"


def _number(number: int) -> Phones:
    tens, units = divmod(number, 10)
    names = [_UNITS[number]] if tens < 2 else [_TENS[tens - 2], *[_UNITS[units]] * (units > 0)]
    return " ".join(entries()[name][0] for name in names)


def _digits(digits: str) -> Phones:
    """In pairs, as years and room numbers are said."""
    if len(digits) <= 2:
        if digits[0] != "0" or len(digits) == 1:
            return _number(int(digits))
        return entries()["hundred"][0] if digits == "00" else f"OW1 {_number(int(digits))}"
    if digits.endswith("000") and 3 < len(digits) < 6:
        return f"{_digits(digits[:-3])} {entries()['thousand'][0]}"
    return f"{_digits(digits[:-2])} {_digits(digits[-2:])}"
