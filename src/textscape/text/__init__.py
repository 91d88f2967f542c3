"""From strings to token ids, terms and counts."""
