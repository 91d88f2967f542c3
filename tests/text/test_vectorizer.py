import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import vstack
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import ComplementNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

from tests.generated import news_frame
from textscape import TextscapeError, Vectorizer

NEWS = news_frame(120)
TEXTS, LABELS = NEWS["text"].to_list(), NEWS["label"].to_list()


@pytest.mark.parametrize("options", [{}, {"min_df": 15}, {"stop_words": ["the", "wheat"]}])
@pytest.mark.parametrize("weighting", ["counts", "tfidf"])
def test_it_gives_what_scikit_learn_gives(weighting, options):
    ours = Vectorizer(weighting=weighting, **options)
    theirs = CountVectorizer() if weighting == "counts" else TfidfVectorizer(sublinear_tf=True)
    theirs.set_params(**options)
    for method, texts in [("fit_transform", TEXTS), ("transform", ["unseen goal goal", ""])]:
        found, expected = (getattr(each, method)(texts).toarray() for each in (ours, theirs))
        np.testing.assert_allclose(found, expected, atol=1e-6)
    assert ours.vocabulary_ == theirs.vocabulary_
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()


def test_cloning_pickling_refitting_and_batching_change_nothing():
    fitted = Vectorizer(stem="en", stop_words="english", weighting="tfidf")
    expected = fitted.fit_transform(TEXTS).toarray()
    refitted = clone(fitted).fit(["the running foxes"])
    assert refitted.vocabulary_ == {"fox": 0, "run": 1}
    for each in (pickle.loads(pickle.dumps(fitted)), refitted.fit(TEXTS[::-1])):
        batches = vstack([each.transform(texts) for texts in (TEXTS[:7], [], TEXTS[7:])])
        np.testing.assert_array_equal(batches.toarray(), expected)
        assert each.vocabulary_ == fitted.vocabulary_


@pytest.mark.parametrize("container", [list, iter, np.array, pd.Series, pl.Series])
def test_any_container_will_do_and_a_missing_text_is_empty(container):
    counts = Vectorizer().fit_transform(container(["b a b", None]))
    assert counts.toarray().tolist() == [[1, 2], [0, 0]]


@pytest.mark.parametrize(
    "model",
    [
        ComplementNB(),
        KNeighborsClassifier(metric="manhattan"),
        LinearSVC(),
        LogisticRegression(),
        RandomForestClassifier(20, random_state=0),
        SGDClassifier(random_state=0),
        SVC(),
    ],
    ids=lambda model: type(model).__name__,
)
def test_common_estimators_learn_from_it_in_a_pipeline(model):
    pipeline = make_pipeline(Vectorizer(weighting="tfidf", stop_words="en"), model)
    assert pipeline.fit(TEXTS[:90], LABELS[:90]).score(TEXTS[90:], LABELS[90:]) > 0.85


@pytest.mark.parametrize(
    ("options", "texts", "message"),
    [
        ({}, "one string", "list or column"),
        ({}, pd.DataFrame({"text": ["a"]}), "list or column"),
        ({}, [3], "found 3"),
        ({}, ["", "!"], "no terms"),
        ({"stem": "elvish"}, ["a"], "elvish"),
        ({"min_df": 0.5}, ["a"], "min_df"),
        ({"weighting": "bm25"}, ["a"], "bm25"),
    ],
)
def test_a_mistake_is_named(options, texts, message):
    with pytest.raises(TextscapeError, match=message):
        Vectorizer(**options).fit(texts)


def test_it_must_be_fitted_first():
    with pytest.raises(NotFittedError):
        Vectorizer().transform(["a"])
