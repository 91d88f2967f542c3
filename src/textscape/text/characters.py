"""What each Unicode character is to the tokeniser, and how spellings fold into words."""

import re
import unicodedata

import numpy as np

from textscape.numerics.arrays import Bytes

OTHER, LETTER, MARK, UNSPACED, SPACE, HYPHEN, UNDERSCORE = range(7)
_UNKNOWN = 255

# Scripts that put no spaces between words: Thai and Lao, Myanmar, Khmer, kana and Han.
UNSPACED_RANGES = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
_UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")

# Marks that writers may leave out. Marks of every other script are part of the spelling.
_OPTIONAL = re.compile(
    "(?<![иі])[\u0306\u0308]|(?<=и)\u0308|(?<=і)\u0306"  # й and ї are letters of their own
    "|[\u0300-\u0305\u0307\u0309-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    "\u0591-\u05c7"  # Hebrew points
    "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06e7\u06e8\u06ea-\u06ed"
    "\u0711\u0730-\u074a"  # Arabic and Syriac vowels, and the tatweel
    "\u00ad\u061c\u180b-\u180f\u200c-\u200f\u202a-\u202e\u2060-\u206f\ufeff"  # invisible
    "\ufe00-\ufe0f\U000e0000-\U000e01ef ]"
)
# Latin letters whose stroke or ligature Unicode does not decompose.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(form: str) -> str:
    """The word that a spelling stands for, without case, compatibility forms or optional marks."""
    if form.isascii():
        return form.lower()
    # Decomposing can uncover capitals (ᴬ), and folding case can uncover composed letters (ẛ).
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", form).casefold())
    return unicodedata.normalize("NFC", _OPTIONAL.sub("", decomposed).translate(_PLAIN))


def is_unspaced(text: str) -> bool:
    """Whether the text starts in a script that is cut into bigrams."""
    return _UNSPACED.match(text) is not None


def classes_for(utf8: Bytes) -> Bytes:
    """A table from code point to class that covers every character of the text.

    Classing all of Unicode would take a second, so characters are classed as they are first seen.
    """
    wide = utf8[utf8 >= 0x80]
    if len(wide):
        points = np.frombuffer(wide.tobytes().decode().encode("utf-32-le"), np.uint32)
        for point in set(points[_CLASSES[points] == _UNKNOWN].tolist()):
            _CLASSES[point] = _class_of(chr(point))
    return _CLASSES


def _class_of(character: str) -> int:
    plain = unicodedata.normalize("NFKC", character)
    if character in "\u200b™℠":  # These end a word, whatever their category or folded form.
        return OTHER
    if unicodedata.category(plain[0]).startswith("M"):
        return MARK
    if character.isspace():
        return SPACE
    if plain.isalnum() or character.isalpha() or unicodedata.category(character) == "Cf":
        if not fold(character):
            return MARK
        if unicodedata.category(character) != "Cf":
            return UNSPACED if is_unspaced(plain) and not plain.isdigit() else LETTER
    return {"-": HYPHEN, "\u2010": HYPHEN, "_": UNDERSCORE}.get(plain, OTHER)


_CLASSES = np.full(0x110000, _UNKNOWN, np.uint8)
_CLASSES[:0x80] = [_class_of(chr(point)) for point in range(0x80)]
