"""What a user can say about how to train."""

import math
from dataclasses import dataclass, fields
from typing import Literal, get_args

import polars as pl

from textscape.classify.bayes import Kind
from textscape.classify.features import Reader
from textscape.classify.similar_words import Band
from textscape.classify.term_vectors import Lookup
from textscape.errors import TextscapeError
from textscape.text.language import NONE, language_named, recognise

Method = Literal["auto", "multinomial", "complement"]
Weighting = Literal["counts", "tfidf"]

_PLAIN_ONLY = ("weighting", "smoothing", "stem", "merge", "strike", "vector_smoothing")


@dataclass(frozen=True)
class Recipe:
    """The parameters of `Classifier`, with files already opened."""

    method: Method = "auto"
    weighting: Weighting | None = None
    smoothing: float | None = None
    stem: bool = False
    language: str | None = None
    # Folded.
    stop_words: frozenset[str] = frozenset()
    phrases: tuple[str, ...] = ()
    vectors: Lookup | None = None
    merge: Band | None = None
    strike: tuple[str, ...] = ()
    vector_smoothing: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        _one_of("--method", self.method, get_args(Method))
        _one_of("--weighting", self.weighting or "counts", get_args(Weighting))
        if not 0 < self.added < math.inf:
            raise TextscapeError(f"--smoothing must be above 0, not {self.smoothing}.")
        for flag, value in (("--vector-smoothing", self.vector_smoothing), ("--seed", self.seed)):
            if not 0 <= value < math.inf:
                raise TextscapeError(f"{flag} must be 0 or more, not {value}.")
        if self.merge and not (len(self.merge) == 2 and 0 < self.merge[0] < self.merge[1] <= 1):
            raise TextscapeError(
                f"--merge takes two rising cosines above 0, as in 0.8 0.9, not {self.merge}."
            )
        if self.strike and not self.merge:
            raise TextscapeError("--strike takes a merged group apart, so it needs --merge.")
        for it in fields(self):
            changed = it.name in _PLAIN_ONLY and getattr(self, it.name) != it.default
            if changed and self.method == "auto":
                raise TextscapeError(
                    f"--{it.name.replace('_', '-')} is for plain Naive Bayes, and the default "
                    "method chooses for itself. Add --method multinomial or --method complement."
                )

    def reader(self, texts: pl.Series) -> Reader:
        stemmed = self.method == "auto" or self.stem
        needed = stemmed or self.merge or self.vector_smoothing
        language = self.language or (language_of(texts) if needed else NONE)
        return Reader(language_named(language), stemmed, self.phrases, self.stop_words)

    @property
    def kind(self) -> Kind:
        return "complement" if self.method == "complement" else "multinomial"

    @property
    def learns_in_steps(self) -> bool:
        """TF-IDF and word vectors depend on all the documents."""
        whole = self.weighting == "tfidf" or self.merge or self.vector_smoothing
        return self.method != "auto" and not whole

    @property
    def added(self) -> float:
        """What is added to every count."""
        return 1.0 if self.smoothing is None else self.smoothing


def language_of(texts: pl.Series) -> str:
    starts = texts.drop_nulls().str.head(400)
    # Drawn by hash, so that the order of the texts has no effect.
    return recognise(starts.gather(starts.hash().arg_sort()[:100]).to_list())


def _one_of(flag: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise TextscapeError(f'{flag} cannot be "{value}". Give {" or ".join(allowed)}.')
