"""Where a story went, and what rose in a period. Arrays in, arrays out."""
