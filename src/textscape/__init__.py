"""Textscape turns a pile of documents into a searchable, named map."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textscape.errors import TextscapeError

if TYPE_CHECKING:
    from textscape.classify.classifier import Classifier
    from textscape.collection import Collection, build, open
    from textscape.text.vectorizer import Vectorizer
    from textscape.topics.estimator import NMF

__all__ = ["NMF", "Classifier", "Collection", "TextscapeError", "Vectorizer", "build", "open"]

# Loaded on first use, so that `import textscape` and `--help` import neither Numba nor Polars.
_HOMES = {
    "Classifier": "classify.classifier",
    "Collection": "collection",
    "build": "collection",
    "open": "collection",
    "Vectorizer": "text.vectorizer",
    "NMF": "topics.estimator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'textscape' has no attribute {name!r}")
    return getattr(import_module(f"textscape.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
