"""The phrases that could name a cluster, and how many documents of each leaf hold each."""

from typing import NamedTuple

import numpy as np
import polars as pl

from textscape.numerics.arrays import Bools, Ids, Offsets, offsets_of
from textscape.numerics.sparse import Sparse
from textscape.text.counts import count_terms
from textscape.text.scan import BREAK, HYPHENATED, MARKUP, OVERLAPPING, SPACED
from textscape.text.strings import Strings, strings_of
from textscape.text.tokens import Tokens
from textscape.text.vocabulary import numbered

_MOST_WORDS = 3
# Bigrams add one character each, so a word in an unspaced script takes several.
_MOST_TOKENS = 12
# A phrase is a fragment ("York Stock") if this much of its use lies within a few longer phrases,
# each of which has at least the second share.
_FRAGMENT, _MAJOR = 0.7, 0.25
_KATAKANA = "^[\u30a1-\u30fa\u30fc]+$"


class Phrases(NamedTuple):
    """Candidates for names."""

    # The commonest way in which each is written.
    spellings: Strings
    # Its terms, with a space between them.
    terms: Strings
    # Leaves by phrases: how many of the leaf's documents hold the phrase.
    documents: Sparse
    # How many documents each leaf has.
    leaf_sizes: Offsets


class _Grams(NamedTuple):
    """The occurrences of all phrases of one length: where each starts, and which phrase it is."""

    starts: Offsets
    phrases: Offsets
    totals: Offsets


def find_phrases(
    tokens: Tokens, vocabulary: pl.DataFrame, usable: Bools, leaves: Ids, once_in: float = np.inf
) -> Phrases:
    """Repeated runs of usable forms that no punctuation interrupts. `leaves` is by document.

    A document holds a phrase if it uses it at least once in so many tokens.
    """
    tokens = tokens._replace(ids=_without_capitals(tokens, vocabulary).take(tokens.ids))
    form_terms, terms = numbered(vocabulary["term"])
    token_terms = np.where(usable, form_terms, -1).take(tokens.ids)
    token_terms[tokens.joints == MARKUP] = -1
    grams = _repeated_runs(tokens, token_terms, len(terms), least=1 + (len(leaves) > 100))
    # A run of katakana is one word, so no phrase may start or stop inside it.
    katakana = vocabulary["word"].str.contains(_KATAKANA).to_numpy().take(tokens.ids)
    glued = np.pad(katakana[1:] & katakana[:-1] & (tokens.joints[1:] == OVERLAPPING), 1)

    spellings, keys, owners, phrases, total = [], [], [], [], 0
    for length, (found, whole) in enumerate(zip(grams, _whole(grams), strict=True), start=1):
        kept = whole[found.phrases] & ~glued[found.starts] & ~glued[found.starts + length]
        present = np.bincount(found.phrases[kept], minlength=len(whole)) > 0
        starts, ids = found.starts[kept], (np.cumsum(present) - 1)[found.phrases[kept]]
        places = _commonest_spellings(tokens, starts, ids, length)[:, None] + np.arange(length)
        spellings.append(_spelled(vocabulary["form"], tokens.ids[places], tokens.joints[places]))
        keys.append(_spelled(terms, token_terms[places], np.full(places.shape, SPACED)))
        owners.append(starts)
        phrases.append(ids + total)
        total += len(places)

    documents = _documents_by_leaf(
        np.concatenate(owners), np.concatenate(phrases), total, tokens.offsets, leaves, once_in
    )
    return Phrases(
        strings_of(pl.concat(spellings)),
        strings_of(pl.concat(keys)),
        documents,
        np.bincount(leaves),
    )


def _without_capitals(tokens: Tokens, vocabulary: pl.DataFrame) -> Ids:
    """For each form, itself or, if it is in capitals, its word's usual form outside headlines."""
    form, id = pl.col("form"), pl.col("id")
    capitals = vocabulary.select(form == form.str.to_uppercase()).to_series().to_numpy()
    shouted = np.pad(capitals.take(tokens.ids), 1)
    in_headline = shouted[1:-1] & (shouted[:-2] | shouted[2:])
    uses = pl.Series("uses", np.bincount(tokens.ids[~in_headline], minlength=vocabulary.height))
    usual = id.get(pl.col("uses").arg_max()).over("word")
    chosen = pl.when(pl.Series(capitals)).then(usual).otherwise(id).cast(pl.Int32)
    return vocabulary.with_columns(uses).with_row_index("id").select(chosen).to_series().to_numpy()


def _repeated_runs(tokens: Tokens, terms: Ids, term_count: int, least: int) -> list[_Grams]:
    """Phrases of each length, grown a token at a time from those that are common enough."""
    continues = np.append((terms >= 0) & (tokens.joints != BREAK), False)
    starts = np.flatnonzero(terms >= 0)
    phrases = terms[starts].astype(np.int64)
    totals = np.bincount(phrases, minlength=term_count)
    words = np.ones(len(starts), np.int8)
    grams = []
    for length in range(1, _MOST_TOKENS + 1):
        common = totals >= (least if length == 1 else least + 1)
        kept = common[phrases]
        starts, words = starts[kept], words[kept]
        phrases = (np.cumsum(common) - 1)[phrases[kept]]
        grams.append(_Grams(starts, phrases, totals[common]))

        kept = continues[starts + length]
        starts, phrases = starts[kept], phrases[kept]
        words = words[kept] + (tokens.joints[starts + length] != OVERLAPPING)
        kept = words <= _MOST_WORDS
        starts, words = starts[kept], words[kept]
        if not len(starts):
            break
        longer = phrases[kept] * term_count + terms[starts + length]
        _, phrases, totals = np.unique(longer, return_inverse=True, return_counts=True)
    return grams


def _whole(grams: list[_Grams]) -> list[Bools]:
    """For each length, whether each phrase stands by itself often enough to be no fragment."""
    whole = [np.ones(len(found.totals), np.bool_) for found in grams]
    for short, long, flags in zip(grams, grams[1:], whole, strict=False):
        example = np.empty(len(long.totals), np.int64)
        example[long.phrases] = long.starts
        for shift in (0, 1):
            at = np.searchsorted(short.starts, example + shift).clip(max=len(short.starts) - 1)
            parts = short.phrases[at]
            inside = short.starts[at] == example + shift
            major = inside & (long.totals >= _MAJOR * short.totals[parts])
            covered = np.bincount(parts[major], long.totals[major], len(flags))
            flags &= covered < _FRAGMENT * short.totals
    return whole


def _commonest_spellings(tokens: Tokens, starts: Offsets, phrases: Offsets, length: int) -> Offsets:
    """For each phrase, where its commonest spelling first occurs."""
    spelling = tokens.ids[starts].astype(np.uint64)
    for step in range(1, length):
        spelling = spelling * np.uint64(0x9E3779B97F4A7C15) + tokens.joints[starts + step]
        spelling = spelling * np.uint64(0x9E3779B97F4A7C15) + tokens.ids[starts + step].astype("u8")
    return (
        pl.LazyFrame({"phrase": phrases, "spelling": spelling, "start": starts})
        .group_by("spelling")
        .agg(pl.col("phrase").first(), pl.col("start").min(), pl.len())
        .sort("phrase", "len", "start", descending=[False, True, False])
        .filter(pl.col("phrase").is_first_distinct())
        .collect()["start"]
        .to_numpy()
    )


def _spelled(strings: pl.Series, ids: Ids, joints: Ids) -> pl.Series:
    """Each row of ids as one string, joined as its joints say."""
    text = strings.gather(ids[:, 0])
    for step in range(1, ids.shape[1]):
        word, joint = pl.lit(strings.gather(ids[:, step])), pl.lit(pl.Series(joints[:, step]))
        following = (
            pl.when(joint == OVERLAPPING)
            .then(word.str.replace(r"^.[\p{M}ﾞﾟ]*", ""))
            .when(joint == HYPHENATED)
            .then("-" + word)
            .otherwise(" " + word)
        )
        text = text + pl.select(following).to_series()
    return text


def _documents_by_leaf(
    starts: Offsets, phrases: Offsets, total: int, offsets: Offsets, leaves: Ids, once_in: float
) -> Sparse:
    """Count twice: each phrase once a document, and then those documents by leaf."""

    def counted(ids: Ids, bounds: Offsets) -> Sparse:
        tokens = Tokens(ids, np.zeros(len(ids), np.uint8), bounds)
        return count_terms(tokens, np.arange(total, dtype=np.int32), total)

    order = np.argsort(starts, kind="stable")
    by_document = counted(phrases[order].astype(np.int32), np.searchsorted(starts[order], offsets))
    order = np.argsort(leaves, kind="stable")
    by_document = by_document.take(order)
    held = by_document.values * once_in >= np.diff(offsets)[order][by_document.rows()]
    firsts = np.searchsorted(leaves[order], np.arange(leaves.max() + 2))
    return counted(by_document.columns[held], offsets_of(held)[by_document.offsets[firsts]])
