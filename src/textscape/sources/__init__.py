"""Reading: from files, folders, sites, databases and data in memory to batches of documents."""

from textscape.sources.addresses import Address
from textscape.sources.inputs import Source, name_of, signature
from textscape.sources.options import ReadOptions
from textscape.sources.reading import Reading, read
from textscape.sources.tabular import read_dates, read_table

__all__ = [
    "Address",
    "ReadOptions",
    "Reading",
    "Source",
    "name_of",
    "read",
    "read_dates",
    "read_table",
    "signature",
]
