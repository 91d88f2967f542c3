"""The lyric writer's helper."""
