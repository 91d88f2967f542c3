"""What the user can choose about a build."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from textscape.errors import TextscapeError
from textscape.sources import ReadOptions
from textscape.sources.texts import read_plain
from textscape.store.manifest import Manifest
from textscape.text.vocabulary import words_of


@dataclass(frozen=True)
class Settings:
    """Everything that decides a build's result, other than the documents."""

    reading: ReadOptions
    # None to recognise it.
    language: str | None
    # Folded words that are left out of vectors and names, but can still be searched for.
    ignored: frozenset[str]
    seed: int
    # A model's name on the hub, or its folder.
    encoder: str | None = None
    # The user's columns of vectors, and of the ids or URLs that each document links to.
    vectors: str | None = None
    links: str | None = None

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise TextscapeError(f"--seed must be 0 or more, not {self.seed}.")


def settings_of(manifest: Manifest) -> Settings:
    """Those that a collection was made with."""
    recipe = manifest.recipe
    reading = ReadOptions(**recipe["reading"] | {"text": tuple(recipe["reading"]["text"])})
    return Settings(
        reading, recipe["language"], frozenset(manifest.ignored), recipe["seed"],
        manifest.encoder, manifest.vectors, recipe["links"],
    )  # fmt: skip


def ignored_words(file: str | PathLike[str] | None, words: Iterable[str]) -> frozenset[str]:
    """The words of a stop-word file and of a list. A line that starts with # is a comment."""
    lines = list(words)
    if file is not None:
        if not Path(file).is_file():
            raise TextscapeError(
                f"There is no stop-word file {file}. To leave out one word, use --ignore WORD."
            )
        text = read_plain(Path(file), ReadOptions(), [])["text"]
        lines += [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    return frozenset(words_of("\n".join(lines)))


def listed(names: str | Iterable[str]) -> tuple[str, ...]:
    """One string is a list of one, and not of its letters."""
    return (names,) if isinstance(names, str) else tuple(names)
