"""Reading: from files, folders and data in memory to batches of documents."""

from textscape.sources.options import ReadOptions
from textscape.sources.reading import Reading, Source, name_of, read, signature

__all__ = ["ReadOptions", "Reading", "Source", "name_of", "read", "signature"]
