"""Finding documents: the index, the query language, ranking and snippets."""
