"""A strange word ends as the dictionary's words with the same ending do."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cache

from textscape.companions.verse.sounds.dictionary import Phones, entries, stresses_of

# A silent e makes no syllable, except as in "table".
_NUCLEUS = re.compile(r"(?<=[^aeiouly])le$|(?!(?<=[^aeiou])e$)(?:[aeiou]+y?|y(?![aeiou]))")
_MOST_EXAMPLES = 200

# Plain spelling, for the part of a word that no example covers. The first match wins.
_RULES = {
    "tch": "CH", "sch": "SH", "igh": "AY0", "ch": "CH", "sh": "SH", "th": "TH", "ph": "F",
    "wh": "W", "ck": "K", "ng": "NG", "qu": "K W", "^kn": "N", "^wr": "R", "gh": "G",
    "c(?=[eiy])": "S", "ee|ea|ie": "IY0", "oo|ew|ue": "UW0", "ai|ay|ei|ey": "EY0", "oa|ow": "OW0",
    "oi|oy": "OY0", "ou": "AW0", "au|aw": "AO0", "[eiu]r": "ER0", "ar": "AA0 R", "or": "AO0 R",
    "a": "AE0", "e": "EH0", "i": "IH0", "o": "AA0", "u": "AH0", "y(?=[aeiou])|^y": "Y", "y": "IH0",
    "c|q": "K", "h": "HH", "j": "JH", "x": "K S",
} | {letter: letter.upper() for letter in "bdfgklmnprstvwz"}  # fmt: skip
_RULE = re.compile("|".join(f"({pattern})" for pattern in _RULES))
_SOUNDS = ["", *_RULES.values()]


def by_analogy(word: str) -> Phones:
    """A guess at a word of small letters that has a vowel."""
    starts = [nucleus.start() for nucleus in _NUCLEUS.finditer(word)]
    phones = _spelled_out(word)
    for place, start in enumerate(starts):
        if ending := _usual_sound(word[start:], len(starts) - place, len(starts)):
            phones = f"{_spelled_out(word[:start])} {ending}".strip()
            break
    return phones if "1" in phones else re.sub("[02]", "1", phones, count=1)


def _usual_sound(ending: str, syllables: int, length: int) -> Phones | None:
    """Words of the same length count more, because their stress falls alike."""
    backwards, key = _backwards(), ending[::-1]
    first, last = bisect_left(backwards, key), bisect_left(backwards, key + "~")
    votes: Counter[Phones] = Counter()
    for example in backwards[first : last : (last - first) // _MOST_EXAMPLES + 1]:
        phones = entries()[example[::-1]][0]
        count = len(stresses_of(phones))
        regular = count == len(_NUCLEUS.findall(example[::-1])) and count >= syllables
        if regular and not example[len(key) :].startswith(tuple("aeiou")):
            vowels = [vowel.start() for vowel in re.finditer(r"\w+\d", phones)]
            votes[phones[vowels[-syllables] :]] += 10 if count == length else 1
    return votes.most_common(1)[0][0] if votes else None


def _spelled_out(letters: str) -> Phones:
    single = re.sub(r"([^aeiou])\1+", r"\1", letters)
    return " ".join(_SOUNDS[rule.lastindex or 0] for rule in _RULE.finditer(single))


@cache
def _backwards() -> list[str]:
    return sorted(word[::-1] for word in entries() if word.isalpha())
