"""NEAT (Stanley and Miikkulainen, 2002), one child at a time as in rtNEAT (2005)."""
