"""Vectors for words and documents, learned from the collection itself."""
