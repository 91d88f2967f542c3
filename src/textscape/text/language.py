"""A language's stemmer and stop words, and recognising which language a collection is in."""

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

# Detectors guess wildly at a few words, so short texts are read together.
_PASSAGE_CHARACTERS = 400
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
    codes = langdetect_rs.detect_batch([joined[at : at + _PASSAGE_CHARACTERS] for at in starts])
    votes = Counter(code.partition("-")[0] for code in codes if code)
    return _NAMES.get(votes.most_common(1)[0][0], NONE) if votes else "english"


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
    return frozenset(map(fold, stop_words.get_stop_words(language) if known else ()))
