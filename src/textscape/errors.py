"""The one exception for what a user can put right."""


class TextscapeError(ValueError):
    """Says what was found, what was expected and what to do. The CLI prints it with no traceback."""
