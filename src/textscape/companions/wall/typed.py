"""Checks and tidies what people type. Each refusal is worded for the person who typed it."""

import re
import unicodedata

from email_validator import EmailNotValidError, validate_email

from textscape.errors import TextscapeError

NAME_LETTERS = 40
MESSAGE_LETTERS = 5000
# All are from Unicode 6, which old tablets can draw.
ANIMALS = {
    "cat": "🐱",
    "dog": "🐶",
    "rabbit": "🐰",
    "bear": "🐻",
    "panda": "🐼",
    "tiger": "🐯",
    "horse": "🐴",
    "cow": "🐮",
    "frog": "🐸",
    "penguin": "🐧",
    "turtle": "🐢",
    "elephant": "🐘",
    "dolphin": "🐬",
    "koala": "🐨",
    "bee": "🐝",
    "sheep": "🐑",
}

# Control characters, lone surrogates, and the overrides that reverse the text after them.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e]")


def name(text: str) -> str:
    tidy = " ".join(_UNSHOWABLE.sub(" ", text).split())
    if not folded(tidy):
        raise TextscapeError("The name is missing. Please type one.")
    if len(tidy) > NAME_LETTERS:
        raise TextscapeError(f"That name is too long. Please use up to {NAME_LETTERS} letters.")
    return tidy


def folded(text: str) -> str:
    """A name without the differences that a tablet's keyboard adds, or that cannot be seen."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def message(text: str) -> str:
    tidy = _UNSHOWABLE.sub("", "\n".join(text.splitlines())).strip()
    if len(tidy) > MESSAGE_LETTERS:
        raise TextscapeError(
            f"That is over {MESSAGE_LETTERS:,} letters long. Please send it as two messages."
        )
    return tidy


def email(text: str) -> str | None:
    """An address that any mail server takes, or None if the box was left empty."""
    if not text.strip():
        return None
    try:
        checked = validate_email(text.strip(), check_deliverability=False, allow_smtputf8=False)
    except EmailNotValidError:
        raise TextscapeError(
            "That does not look like an email address. One looks like this: name@example.org"
        ) from None
    return checked.ascii_email


def animal(text: str) -> str:
    if text not in ANIMALS:
        raise TextscapeError("Please tap one of the animals.")
    return text
