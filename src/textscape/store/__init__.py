"""Keeping a collection on disk: immutable files, one manifest, one commit point."""
