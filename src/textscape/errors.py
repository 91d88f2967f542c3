"""The one exception for what a user can put right, and the wording that messages share."""

import os
import shlex
import sys


class TextscapeError(ValueError):
    """Says what was found, what was expected and what to do. The CLI shows no traceback."""


def counted(number: int, noun: str) -> str:
    """As in "1 row" and "2,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def check_count(count: int | None, option: str = "-k") -> None:
    if count is not None and count < 1:
        raise TextscapeError(f"{option} must be 1 or more, not {count}.")


def missing_extra(need: str, extra: str) -> TextscapeError:
    """The error for an optional dependency that is not installed."""
    return TextscapeError(
        f"{need} needs the packages of textscape[{extra}]. Install them with:\n"
        f"  {_install_command(extra)}"
    )


def _install_command(extra: str) -> str:
    """It names this Python and the packages, so it works wherever Textscape itself came from."""
    from importlib import metadata, util
    from shutil import which

    try:
        needs = [it.partition(";") for it in metadata.requires("textscape") or ()]
    except metadata.PackageNotFoundError:  # It runs from a clone's own folder.
        needs = []
    marker = f"extra == '{extra}'"
    packages = [name.strip() for name, _, when in needs if marker in when.replace('"', "'")]
    installer = [sys.executable, "-m", "pip", "install"]
    if not util.find_spec("pip") and which("uv"):
        installer = ["uv", "pip", "install", "--python", sys.executable]
    words = [*installer, *(packages or [f".[{extra}]"])]
    if os.name == "nt":  # Its shell knows only double quotes.
        return " ".join(f'"{it}"' if set(it) & set(" <>[") else it for it in words)
    return shlex.join(words)
