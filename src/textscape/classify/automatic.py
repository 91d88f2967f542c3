"""The default method: every candidate on every kind of feature, blended by cross-validation."""

from dataclasses import replace

import numpy as np
import polars as pl

from textscape.classify.blend import fit_blend, held_out_accuracy
from textscape.classify.candidates import (
    Bayes,
    Learner,
    Lesson,
    Margins,
    SelfTaught,
    TellingMargins,
    vectors_learner,
    with_neighbours,
)
from textscape.classify.features import Corpus, Features, Unit, as_scipy, find_features, no_words
from textscape.classify.labels import Labelled
from textscape.classify.model import Model, Part
from textscape.classify.recipe import Recipe
from textscape.classify.similar_words import similarities, smoothing
from textscape.classify.term_vectors import given_vectors, learned_vectors
from textscape.numerics.arrays import Offsets, unit_rows
from textscape.numerics.sparse import Sparse
from textscape.text.weighting import rarity_of, weighted
from textscape.vectors.embedding import fingerprints

# A matrix has at most so many weights, over all classes, which bounds memory and the saved file.
_MOST_WEIGHTS = 4_000_000
_FEWEST_COLUMNS = 10_000
_MOST_UNLABELLED = 50_000
_FEWEST_UNLABELLED = 20
# A word shares with so many others, which together get about so many times its own weight.
_SIMILAR_WORDS, _SPREAD = 23, 3
# Subjects lie in rarer words than plain TF-IDF assumes.
_RARITY_POWER = 1.25


def train_blend(texts: pl.Series, known: Labelled, recipe: Recipe) -> Model:
    """Texts that are not among the lesson's rows are unlabelled."""
    rng = np.random.default_rng(recipe.seed)
    texts, lesson = _arranged(texts, known.lesson)
    reader = recipe.reader(texts)
    corpus = reader.read(texts)
    most = max(_MOST_WEIGHTS // len(known.classes), _FEWEST_COLUMNS)

    def read(unit: Unit, fewest: int = 1) -> tuple[Features, Sparse]:
        features, counts = find_features(corpus, unit, fewest=fewest, most=most)
        power = np.float32(_RARITY_POWER if unit == "content" else 1)
        return replace(features, rarity=rarity_of(counts) ** power), counts

    learners: list[tuple[Features, Learner]] = []
    features, counts = read("pairs", 2)
    matrix = features.weighted(counts)
    learners += [(features, TellingMargins(matrix))]
    learners += [(features, Bayes(matrix, (("multinomial", 0.02), ("complement", 0.3))))]

    features, counts = read("words")
    copies = fingerprints(counts)[lesson.rows]
    matrix = features.weighted(counts)
    learners += [(features, Bayes(matrix, (("complement", 0.15), ("complement", 0.6))))]

    stems, counts = read("stems")
    matrix = stems.weighted(counts)
    learners += [(stems, Margins(matrix)), (stems, TellingMargins(matrix))]
    learners += [(stems, Bayes(matrix, (("multinomial", 0.01), ("multinomial", 0.1))))]

    features, counts = read("content", 1 if recipe.vectors else 2)
    if counts.width:
        subjects = _by_meaning(corpus, features, counts, lesson, recipe, rng)
        learners += [(features, learner) for learner in subjects]

    learners = [(features, learner) for features, learner in learners if learner.matrix.shape[1]]
    if not learners:
        raise no_words()
    blend = fit_blend([learner for _, learner in learners], lesson, copies)
    parts: dict[Unit, Part] = {}
    shares: dict[str, float] = {}
    for (features, _), weights, named in zip(learners, blend.weights, blend.shares, strict=True):
        shares |= {f"{features.unit}: {name}": round(share, 3) for name, share in named.items()}
        if (
            named
            and parts.setdefault(features.unit, Part(features, weights)).weights is not weights
        ):
            parts[features.unit].weights[:] += weights
    at_least_one = bool(lesson.targets.any(axis=1).all())
    facts = {"blend": shares, "accuracy": held_out_accuracy(blend, lesson, at_least_one)}
    return Model(
        known.classes, lesson.multilabel, at_least_one, reader, [*parts.values()], blend.bias, facts
    )


def _arranged(texts: pl.Series, lesson: Lesson) -> tuple[pl.Series, Lesson]:
    """The labelled texts, then a sample of the others, in an order that the input's cannot sway."""
    texts = texts.fill_null("")
    hashes = texts.hash().to_numpy()
    order = np.lexsort((lesson.targets.argmax(axis=1), hashes[lesson.rows]))
    # A copy of a labelled text would hand its label back to cross-validation.
    others = np.flatnonzero(~np.isin(hashes, hashes[lesson.rows]))
    others = others[np.unique(hashes[others], return_index=True)[1][:_MOST_UNLABELLED]]
    arranged = texts.gather(np.concatenate([lesson.rows[order], others]))
    return arranged, lesson.take(order)._replace(rows=np.arange(len(order)))


def _by_meaning(
    corpus: Corpus,
    features: Features,
    counts: Sparse,
    lesson: Lesson,
    recipe: Recipe,
    rng: np.random.Generator,
) -> list[Learner]:
    """The learners that use word vectors and unlabelled text."""
    words = learned_vectors(counts, rng)
    if recipe.vectors:
        words = np.hstack([words, given_vectors(corpus, features, recipe.vectors)])
    rows = weighted(counts, features.rarity)
    matrix = as_scipy(rows)
    vectors = vectors_learner(matrix, words, rows.times(words))
    spread = smoothing(similarities(unit_rows(words.copy()), _SIMILAR_WORDS), _SPREAD)
    learners = [vectors, Bayes(matrix, (("multinomial", 0.02), ("complement", 0.3)), spread)]
    pool: Offsets = np.setdiff1d(np.flatnonzero(np.diff(counts.offsets)), lesson.rows)
    if len(pool) >= _FEWEST_UNLABELLED and not lesson.multilabel:
        documents = with_neighbours(vectors.documents, rng)
        learners.append(SelfTaught(matrix, documents, matrix[pool], documents[pool], rounds=2))
    return learners
