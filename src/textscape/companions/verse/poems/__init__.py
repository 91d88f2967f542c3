"""Poems found in texts that were not written as poems."""
