"""The one exception for what a user can put right."""


class TextscapeError(ValueError):
    """Says what was found, what was expected and what to do. The CLI shows no traceback."""


def missing_extra(need: str, extra: str) -> TextscapeError:
    """The error for an optional dependency that is not installed."""
    return TextscapeError(
        f'{need} needs more packages. Install them with: pip install "textscape[{extra}]"'
    )
