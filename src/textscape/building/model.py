"""The model: fitted once on the sample, and then enough to place any segment by itself."""

from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from textscape.building.sample import Sample, length_limit
from textscape.building.settings import Settings
from textscape.clusters.growing import grow_tree
from textscape.clusters.phrases import Phrases, find_phrases
from textscape.clusters.tree import Tree, by_leaf
from textscape.layout.forces import lay_out
from textscape.layout.landmarks import Landmarks
from textscape.layout.regions import no_text_spot
from textscape.numerics.arrays import Bools, Floats, Hashes, Ids, unit_rows
from textscape.numerics.kmeans import sums_by
from textscape.numerics.neighbours import index_of, neighbours_within
from textscape.numerics.parallel import together
from textscape.numerics.sparse import Sparse
from textscape.progress import Progress
from textscape.results import NO_TEXT
from textscape.search.index import Index
from textscape.text.counts import count_terms
from textscape.text.foreign import foreign_grammar
from textscape.text.scan import MARKUP
from textscape.text.strings import Strings, strings_of
from textscape.text.vocabulary import is_content, numbered, places_in
from textscape.vectors.embedding import Embedding, fingerprints, learn_embedding
from textscape.vectors.smoothing import smoothed
from textscape.vectors.stored import Vectors, packed

NEIGHBOURS = 15
_MOST_TERMS = 100_000
# In a vocabulary this small, a word that one document holds may be all that tells it apart.
_FEW_TERMS = 2000
# The mean of a few vectors is their subject, and not the encoder's bias, so it is shrunk.
_FEW_VECTORS = 20
_NAMING_TOKENS = 1_500_000
# A long document mentions everything. It is about a phrase that it uses once in so many tokens.
_ONCE_IN = 500
# A word that most documents hold, and most of every region's, is boilerplate.
_BOILERPLATE_SHARE = 0.5


class Model(NamedTuple):
    # Sorted. These are the columns of the term matrix.
    terms: Strings
    embedding: Embedding
    landmarks: Landmarks
    tree: Tree
    # The unit mean of each leaf's vectors.
    centres: Floats
    phrases: Phrases
    # What is taken off vectors from an encoder or a column: the direction that they all share.
    origin: Floats


class Placement(NamedTuple):
    """A segment's documents under a model."""

    # NO_TEXT for a document without any.
    leaves: Ids
    xy: Floats
    # The cosine with the leaf's centre.
    typicality: Floats
    # Whether most of its words are unknown to the model.
    strange: Bools


def fit(
    sample: Sample,
    language: str,
    settings: Settings,
    rng: np.random.Generator,
    progress: Progress,
    given: Floats | None = None,
) -> Model:
    """`given` holds the sample's vectors from an encoder or a column, if there are any."""
    progress.stage("Learning vectors")
    content = is_content(sample.vocabulary, language, settings.ignored)
    form_terms, terms = numbered(sample.vocabulary["term"])
    counts = count_terms(sample.tokens, np.where(content, form_terms, -1), len(terms), markup=False)
    shared = _shared_terms(counts)
    counts = counts.with_columns(shared)
    # Copies count once: a thousand of them would otherwise be a subject, and lie apart on the map.
    distinct, rows = np.unique(_fingerprints(counts, given), return_index=True)
    counts = counts.take(rows)
    embedding, vectors = learn_embedding(counts, rng)
    origin = np.zeros(vectors.shape[1], np.float32)
    grouped = vectors
    if given is not None:
        origin = given[rows].sum(axis=0) / np.float32(len(rows) + _FEW_VECTORS)
        learned, vectors = vectors, centred(given[rows], origin)
        # An encoder knows the language, and the learned vectors this collection's own words.
        grouped = vectors if settings.vectors else unit_rows(np.hstack([vectors, learned]))

    progress.stage("Finding clusters")
    index = index_of(grouped, rng)
    neighbours = neighbours_within(index, grouped, min(NEIGHBOURS, 2 + len(vectors) // 12))
    blended = smoothed(grouped, neighbours)
    tree, leaves = grow_tree(blended, neighbours, rng, counts if given is None else None)
    levels = [by_leaf(tree.cut(count))[leaves] for count in tree.levels]

    def names() -> Phrases:
        boilerplate = np.zeros_like(shared)
        boilerplate[shared] = _boilerplate(counts, levels[0])
        longest = length_limit(np.diff(sample.tokens.offsets)[rows], _NAMING_TOKENS)
        tokens, usable = sample.tokens.take(rows, longest), content & ~boilerplate[form_terms]
        tokens.joints[foreign_grammar(tokens, sample.vocabulary["word"], language)] = MARKUP
        return find_phrases(tokens, sample.vocabulary, usable, leaves, _ONCE_IN)

    progress.stage("Drawing and naming the map")
    index = index if grouped is vectors else index_of(vectors, rng)
    phrases, xy = together(names, lambda: lay_out(blended, neighbours, levels, rng))
    landmarks = Landmarks(distinct, index, leaves, xy)
    centres = unit_rows(sums_by(leaves, vectors, tree.leaves))
    kept = strings_of(terms.filter(shared))
    return Model(kept, embedding, landmarks, tree, centres, phrases, origin)


def place(
    model: Model, index: Index, language: str, settings: Settings, given: Floats | None = None
) -> tuple[Placement, Vectors]:
    counts = term_counts(model, index, language, settings.ignored)
    vectors = model.embedding.embed(counts) if given is None else centred(given, model.origin)
    leaves, xy = model.landmarks.place(_fingerprints(counts, given), vectors)
    typicality = np.einsum("ij,ij->i", vectors, model.centres[leaves])
    typicality[~index.has_text] = -1
    leaves[~index.has_text], xy[~index.has_text] = NO_TEXT, no_text_spot(model.landmarks.xy)
    # A document of which the model knows nothing is near no other.
    vectors[np.diff(counts.offsets) == 0 if given is None else ~given.any(axis=1)] = 0
    known = np.bincount(counts.rows(), counts.values, index.size)
    return Placement(leaves, xy, typicality, 2 * known < index.lengths), packed(vectors)


def centred(given: Floats, origin: Floats) -> Floats:
    """Unit vectors from an encoder or a column, in the model's space."""
    return unit_rows(given - origin)


def term_counts(model: Model, index: Index, language: str, ignored: frozenset[str]) -> Sparse:
    """A segment's term matrix, with the model's terms as its columns."""
    columns = places_in(model.terms.series(), index.terms.series())[index.form_terms]
    columns[~is_content(index.vocabulary(), language, ignored)] = -1
    return count_terms(index.tokens, columns, model.terms.size, markup=False)


def _fingerprints(counts: Sparse, given: Floats | None) -> Hashes:
    if given is None:
        return fingerprints(counts)
    digests = b"".join(blake2b(row.tobytes(), digest_size=8).digest() for row in given)
    return np.frombuffer(digests, np.uint64).copy()


def _shared_terms(counts: Sparse) -> Bools:
    """The terms worth a vector: those that tie documents together."""
    documents = counts.column_sizes()
    if np.count_nonzero(documents) <= _FEW_TERMS:
        return documents > 0
    shared = np.zeros(counts.width, np.bool_)
    shared[np.argsort(-documents, kind="stable")[:_MOST_TERMS]] = True
    return shared & (documents > 1)


def _boilerplate(counts: Sparse, regions: Ids) -> Bools:
    sizes = np.bincount(regions)
    held = counts._replace(values=np.ones_like(counts.values)).sums_by(regions, len(sizes))
    widespread = (held > _BOILERPLATE_SHARE * sizes[:, None]).mean(axis=0) > 0.75
    # Among a handful of documents, a word that all hold is more likely their subject.
    return widespread & (held.sum(axis=0) >= 10)
