"""The words near a sense in WordNet, each in the form that a line needs."""

import heapq
import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from textscape.companions.verse.lyrics.reading import TAGS, Reading, inflected

if TYPE_CHECKING:
    from textscape.companions.verse.lyrics.wordnet import WordNet

RELATIONS = ("synonym", "broader", "narrower", "opposite")
DEEPEST = 4
# The walk is nearest first, so this cuts off only the far edge of a very broad word.
_MOST_SENSES = 400
FADING = 0.6  # of closeness, at each step
# "The air was cold" and "the air was chilled": an adjective and a participle fill the same place.
_STAND_INS = {("JJ", "v"): "VBN", ("VBN", "a"): "JJ"}


class Related(NamedTuple):
    word: str
    relation: str
    # From 0 to 1.
    closeness: float


def relatives(
    wordnet: "WordNet",
    starts: Sequence[Reading],
    depth: int,
    relations: Collection[str] = RELATIONS,
    *,
    fitting: bool = True,
) -> Iterator[Related]:
    """The words within `depth` steps of the readings. With `fitting`, only those that can take the
    first one's place, inflected as it is."""
    part, tag = starts[0].part, starts[0].tag
    for sense, steps, relation in _walk([start.sense for start in starts], depth, relations):
        own = sense.pos().replace("s", "a")
        form = tag if own == part else _STAND_INS.get((tag, own))
        form = form if fitting else TAGS[own][0]
        if not form or relation not in relations:
            continue
        for lemma in sense.lemma_names():
            if lemma.isalpha() and lemma.islower() and (word := inflected(lemma, own, form)):
                # A word that is seldom used in this sense would be misunderstood.
                closeness = FADING**steps * math.sqrt(wordnet.share(lemma, sense))
                yield Related(word, relation, closeness)


def twins(chosen: Reading, others: Sequence[Reading]) -> list[Reading]:
    """The reading and, where a participle is also an adjective, its likeliest one as the other."""
    wanted = {"JJ": ("VBN", "VBD"), "VBN": ("JJ",)}.get(chosen.tag, ())
    return [
        chosen,
        *[each for each in others if each.tag in wanted and each.lemma != chosen.lemma][:1],
    ]


def _walk(
    starts: list[Any], depth: int, relations: Collection[str]
) -> Iterator[tuple[Any, float, str]]:
    order = count()
    queue = [(0.0, next(order), sense, "synonym") for sense in starts]
    seen: set[Any] = set()
    while queue and len(seen) < _MOST_SENSES:
        steps, _, sense, relation = heapq.heappop(queue)
        if sense in seen:
            continue
        seen.add(sense)
        yield sense, steps, relation
        for link, length, other in _links(sense) if steps < depth else ():
            # Only likeness continues a path of another kind: a broader word's narrower words are
            # merely other things, and an opposite's opposite is no opposite.
            straight = link == "synonym" or relation == "synonym" or link == relation != "opposite"
            if straight and steps + length <= depth and (link == "synonym" or link in relations):
                kind = relation if link == "synonym" else link
                heapq.heappush(queue, (steps + length, next(order), other, kind))


@lru_cache(maxsize=50_000)
def _links(sense: Any) -> list[tuple[str, float, Any]]:
    """The same idea in another part of speech ("chilly", "chill") is half a step away."""
    lemmas = sense.lemmas()
    derived = [
        other
        for each in lemmas
        for other in each.derivationally_related_forms() + each.pertainyms()
    ]
    kinds = (
        ("synonym", 0.5, [other.synset() for other in derived]),
        ("synonym", 1.0, sense.similar_tos() + sense.also_sees() + sense.verb_groups()),
        ("broader", 1.0, sense.hypernyms()),
        ("narrower", 1.0, sense.hyponyms()),
        ("opposite", 1.0, [other.synset() for each in lemmas for other in each.antonyms()]),
    )
    return [(link, length, other) for link, length, others in kinds for other in sorted(others)]
