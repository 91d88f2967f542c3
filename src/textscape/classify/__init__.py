"""Sorting texts into classes, with Naive Bayes and word vectors."""
