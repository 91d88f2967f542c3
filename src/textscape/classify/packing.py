"""A model as JSON values and named arrays, and back."""

from typing import Any

import numpy as np

from textscape.classify.bayes import Tally
from textscape.classify.features import Features, Reader
from textscape.classify.model import Model, Part
from textscape.store.arrays import Arrays, flattened, restored
from textscape.text.strings import Strings, strings_of


def packed(model: Model) -> tuple[dict[str, Any], Arrays]:
    record = {
        "classes": model.classes,
        "multilabel": model.multilabel,
        "at_least_one": model.at_least_one,
        "language": model.reader.language,
        "stemmed": model.reader.stemmed,
        "phrases": model.reader.phrases,
        "stop_words": sorted(model.reader.stop_words),
        "units": [part.features.unit for part in model.parts],
        "facts": model.facts,
    }
    arrays = {"bias": model.bias} | (flattened(model.tally, "tally.") if model.tally else {})
    for features, weights in model.parts:
        own: dict[str, Any] = {
            "pairs": features.pairs,
            "rarity": features.rarity,
            "weights": weights,
        }
        own |= flattened(strings_of(features.terms))
        arrays |= {f"{features.unit}.{name}": array for name, array in own.items()}
    return record, arrays


def unpacked(record: dict[str, Any], arrays: Arrays) -> Model:
    parts = []
    for unit in record["units"]:
        terms = restored(Strings, arrays, f"{unit}.").series()
        features = Features(unit, terms, arrays[f"{unit}.pairs"], arrays[f"{unit}.rarity"])
        parts.append(Part(features, arrays[f"{unit}.weights"]))
    phrases, stop_words = tuple(record["phrases"]), frozenset(record["stop_words"])
    return Model(
        record["classes"],
        record["multilabel"],
        record["at_least_one"],
        Reader(record["language"], record["stemmed"], phrases, stop_words),
        parts,
        np.asarray(arrays["bias"]),
        record["facts"],
        restored(Tally, arrays, "tally.") if "tally.sums" in arrays else None,
    )
