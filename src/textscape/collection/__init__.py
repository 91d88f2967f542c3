"""The face of the product: `build`, `open`, and the collection that they give."""

from textscape.collection.making import build
from textscape.collection.whole import Collection, open

__all__ = ["Collection", "build", "open"]
