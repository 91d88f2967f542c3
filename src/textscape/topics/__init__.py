"""Topics: a non-negative factorisation of the term matrix."""
