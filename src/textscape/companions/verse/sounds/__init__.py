"""The pronunciation core: how words sound, rhyme and scan."""
