"""Cross-validation weighs the candidates, and the same fit calibrates their probabilities.

Each candidate scores documents that it has not seen. A logistic regression over those scores finds
one weight for each candidate, which may be zero, and one bias for each class (Wolpert's stacking).
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from textscape.classify.bayes import Linear, Reals
from textscape.classify.candidates import Learner, Lesson
from textscape.classify.labels import chosen
from textscape.numerics.arrays import Bools, Floats, Hashes, Offsets
from textscape.numerics.parallel import cores, each

_FOLDS = 4
# How firmly a weight and a bias are held where they start. It matters only with few labels.
_WEIGHT_PRIOR, _BIAS_PRIOR = 6.0, 4.0


class Blend(NamedTuple):
    # For each learner, the weighted sum of its candidates, and each one's weight by name.
    weights: list[Reals]
    shares: list[dict[str, float]]
    bias: Reals
    # Places in the lesson, and their probabilities from candidates that had not seen them.
    held_out: Offsets
    probabilities: Reals


def fit_blend(
    learners: Sequence[Learner], lesson: Lesson, copies: Hashes, most_scores: int = 500_000
) -> Blend:
    """`copies` is equal for labelled documents with the same text.

    Only as many documents are held out as it takes to have `most_scores` from each candidate.
    """
    classes = lesson.targets.shape[1]
    splits = _splits(lesson, copies, max(most_scores // classes, 2000))

    def score(job: tuple[Learner, tuple[Offsets, Offsets]]) -> Reals:
        learner, (seen, unseen) = job
        matrix = learner.matrix[lesson.rows[unseen]]
        return np.stack([it.linear.scores(matrix) for it in learner.learn(lesson.take(seen))])

    # With nothing to hold out, the documents that were learned from still give the scores' scale.
    jobs = splits or [(np.arange(len(lesson.rows)),) * 2]
    parts = each(score, product(learners, jobs))
    by_learner = [np.hstack(parts[at : at + len(jobs)]) for at in range(0, len(parts), len(jobs))]
    scores = np.concatenate(by_learner)
    if not lesson.multilabel:
        scores -= scores.mean(axis=2, keepdims=True)
    scales = scores.std(axis=(1, 2))
    scales[scales < 1e-6] = np.inf
    held_out = np.concatenate([unseen for _, unseen in jobs])[: None if splits else 0]
    scores = scores[:, : len(held_out)] / scales[:, None, None]

    candidates = each(lambda learner: list(learner.learn(lesson)), learners)
    trust = np.array([it.trust for own in candidates for it in own]) * np.isfinite(scales)
    shares, bias = _regress(scores, lesson.targets[held_out], trust, _log_priors(lesson), lesson)
    held = probabilities(np.tensordot(shares, scores, 1) + bias, lesson.multilabel)

    weights, named, factors = [], [], zip(shares.tolist(), (shares / scales).tolist(), strict=True)
    for own in candidates:
        used = [(it, *both) for it, both in zip(own, factors, strict=False) if both[1]]
        summed = Linear(np.zeros(own[0].linear.weights.shape, np.float32), bias)
        for it, _, factor in used:
            summed.weights[:] += factor * it.linear.weights
            summed.bias[:] += factor * it.linear.bias
        weights.append(summed.weights)
        named.append({it.name: share for it, share, _ in used})
    return Blend(weights, named, bias, held_out, held)


def probabilities(scores: Reals, multilabel: bool) -> Reals:
    """Classes exclude each other, or each is a question of its own."""
    return expit(scores) if multilabel else softmax(scores, axis=1)


def held_out_accuracy(blend: Blend, lesson: Lesson, at_least_one: bool = True) -> float | None:
    """The share of held-out documents that got exactly their own classes."""
    predicted = chosen(blend.probabilities, lesson.multilabel, at_least_one)
    right = (predicted == lesson.targets[blend.held_out]).all(axis=1)
    return float(right.mean()) if len(right) else None


def folds_of(targets: Bools, copies: Hashes, count: int) -> Offsets:
    """Each document's fold. Classes are spread evenly, and copies of a text stay together."""
    _, firsts, texts = np.unique(copies, return_index=True, return_inverse=True)
    rarest_first = np.argsort(targets.sum(axis=0), kind="stable")
    folds = np.empty(len(firsts), np.int64)
    # The texts are in order of their hashes, which is as good as shuffled.
    order = np.argsort(targets[firsts][:, rarest_first].argmax(axis=1), kind="stable")
    folds[order] = np.arange(len(firsts)) % count
    return folds[texts]


def _splits(lesson: Lesson, copies: Hashes, wanted: int) -> list[tuple[Offsets, Offsets]]:
    """The places to learn from and to score. A class's only example is always learned from."""
    folds = folds_of(lesson.targets, copies, _FOLDS)
    if not lesson.multilabel:
        spread = sum(lesson.targets[folds == fold].any(axis=0) for fold in range(_FOLDS))
        folds[lesson.targets[:, spread == 1].any(axis=1)] = -1
    splits = []
    for fold in range(_FOLDS):
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        unseen = unseen[np.argsort(copies[unseen], kind="stable")][: max(wanted, 0)]
        if len(seen) and len(unseen):
            splits.append((seen, unseen))
            wanted -= len(unseen)
    return splits


def _log_priors(lesson: Lesson) -> Reals:
    sizes = lesson.targets.sum(axis=0) + 0.5
    return np.log(sizes / (len(lesson.rows) + 1 - sizes if lesson.multilabel else sizes.mean()))


def _regress(
    scores: Floats, targets: Bools, trust: Reals, priors: Reals, lesson: Lesson
) -> tuple[Reals, Reals]:
    """The weights, none negative, and the biases that make the targets likeliest."""
    count, documents, classes = scores.shape
    if not documents:
        return trust / max(trust.sum(), 1), priors
    # Classes go first, because NumPy reduces over a short last axis slowly.
    flat, truth = scores.transpose(0, 2, 1).reshape(count, -1), targets.T.astype(np.float32)
    start = np.concatenate([trust, priors])
    firmness = np.repeat([_WEIGHT_PRIOR, _BIAS_PRIOR], [count, classes])
    # In units of about equal curvature, the search takes few steps.
    units = (firmness + np.concatenate([np.full(count, documents), truth.sum(axis=1)])) ** -0.5

    def loss(scaled: Reals) -> tuple[float, Reals]:
        point = (scaled * units).astype(np.float32)
        logits = (point[:count] @ flat).reshape(classes, -1) + point[count:, None]
        top = np.maximum(logits, 0) if lesson.multilabel else logits.max(axis=0)
        odds = np.exp(logits - top)
        totals = odds + np.exp(-top) if lesson.multilabel else odds.sum(axis=0)
        value = (top + np.log(totals)).sum(dtype=float) - (logits * truth).sum(dtype=float)
        errors, moved = odds / totals - truth, scaled * units - start
        slope = np.concatenate([flat @ errors.ravel(), errors.sum(axis=1)]) + firmness * moved
        return value + firmness @ moved**2 / 2, slope * units

    bounds = [(0, None)] * count + [(None, None)] * classes
    options = {"maxfun": 60, "ftol": 1e-5}
    with cores():
        best = minimize(loss, start / units, jac=True, bounds=bounds, options=options).x * units
    return best[:count], best[count:]
