"""Stage one: from posts to the lines that a poem can use."""

import html
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.companions.verse.sounds.dictionary import (
    commonness,
    entries,
    frequencies,
    spelling,
    stresses_of,
)
from textscape.companions.verse.sounds.metre import kinds_of, usual
from textscape.companions.verse.sounds.pronouncing import pronounce
from textscape.companions.verse.sounds.rhyme import lead_of, rhyme_of
from textscape.numerics.arrays import Floats
from textscape.text.english import STOP_WORDS
from textscape.text.tokens import tokenize

SYLLABLES = (5, 13)

_REPOST = r"(?i)(^|\s)(RT|MT|via):? ?@\w|^\W*(RT\b|@\w+:)"
_ADDRESSED = r"^\W*@\w"
_LINK = r"(?i)\b(https?://|www\.)\S+"
_PICTURES = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\x{200d}\x{fe0f}]+"
_TITLES = r"\b(Mr|Mrs|Ms|Dr|St|Mt|Prof|Jr|vs)\."
_SENTENCE_END = r"""([.!?…;:]+['"”’)\]]*)\s+|(\.{2,}|…)|\s*(?:--+|—|\s[-–]\s)\s*|\n\s*\n"""
_CLAUSE_END = r"""(,)['"”’]?\s+|[()]"""
_EDGES = r"""((^|\s+)#\w+[\s.!?]*)+$|^([\s\p{P}&&[^@#&%]]|@\w+)+"""
_SPOKEN = r"""^[\p{Latin}0-9][\p{Latin}0-9 ,.!?…;:'’"“”-]*$"""
# Numbers with parts, and words joined by a full stop, are said in too many ways.
_UNSPEAKABLE = r"\d[.,:]\d|\w\.\w"
# A line that ends on one of these was cut short.
_DANGLING = frozenset(
    ("a", "an", "the", "and", "but", "or", "of", "to", "as", "if", "than", "my", "your", "our")
)
_OTHER_LANGUAGES = ("es", "fr", "de", "pt", "it", "nl", "id", "sv")
_RAREST = 1e-6  # the least share in the other languages' lists


class Sifted(NamedTuple):
    """A line has its post's columns, its words (`key`), `kinds`, `last`, `lead` and `rhyme`."""

    lines: pl.DataFrame
    counts: Counter[str]


def sift(posts: pl.DataFrame, *, clauses: bool, replies: bool) -> Sifted:
    """The map of stage one. Lines of posts that open with a handle are kept, marked `addressed`."""
    text = pl.col("text")
    counts = Counter(posts=posts.height)
    own = posts.filter(~pl.col("repost"), ~text.str.contains(_REPOST))
    kept = own if replies else own.filter(~pl.col("reply"))
    kept = kept.drop("repost", "reply").with_columns(addressed=text.str.contains(_ADDRESSED))
    pieces = _pieces(kept, clauses)
    # No syllable has over eight letters, so this refuses only what the count below would.
    sized = pieces.filter(text.str.len_bytes().is_between(SYLLABLES[0], 10 * SYLLABLES[1]))
    spoken = sized.filter(text.str.contains(_SPOKEN), ~text.str.contains(_UNSPEAKABLE))
    english = _pronounced(spoken)
    fitting = english.filter(pl.col("kinds").str.len_bytes().is_between(*SYLLABLES))
    lines = fitting.filter(pl.col("rhyme") != "")
    counts.update(
        reposts=posts.height - own.height,
        replies=own.height - kept.height,
        addressed=int(kept["addressed"].sum()),
        unspeakable=sized.height - spoken.height,
        not_english=spoken.height - english.height,
        wrong_length=pieces.height - sized.height + english.height - fitting.height,
        unsure_ending=fitting.height - lines.height,
    )
    return Sifted(lines, counts)


def drops_addressed(counts: Counter[str]) -> bool:
    """A post that opens with a handle is a reply, unless nearly all do, as those to a firm."""
    written = counts["posts"] - counts["reposts"] - counts["replies"]
    return written < 20 or counts["addressed"] < 0.8 * written


def earliest(lines: pl.DataFrame) -> pl.DataFrame:
    """The reduce of stage one: the first of the lines with the same words, in order of time."""
    lines = lines.sort("date", "row", nulls_last=True, maintain_order=True)
    return lines.filter(pl.col("key").is_first_distinct())


def _pieces(posts: pl.DataFrame, clauses: bool) -> pl.DataFrame:
    texts = posts["text"]
    escaped = texts.str.contains(r"&#?\w+;").arg_true()
    texts = texts.scatter(
        escaped, pl.Series(map(html.unescape, texts.gather(escaped)), dtype=pl.String)
    )
    text = pl.col("text").str.replace_all(f"{_LINK}|{_PICTURES}|\x1f", "\x1f")
    text = text.str.replace_all(_TITLES, "$1").str.replace_all(_SENTENCE_END, "${1}${2}\x1f")
    text = text.str.replace_all(_CLAUSE_END, "$1\x1f") if clauses else text
    pieces = posts.with_columns(texts).with_columns(text.str.split("\x1f")).explode("text")
    text = pl.col("text").str.replace_all(_EDGES, "").str.replace_all(r"\s{2,}|[^\S ]", " ")
    text = text.str.replace_all(r"""["“”#_*]|[\s,;:'’)\]]+$""", "")
    text = text.str.replace_all(r"(\s)['‘]|([,.!?])['’]", "${1}${2}")
    text = text.str.replace_all(" & ", " and ", literal=True).str.strip_chars()
    return pieces.with_columns(text).filter(pl.col("text").str.contains(r"\w"))


def _pronounced(lines: pl.DataFrame) -> pl.DataFrame:
    """The lines that are English and whose every word can be said."""
    # The tokeniser cuts at an apostrophe, but not at the letter that looks like one.
    tokens, forms = tokenize(lines["text"].str.replace_all(r"['’]", "ʼ"))
    schema = dict.fromkeys(("last", "kinds", "lead", "rhyme"), pl.String)
    words = pl.DataFrame([_described(form) for form in forms], schema, orient="row")
    starts, lengths = tokens.offsets[:-1], np.diff(tokens.offsets)
    odds = np.array([_english_odds(word) for word in words["last"]], np.float32)
    odds = odds.reshape(len(forms), len(_OTHER_LANGUAGES))
    odds[words["kinds"].to_numpy() == ""] = -np.inf
    english = np.ones(lines.height, np.bool_)
    for language in odds.T if lines.height else ():
        english &= np.add.reduceat(language[tokens.ids], starts) > 0
    owners = pl.Series("line", np.repeat(np.arange(lines.height), lengths))
    said = words[tokens.ids].with_columns(owners.set_sorted())
    said = said.group_by("line", maintain_order=True).agg(
        pl.col("last").str.join(" ").alias("key"),
        pl.col("kinds").str.join(""),
        pl.col("last", "lead", "rhyme").last(),
    )
    return lines.hstack(said.drop("line")).filter(english)


@lru_cache(maxsize=200_000)
def _described(form: str) -> tuple[str, str, str, str]:
    """A word with its syllables and, if a line can safely end on it, its lead and rhyme."""
    word = spelling(form)
    if word not in entries() and not word.isdigit() and not commonness(word):
        return word, "", "", ""  # A slip of the finger, or a code.
    spoken = pronounce(word)
    sound = usual(spoken)
    # "Live" and "read" have two vowels, and only the sense says which.
    vowels = {rhyme_of(each).replace("AO", "AA") for each in spoken.variants if "1" in each}
    heteronym = len({v.replace("IY0", "AH0") for v in vowels}) > 1 and word not in STOP_WORDS
    unsure = spoken.guessed or heteronym or word in _DANGLING or commonness(word) < 2
    unsure |= len(word) == 1 or len(stresses_of(sound)) > max(len(word) - 1, 4 * word.isdigit())
    # Long numbers, and short strange words such as "MKE", are said in too many ways to scan.
    kinds = "" if spoken.guessed and (word.isdigit() or len(word) < 5) else kinds_of(spoken)
    return word, kinds, lead_of(sound), "" if unsure else rhyme_of(sound)


@lru_cache(maxsize=200_000)
def _english_odds(word: str) -> Floats:
    """The log odds that the word is English, against each other language."""
    shares = [frequencies(language).get(word, 0) for language in ("en", *_OTHER_LANGUAGES)]
    logs = np.log(np.maximum(shares, _RAREST))
    return logs[0] - logs[1:]
