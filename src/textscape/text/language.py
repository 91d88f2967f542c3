"""A language's stemmer and stop words, and recognising which language a collection is in."""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from functools import cache

import Stemmer

from textscape.errors import TextscapeError
from textscape.text import english
from textscape.text.characters import fold

NONE = "none"

# By ISO 639-1 code. Snowball or the stop-words package knows each by this name; most are in both.
_NAMES = {
    "ar": "arabic", "bg": "bulgarian", "ca": "catalan", "cs": "czech", "da": "danish",
    "de": "german", "el": "greek", "en": "english", "es": "spanish", "et": "estonian",
    "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish",
    "gu": "gujarati", "he": "hebrew", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "ja": "japanese", "ko": "korean", "lt": "lithuanian",
    "ms": "malaysian", "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sk": "slovak", "sr": "serbian",
    "sv": "swedish", "ta": "tamil", "tr": "turkish", "uk": "ukrainian", "vi": "vietnamese",
    "yi": "yiddish", "zh": "chinese",
}  # fmt: skip

# Most collections hold a few documents in another language, whose grammar would name their cluster.
# These match as typed, so "thé", "fur", "DAS" and "Los Angeles" stay.
_ANYWHERE = """the and of for with that this are you from which und der für nicht ist sich auf eine
einen wird auch que não uma pelo pela une dans avec sont être qui che"""
_IN_LOWER_CASE = "to in das des von zu im ein de du la le les el los las del en por para una em da"
FOREIGN_GRAMMAR = (*_ANYWHERE.split(), *_ANYWHERE.title().split(), *_IN_LOWER_CASE.split())

# Detectors guess wildly at a few words, so short texts are read together.
_PASSAGE_CHARACTERS = 400
_SCRIPTS = ("[\u4e00-\u9fff]", "[\u3041-\u30ff]", "[\uac00-\ud7af]", "[A-Za-z]")
_LETTERS_A_CHARACTER = 3  # that say about as much
_STEMMERS = threading.local()


def language_named(name: str) -> str:
    """The language's own name here, given its English name or two-letter code in any case."""
    language = _NAMES.get(name.lower(), name.lower())
    if language != NONE and language not in _NAMES.values():
        raise TextscapeError(
            f'Unknown language "{name}". Choose from {", ".join(sorted(_NAMES.values()))}, '
            "or give --language none for no stemming and no stop words."
        )
    return language


def recognise(texts: Sequence[str]) -> str:
    """The language of most of the texts. With too little text to tell, English."""
    import langdetect_rs

    langdetect_rs.DetectorFactory.seed = 0
    joined = " ".join(text[:_PASSAGE_CHARACTERS] for text in texts)
    starts = range(0, len(joined) - _PASSAGE_CHARACTERS // 4, _PASSAGE_CHARACTERS)
    passages = [joined[at : at + _PASSAGE_CHARACTERS] for at in starts]
    guesses = langdetect_rs.detect_batch(passages)
    codes = [_by_script(text) or guess for text, guess in zip(passages, guesses, strict=True)]
    votes = Counter(code.partition("-")[0] for code in codes if code)
    return _NAMES.get(votes.most_common(1)[0][0], NONE) if votes else "english"


def _by_script(text: str) -> str | None:
    """Chinese, Japanese or Korean, which the detector loses among a few words in Latin letters."""
    han, kana, hangul, latin = (len(re.findall(letters, text)) for letters in _SCRIPTS)
    if _LETTERS_A_CHARACTER * (han + kana + hangul) <= latin:
        return None
    return "ko" if hangul > han + kana else "ja" if 10 * kana > han else "zh"


def stem(words: list[str], language: str) -> list[str]:
    """The Snowball stem of each folded word, or the word where the language has no stemmer."""
    stemmers = _STEMMERS.__dict__  # A stemmer is not safe to share between threads.
    if language not in stemmers:
        known = language in Stemmer.algorithms()
        stemmers[language] = Stemmer.Stemmer(language, maxCacheSize=0) if known else None
    return stemmers[language].stemWords(words) if stemmers[language] else words


@cache
def stop_words_of(language: str) -> frozenset[str]:
    """The language's stop words, folded."""
    if language == "english":
        return english.STOP_WORDS
    import stop_words

    known = language in stop_words.AVAILABLE_LANGUAGES
    own = frozenset(map(fold, stop_words.get_stop_words(language) if known else ()))
    # In a language with another script, an English stop word cannot be one of its own words.
    other_script = 2 * sum(bool(re.search("[a-z]", word)) for word in own) < len(own)
    return own | english.STOP_WORDS if other_script else own
