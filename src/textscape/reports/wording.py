"""The TF-IDF rows of a few documents, and their terms as those documents spell them."""

from collections import Counter
from functools import cache

import numpy as np

from textscape.numerics.arrays import Floats, Ids, Offsets, offsets_of
from textscape.numerics.sparse import Sparse
from textscape.reports.contents import Contents
from textscape.search.sketches import word_hashes
from textscape.text.counts import count_terms
from textscape.text.scan import HYPHENATED, MARKUP, OVERLAPPING, SPACED
from textscape.text.tokens import Tokens
from textscape.text.vocabulary import is_content, places_in
from textscape.text.weighting import weighted

# So much of a document says what it is about, and bounds the work of a step.
_MOST_TOKENS = 2000
# Bigrams add one character each, so a word in an unspaced script takes more tokens.
_MOST_WORDS, _LONGEST_PHRASE = 3, 8
_PLAINNESS, _TITLE_BONUS = 0.4, 1.5
_MOST_USES, _LONGEST_ACRONYM = 40, 4


class Wording:
    """Some documents' terms, numbered among themselves. Its rows are places in `rows`."""

    def __init__(self, terms: "Terms", rows: Offsets) -> None:
        contents = terms.contents
        self._forms, self._title_lengths, keys, joints = [], [], [], []
        for segment, place in contents.locate(rows):
            index = contents.indexes[segment]
            start, stop = index.tokens.offsets[place : place + 2].tolist()
            own = slice(start, min(stop, start + _MOST_TOKENS))
            self._forms.append((index.forms, index.tokens.ids[own]))
            self._title_lengths.append(index.title_lengths[place])
            keys.append(terms.keys(segment)[index.tokens.ids[own]])
            joints.append(index.tokens.joints[own])
        distinct, ids = np.unique(np.concatenate(keys), return_inverse=True)
        offsets = offsets_of(np.array([len(own) for own in keys]))
        self._tokens = Tokens(ids.astype(np.int32), np.concatenate(joints), offsets)
        columns = np.where(distinct < 0, -1, np.arange(len(distinct))).astype(np.int32)
        counts = count_terms(self._tokens, columns, len(distinct), markup=False)
        rarity = contents.model.embedding.rarity
        rarity = np.append(rarity, rarity.max(initial=1))
        self._rarity = rarity[distinct.clip(0, len(rarity) - 1)]
        self.matrix: Sparse = weighted(counts, self._rarity)

    def phrases(self, place: int, terms: Ids, weights: Floats, count: int) -> tuple[str, ...]:
        """The most telling of a document's terms as it writes them, a name or set phrase as one.

        Rarity makes for a good match but a poor name, so it is taken out again. Titles count more.
        """
        first, stop = self._tokens.offsets[place : place + 2].tolist()
        ids, joints = self._tokens.ids[first:stop], self._tokens.joints[first:stop]
        titled = np.isin(terms, ids[: self._title_lengths[place]])
        weights = weights / self._rarity[terms] ** _PLAINNESS * np.where(titled, _TITLE_BONUS, 1)
        free, phrases = set(terms.tolist()), list[str]()
        for term in terms[np.argsort(-weights, kind="stable")].tolist():
            if term not in free:
                continue
            free.remove(term)
            starts, length = np.flatnonzero((ids == term) & (joints != MARKUP)), 1
            for forwards in (False, True) * (_LONGEST_PHRASE - 1):
                beside = starts + length if forwards else starts - 1
                if length == _LONGEST_PHRASE or beside[0] < 0 or beside[-1] == len(ids):
                    continue
                other, seams = int(ids[beside[0]]), beside if forwards else starts
                if length >= _MOST_WORDS and joints[seams[0]] != OVERLAPPING:
                    continue
                if other in free and (ids[beside] == other).all() and self._bound(first + seams):
                    free.remove(other)
                    starts, length = starts if forwards else beside, length + 1
            uses = Counter(self._spelled(first + start, length) for start in starts.tolist())
            phrases.append(uses.most_common(1)[0][0])
            if len(phrases) == count:
                break
        return tuple(phrases)

    def _bound(self, seams: Offsets) -> bool:
        """Whether the tokens here make one word, name or repeated phrase with those before them."""
        joints = self._tokens.joints[seams]
        if np.isin(joints, (HYPHENATED, OVERLAPPING)).all():
            return True
        named = all(self._form(seams[0] - back).istitle() for back in (0, 1))
        return bool((joints == SPACED).all()) and (named or len(seams) > 1)

    def _spelled(self, start: int, length: int) -> str:
        text = self._calm(start)
        for token in range(start + 1, start + length):
            form, joint = self._calm(token), self._tokens.joints[token]
            text += form[1:] if joint == OVERLAPPING else " -"[int(joint == HYPHENATED)] + form
        return text

    def _calm(self, token: int) -> str:
        """Capitals are a headline's, unless the word is short and never written otherwise."""
        form = self._form(token)
        if not form.isupper():
            return form
        uses = np.flatnonzero(self._tokens.ids == self._tokens.ids[token])[:_MOST_USES]
        others = Counter(it for it in map(self._form, uses.tolist()) if it != form == it.upper())
        if others:
            return others.most_common(1)[0][0]
        return form.capitalize() if len(form) > _LONGEST_ACRONYM and form.isalpha() else form

    def _form(self, token: int) -> str:
        place = int(np.searchsorted(self._tokens.offsets, token, side="right")) - 1
        strings, forms = self._forms[place]
        return strings.at(forms[token - self._tokens.offsets[place]])


class Terms:
    """Numbers terms alike in every segment."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.keys = cache(self._keys)

    def _keys(self, segment: int) -> Offsets:
        """By form: the model's column, a hash beyond those if it is too rare for one, or -1.

        Rare terms matter here: two reports are told apart by a name that only one of them holds.
        """
        index, manifest = self.contents.indexes[segment], self.contents.manifest
        known = self.contents.model.terms
        columns = places_in(known.series(), index.terms.series())
        hashes = (word_hashes(index.terms) >> np.uint64(2)).astype(np.int64)
        keys = np.where(columns < 0, known.size + hashes, columns)[index.form_terms]
        keys[~is_content(index.vocabulary(), manifest.language, manifest.ignored)] = -1
        return keys
