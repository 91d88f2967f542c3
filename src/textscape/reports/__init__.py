"""Answering questions about a stored collection, by joining its files to the algorithms."""
