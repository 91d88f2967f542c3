"""Plain Naive Bayes from texts, with merged or smoothed words if the recipe says so."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from textscape.classify.bayes import Linear, Tally, tally_of
from textscape.classify.features import Corpus, Features, Reader, find_features, no_words
from textscape.classify.labels import Labelled
from textscape.classify.model import Model, Part
from textscape.classify.recipe import Recipe
from textscape.classify.similar_words import (
    groups_in,
    listed_groups,
    merging,
    similarities,
    smoothing,
    without_groups,
)
from textscape.classify.term_vectors import given_vectors, learned_vectors
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Floats, Ids
from textscape.text.vocabulary import places_in
from textscape.text.weighting import rarity_of


def train_plain(texts: pl.Series, known: Labelled, recipe: Recipe) -> Model:
    """Texts that are not among the lesson's rows serve only to learn word vectors."""
    lesson, reader = known.lesson, recipe.reader(texts)
    features, counts = find_features(reader.read(texts.gather(lesson.rows)), "stems")
    if not counts.width:
        raise no_words()
    if recipe.weighting == "tfidf":
        features = replace(features, rarity=rarity_of(counts))
    tally = tally_of(features.weighted(counts), lesson.targets)
    at_least_one = bool(lesson.targets.any(axis=1).all())
    model = Model(known.classes, lesson.multilabel, at_least_one, reader, [], np.empty(0))
    if not (recipe.merge or recipe.vector_smoothing):
        return _with_tally(model, features, tally, recipe)

    vectors = vectors_for(reader.read(texts), features, recipe)
    shared, facts = smoothing(similarities(vectors), recipe.vector_smoothing), {}
    if recipe.merge:
        groups = merged_groups(reader, features, vectors, recipe)
        shared = shared @ merging(groups)
        facts["groups"] = [features.terms.gather(it).to_list() for it in listed_groups(groups)]
    linear = linear_of(tally, recipe, lesson.multilabel, shared)
    return replace(model, parts=[Part(features, linear.weights)], bias=linear.bias, facts=facts)


def update_plain(model: Model, texts: pl.Series, known: Labelled, recipe: Recipe) -> Model:
    """The model that all documents so far would give. `known` has the old classes and any new."""
    if model.tally is None:
        raise TextscapeError("This classifier was trained by another method. Fit it anew.")
    lesson, old = known.lesson, model.parts[0].features
    corpus = model.reader.read(texts.gather(lesson.rows))
    features = replace(old, terms=pl.concat([old.terms, corpus.stems[1]]).unique().sort())
    tally = tally_of(features.weighted(features.counts(corpus)), lesson.targets)
    terms = places_in(features.terms, old.terms)
    classes = np.array([known.classes.index(label) for label in model.classes], np.int32)
    tally.sums[np.ix_(terms, classes)] += model.tally.sums
    tally.totals[terms] += model.tally.totals
    tally.sizes[classes] += model.tally.sizes
    tally = tally._replace(documents=tally.documents + model.tally.documents)
    model = replace(
        model,
        classes=known.classes,
        multilabel=model.multilabel or lesson.multilabel,
        at_least_one=model.at_least_one and bool(lesson.targets.any(axis=1).all()),
    )
    return _with_tally(model, features, tally, recipe)


def linear_of(
    tally: Tally, recipe: Recipe, multilabel: bool, shared: csr_matrix | None = None
) -> Linear:
    """Naive Bayes on `matrix @ shared`, as weights for the matrix itself."""
    if shared is not None:
        linear = linear_of(tally.mapped(shared), recipe, multilabel)
        return linear._replace(weights=shared @ linear.weights)
    if multilabel:
        return tally.against_rest(recipe.added)
    return tally.linear(recipe.kind, recipe.added)


def vectors_for(corpus: Corpus, features: Features, recipe: Recipe) -> Floats:
    """The recipe's vectors, or else those that the corpus teaches, for the features' terms."""
    if recipe.vectors:
        return given_vectors(corpus, features, recipe.vectors)
    content, counts = find_features(corpus, "content", fewest=2)
    learned = learned_vectors(counts, np.random.default_rng(recipe.seed))
    return np.pad(learned, ((0, 1), (0, 0)))[places_in(content.terms, features.terms)]


def merged_groups(reader: Reader, features: Features, vectors: Floats, recipe: Recipe) -> Ids:
    assert recipe.merge
    struck = reader.read(pl.Series(recipe.strike, dtype=pl.String)).vocabulary
    # A group is listed by its stems, which a second stemming could change.
    named = pl.concat([struck["word"], struck["term"]])
    groups = groups_in(vectors, [recipe.merge])[0]
    return without_groups(groups, features.terms.is_in(named.implode()).to_numpy())


def _with_tally(model: Model, features: Features, tally: Tally, recipe: Recipe) -> Model:
    linear = linear_of(tally, recipe, model.multilabel)
    kept = None if len(features.rarity) else tally
    return replace(model, parts=[Part(features, linear.weights)], bias=linear.bias, tally=kept)
