"""Reading: from files, folders and data in memory to batches of documents."""

from textscape.sources.inputs import Source, name_of, signature
from textscape.sources.options import ReadOptions
from textscape.sources.reading import Reading, read

__all__ = ["ReadOptions", "Reading", "Source", "name_of", "read", "signature"]
