import re
import unicodedata
from itertools import groupby, pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textscape.text import tokens
from textscape.text.characters import fold
from textscape.text.intern import intern
from textscape.text.scan import MARKUP
from textscape.text.tokens import locate, tokenize
from textscape.text.vocabulary import words_of

mixed = st.text("abZ9éßЖ𝒜図書館のก \n.,-'<>&@😀\0", max_size=40)


def tokenized(texts):
    found, forms = tokenize(texts)
    return found, forms.to_list()


def forms_by_text(texts):
    found, forms = tokenized(pl.Series(texts, dtype=pl.String))
    assert len(set(forms)) == len(forms)
    return [[forms[id] for id in found.ids[a:b]] for a, b in pairwise(found.offsets)]


def obvious_forms(text):
    forms = []
    for kind, run in groupby(text, lambda c: "unspaced" if c in "図書館のก" else c.isalnum()):
        run = "".join(run)
        if kind == "unspaced" and len(run) > 1:
            forms += map("".join, pairwise(run))
        elif kind:
            forms.append(run)
    return forms


@given(st.lists(mixed, max_size=6))
def test_tokens_are_those_of_an_obvious_tokeniser(texts):
    assert forms_by_text(texts) == list(map(obvious_forms, texts))


@given(st.text(max_size=30))
def test_locating_agrees_with_tokenising(text):
    assert [text[start:end] for _, start, end in locate(text)] == forms_by_text([text])[0]


@given(st.lists(mixed, max_size=8), st.integers(1, 50))
def test_any_chunking_gives_the_same_ids(texts, size):
    series = pl.Series(texts, dtype=pl.String)
    whole = tokenized(series)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "_CHUNK_BYTES", size)
        np.testing.assert_equal(tokenized(series), whole)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("CAFÉ cafe\u0301 Straße İSTANBUL", "cafe cafe strasse istanbul"),
        ("ﬁne ＦＵＬＬ 𝐁𝐨𝐥𝐝 ΟΔΌΣ οδός", "fine full bold οδοσ οδοσ"),
        ("كَتَبَ كتـــب שָׁלוֹם", "كتب كتب שלום"),
        ("हिन्दी भारत", "हिन्दी भारत"),
        ("กินดี", "กิน นดี"),
        ("図書館 本 iPhone手机", "図書 書館 本 iphone 手机"),
        ("ｶﾞｽ ガス", "ガス ガス"),
        ("мой мои ёж", "мой мои еж"),
        ("co\u00adoperate zero\u200bwidth Brand™", "cooperate zero width brand"),
        ("_snake_case_ don't", "snake_case don t"),
    ],
)
def test_spellings_fold_into_words(text, words):
    assert words_of(text) == words.split()


def test_every_character_folds_once_and_for_all_in_any_form_or_case():
    letters = [c for c in map(chr, range(0x20000)) if c.isalpha()]
    assert [c for c in letters if fold(fold(c)) != fold(c)] == []
    for variant in (str.upper, str.lower, lambda c: unicodedata.normalize("NFD", c)):
        assert [c for c in letters if fold(variant(c)) != fold(c)] == []


@given(st.text(st.characters(categories=["L", "Mn", "Mc", "Zs"], max_codepoint=0x30FF)))
def test_composed_and_decomposed_texts_give_the_same_words(text):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert words_of(composed) == words_of(decomposed)


def test_words_keep_their_own_ids_when_the_hash_table_fills():
    text = " ".join(f"w{number % 5000}" for number in range(6000)).encode()
    starts, ends = np.array([match.span() for match in re.finditer(rb"\S+", text)]).T.copy()
    ids, firsts = intern(np.frombuffer(text, np.uint8), starts, ends)
    assert ids.tolist() == [number % 5000 for number in range(6000)]
    assert firsts.tolist() == list(range(5000))


def test_tags_entities_and_addresses_are_markup_and_prose_is_not():
    text = '<a href="x">one</a> &amp; two https://a.example/b me@a.example <three four> 5 < six'
    found, forms = tokenized(pl.Series([text]))
    prose = [forms[id] for id in found.ids[found.joints != MARKUP]]
    assert prose == ["one", "two", "three", "four", "5", "six"]
