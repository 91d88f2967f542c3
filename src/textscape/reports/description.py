"""What sets some documents apart from the rest, judged from a fair sample of each side."""

from dataclasses import dataclass

import numpy as np

from textscape.building.sample import Sample, draw_sample, length_limit
from textscape.clusters.names import Namer
from textscape.clusters.phrases import find_phrases
from textscape.clusters.tree import Node
from textscape.numerics.arrays import Bools, Offsets
from textscape.reports.contents import Contents
from textscape.results import NO_TEXT
from textscape.text.counts import count_terms
from textscape.text.vocabulary import is_content, places_in

_SAMPLE = 1000
_MOST_TOKENS = 600_000
_TYPICAL = 5


@dataclass(frozen=True)
class Phrase:
    text: str
    # The share of the sampled documents that hold it, of those selected and of the others.
    inside: float
    outside: float


@dataclass(frozen=True)
class Description:
    documents: int
    # How many of them the shares and the typical documents come from.
    sampled: int
    phrases: list[Phrase]
    # Rows, most typical first.
    typical: list[int]


def describe(contents: Contents, selected: Bools) -> Description:
    rng, has_text = np.random.default_rng(0), contents.placement.leaves != NO_TEXT
    drawn = np.zeros(contents.size, np.bool_)
    for side in (selected, ~selected):
        rows = np.flatnonzero(side & has_text)
        drawn[rng.choice(rows, min(len(rows), _SAMPLE), replace=False)] = True
    rows = np.flatnonzero(drawn)
    inside = selected[rows]
    if not inside.any():
        return Description(int(selected.sum()), 0, [], [])

    spans = zip(contents.indexes, contents.starts, strict=False)
    indexes = [it._replace(has_text=drawn[start : start + it.size]) for it, start in spans]
    sample = draw_sample(indexes, rng)
    tokens, vocabulary = sample.tokens, sample.vocabulary
    longest = length_limit(np.diff(tokens.offsets), _MOST_TOKENS)
    sample = sample._replace(tokens=tokens.take(np.arange(len(rows)), longest))
    content = is_content(vocabulary, contents.manifest.language, contents.manifest.ignored)
    return Description(
        int(selected.sum()),
        int(inside.sum()),
        _phrases(sample, content, inside),
        rows[_typical(contents, sample, content, inside)].tolist(),
    )


def _phrases(sample: Sample, content: Bools, inside: Bools) -> list[Phrase]:
    """The two sides are named as if they were the only two leaves of a tree."""
    found = find_phrases(sample.tokens, sample.vocabulary, content, (~inside).astype(np.int32))
    held, shares = found.documents, np.zeros((2, found.documents.width))
    shares[held.rows(), held.columns] = held.values / found.leaf_sizes[held.rows()]
    places = {text: place for place, text in enumerate(found.spellings.series())}
    words = Namer(found).name([Node(0, 0, 1)])[0].words
    phrases = [Phrase(text, *shares[:, places[text]].tolist()) for text in words]
    return [phrase for phrase in phrases if phrase.inside > phrase.outside]


def _typical(contents: Contents, sample: Sample, content: Bools, inside: Bools) -> Offsets:
    """The places of the selected documents that lean most to their side. Copies count once."""
    model = contents.model
    columns = places_in(model.terms.series(), sample.vocabulary["term"])
    columns[~content] = -1
    counts = count_terms(sample.tokens, columns, model.terms.size, markup=False)
    vectors = model.embedding.embed(counts)
    others = vectors[~inside].sum(axis=0) / max(np.count_nonzero(~inside), 1)
    scores = vectors[inside] @ (vectors[inside].mean(axis=0) - others)
    _, best = np.unique(-scores, return_index=True)
    return np.flatnonzero(inside)[best[:_TYPICAL]]
