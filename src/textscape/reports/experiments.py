"""Runs the Naive Bayes studies, and writes their files, plots and report."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from textscape.classify.features import with_phrases
from textscape.classify.labels import labelled, require_two_classes
from textscape.classify.recipe import Recipe, language_of
from textscape.classify.studies import Outcome, Study, study_of
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bools
from textscape.reports.examples import Examples
from textscape.reports.line_plot import line_plot
from textscape.reports.study_files import Rows, dropped_from, model_file, report_page, result_file
from textscape.store.disk import replacing
from textscape.text.language import stem, stop_words_of

_SHORTEST, _LONGEST = 3, 8
_HEADINGS = {
    "models": "Stop words and word length",
    "classes": "The baseline, by class",
    "rare": "Removing rare words",
    "common": "Removing common words",
    "merging": "Merging similar words",
    "smoothing": "Smoothing with similar words",
}


def run_experiments(
    train: Examples,
    test: Examples | None,
    folder: Path,
    recipe: Recipe,
    classes: Sequence[str] = (),
    name: str | None = None,
) -> dict[str, Rows]:
    """Each study's table. The recipe's stop words apply only to the stop-word study."""
    if test is None:
        raise TextscapeError("The experiments need a test set. Give --test FILE or --test-where.")
    if recipe.method == "auto" or recipe.merge or recipe.vector_smoothing:
        raise TextscapeError(
            "The experiments vary plain Naive Bayes themselves. "
            "Leave out --method auto, --merge and --vector-smoothing."
        )
    if name and not re.fullmatch(r"[\w.-]+", name):
        raise TextscapeError(f'--name is part of a file\'s name, so it cannot be "{name}".')
    known = labelled(train.labels, list(dict.fromkeys(classes)) or None)
    require_two_classes(known)
    if known.lesson.multilabel or any(isinstance(label, list) for label in test.labels):
        raise TextscapeError("The experiments need one label a document, and these are lists.")
    test = test.only(np.array([label is not None for label in test.labels], np.bool_))
    language = recipe.language or language_of(train.texts)
    stop_words = recipe.stop_words
    recipe = replace(recipe, language=language, stop_words=frozenset())
    studies = {
        stemmed: study_of(
            train.texts, known, test.texts, test.labels, replace(recipe, stem=stemmed)
        )
        for stemmed in (False, True)
    }

    study, language = studies[recipe.stem], recipe.reader(train.texts).language
    terms, stopped = study.features.terms, sorted(stop_words or stop_words_of(language))
    stopped = stem(stopped, language) if recipe.stem else stopped
    outcomes = {
        "baseline": study.trial(),
        "stopword": study.trial(~terms.is_in(stopped).to_numpy()),
        "wordlength": study.trial(terms.str.len_chars().is_between(_SHORTEST, _LONGEST).to_numpy()),
    }
    baseline = outcomes["baseline"]
    tables = {
        "models": [{"model": kind} | _scores(outcome) for kind, outcome in outcomes.items()],
        "classes": [asdict(scores) for scores in baseline.evaluation.classes],
        "rare": _removing(study, baseline, study.without_rare()),
        "common": _removing(study, baseline, study.without_common()),
        "merging": [row for each in studies.values() for row in _merging(each)],
        "smoothing": [row for each in studies.values() for row in _smoothing(each)],
    }

    plots = _plots(tables)
    learned = with_phrases(train.texts.gather(known.lesson.rows), recipe.phrases)
    summary = (
        f"{recipe.method.capitalize()} Naive Bayes on {recipe.weighting or 'counts'} with "
        f"smoothing {recipe.added:g}, trained on {len(learned):,} documents and tested on "
        f"{len(test.labels):,}."
    )
    sections = [(_HEADINGS[key], rows, plots.get(key, "")) for key, rows in tables.items()]
    files = {
        "vocabulary.txt": "".join(f"{term}\n" for term in terms),
        "remove_word.txt": "".join(f"{piece}\n" for piece in dropped_from(learned)),
        "results.json": json.dumps(tables, indent=1),
        "report.html": report_page(summary, sections),
    } | {f"{key}.svg": plot for key, plot in plots.items()}
    for kind, outcome in outcomes.items():
        model = f"model-{name}" if name else "model"
        files[f"{model if kind == 'baseline' else kind + '-model'}.txt"] = model_file(
            outcome, recipe.added
        )
        files[f"{kind}-result.txt"] = result_file(outcome, test.texts, test.labels)
    _write(folder, files)
    return tables


def _scores(outcome: Outcome, features: int | None = None) -> dict[str, Any]:
    scores = outcome.evaluation
    return {
        "features": len(outcome.terms) if features is None else features,
        "accuracy": scores.accuracy,
        "macro_f1": scores.macro_f1,
        "weighted_f1": scores.weighted_f1,
    }


def _removing(study: Study, baseline: Outcome, trials: Iterable[tuple[str, Bools]]) -> Rows:
    outcomes = [("nothing", baseline), *((what, study.trial(kept)) for what, kept in trials)]
    return [{"removed": what} | _scores(outcome) for what, outcome in outcomes]


def _merging(study: Study) -> Rows:
    return [
        {"band": f"{low:g}–{high:g}", "cumulative": cumulative, "stemmed": study.recipe.stem}
        | {"groups": groups}
        | _scores(study.trial(shared=shared), shared.shape[1])
        for (low, high), cumulative, groups, shared in study.merged()
    ]


def _smoothing(study: Study) -> Rows:
    return [
        {"factor": float(factor), "stemmed": study.recipe.stem}
        | _scores(study.trial(shared=shared))
        for factor, shared in study.smoothed()
    ]


def _plots(tables: dict[str, Rows]) -> dict[str, str]:
    plots = {}
    for key in ("rare", "common"):
        lines = {
            name: [(row["features"], row[column]) for row in tables[key]]
            for name, column in (("Accuracy", "accuracy"), ("Macro F1", "macro_f1"))
        }
        plots[key] = line_plot(_HEADINGS[key], "Words left", "Score", lines)
    for key, across in (("merging", "Lowest cosine of the band"), ("smoothing", "Factor")):
        lines = {}
        for row in tables[key]:
            name = ("Stems" if row["stemmed"] else "Words") + ", cumulative" * row.get(
                "cumulative", 0
            )
            x = row["factor"] if key == "smoothing" else float(row["band"].partition("–")[0])
            lines.setdefault(name, []).append((x, row["weighted_f1"]))
        plots[key] = line_plot(_HEADINGS[key], across, "Weighted F1", lines)
    return plots


def _write(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TextscapeError(f"Could not make the folder {folder}: {error.strerror}.") from error
    for name, content in files.items():
        with replacing(folder / name) as staged:
            staged.write_bytes(content.encode())
