"""The text files and the page that the experiments write."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

from textscape.classify.studies import Outcome
from textscape.text.tokens import locate

Rows = list[dict[str, Any]]

_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:48rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;margin:1rem 0;font-variant-numeric:tabular-nums}"
    "td,th{padding:.2rem .7rem;border-bottom:1px solid #ddd;text-align:right}td{white-space:nowrap}"
    "td:first-child,th:first-child{text-align:left}svg{width:100%}"
)


def model_file(outcome: Outcome, smoothing: float) -> str:
    """By word: counter, word, then its frequency and smoothed P(word|class) for each class."""
    likelihoods = np.exp(outcome.tally.likelihoods(smoothing))
    lines = []
    for word, sums, shares in zip(outcome.terms, outcome.tally.sums, likelihoods, strict=True):
        pairs = zip(sums.tolist(), shares.tolist(), strict=True)
        counted = [(f"{n:.0f}" if n.is_integer() else f"{n:.6g}", f"{p:.6g}") for n, p in pairs]
        lines.append([word, *(field for pair in counted for field in pair)])
    return _numbered(lines)


def result_file(outcome: Outcome, texts: Iterable[str], labels: Sequence[str]) -> str:
    """By document: counter, text, prediction, log10 scores, label, and `right` or `wrong`."""
    scores = (outcome.scores / math.log(10)).tolist()
    return _numbered(
        [text, guess, *(f"{it:.6g}" for it in own), label, "right" if guess == label else "wrong"]
        for text, guess, own, label in zip(texts, outcome.predicted, scores, labels, strict=True)
    )


def dropped_from(texts: Iterable[str]) -> list[str]:
    """Everything other than white space that the tokeniser leaves out of these texts."""
    dropped: set[str] = set()
    for piece in {piece for text in texts for piece in text.split() if not piece.isalnum()}:
        end = 0
        for _, start, stop in [*locate(piece), ("", len(piece), 0)]:
            dropped.add(piece[end:start])
            end = stop
    return sorted(dropped - {""})


def report_page(summary: str, sections: Iterable[tuple[str, Rows, str]]) -> str:
    """One page that needs no other file. A section is a heading, a table and a plot, or ""."""
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Naive Bayes experiments'
        f'</title><meta name="viewport" content="width=device-width"><style>{_STYLE}</style>',
        f"<h1>Naive Bayes experiments</h1><p>{escape(summary)}</p>",
    ]
    for heading, rows, plot in sections:
        head = "".join(f"<th>{escape(_heading(name))}" for name in rows[0])
        parts += [f"<h2>{escape(heading)}</h2>", plot, f"<table><tr>{head}"]
        parts += [*map(_table_row, rows), "</table>"]
    return "\n".join(parts) + "</html>\n"


def _heading(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ").replace("f1", "F1")


def _table_row(row: Mapping[str, Any]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return format(value, {float: ".4f", int: ","}.get(type(value), ""))

    return "<tr>" + "".join(f"<td>{escape(shown(value))}" for value in row.values())


def _numbered(lines: Iterable[Sequence[str]]) -> str:
    """Two spaces separate fields, so none may hold two spaces or a line end, or be empty."""
    return "".join(
        "  ".join([str(counter), *(re.sub(r"\s+", " ", it).strip() or "-" for it in fields)]) + "\n"
        for counter, fields in enumerate(lines, 1)
    )
