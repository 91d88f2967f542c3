"""The company that a word keeps in a collection, by pointwise mutual information."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from textscape.companions.verse.lyrics.thesaurus import Related
from textscape.numerics.arrays import Floats
from textscape.text.language import stem
from textscape.text.scan import MARKUP
from textscape.text.tokens import tokenize
from textscape.text.vocabulary import is_content, vocabulary_of

WINDOW = 5
_MOST_WORDS = 60
# Meetings added to those expected, so that a word seen once is not the closest of all.
_DOUBT = 0.2


class Company:
    """The texts as one stream of terms, with a window's gap between texts and -1 for no term."""

    def __init__(self, batches: Iterable[pl.Series], relation: str) -> None:
        self._relation = relation
        self._numbers: dict[str, int] = {}
        streams, spellings = [np.full(WINDOW, -1, np.int32)], []
        for texts in batches:
            tokens, forms = tokenize(texts)
            vocabulary = vocabulary_of(forms, "english")
            numbers = [self._numbers.setdefault(t, len(self._numbers)) for t in vocabulary["term"]]
            terms = np.where(is_content(vocabulary, "english", ()), numbers, -1).astype(np.int32)
            stream = np.where(tokens.joints == MARKUP, np.int32(-1), terms[tokens.ids])
            streams.append(np.insert(stream, np.repeat(tokens.offsets[1:], WINDOW), -1))
            uses = np.bincount(tokens.ids, minlength=len(forms))
            spellings.append(vocabulary.select("word", number=terms, uses=uses))
        self._stream = np.concatenate(streams)
        self._counts = np.bincount(self._stream + 1, minlength=len(self._numbers) + 1)[1:]
        words = pl.concat(spellings).group_by("number", "word").agg(pl.sum("uses"))
        # A term is shown as its commonest word.
        self._words = dict(words.sort("uses", "word").select("number", "word").iter_rows())

    def of(self, word: str) -> list[Related]:
        """The words most tied to this one, the closest first."""
        scores = self.scores(word)
        best = [at for at in np.argsort(-scores, kind="stable")[:_MOST_WORDS] if scores[at] > 0]
        return [
            Related(self._words[at], self._relation, float(0.6 * scores[at] / scores[best[0]]))
            for at in best
        ]

    def scores(self, word: str) -> Floats:
        """By term: how much likelier than chance it is within the window, as a logarithm.

        That is what weighs common words down. Alone it would favour accidents, so it is scaled by
        the logarithm of the number of meetings.
        """
        scores = np.zeros(len(self._counts), np.float32)
        number = self._numbers.get(stem([word], "english")[0])
        if number is not None:
            places = np.flatnonzero(self._stream == number)
            near = self._stream[places[:, None] + np.arange(-WINDOW, WINDOW + 1)]
            near = near[(near >= 0) & (near != number)]
            terms, meetings = np.unique(near, return_counts=True)
            expected = 2 * WINDOW * len(places) * self._counts[terms] / len(self._stream)
            scores[terms] = np.log(meetings / (expected + _DOUBT)).clip(0) * np.log1p(meetings)
        return scores
