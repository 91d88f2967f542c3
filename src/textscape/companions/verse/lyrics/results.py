"""What the lyric writer is given."""

from dataclasses import dataclass

from textscape.companions.verse.sounds.metre import scan


@dataclass(frozen=True)
class Sense:
    id: str
    part: str
    definition: str


@dataclass(frozen=True)
class Ending:
    """A line's last word, the id of the sense in use, and all its senses, the likeliest first."""

    word: str
    sense: str | None
    senses: list[Sense]


@dataclass(frozen=True)
class Pair:
    words: tuple[str, str]
    # The two lines, ending in those words.
    lines: tuple[str, str]
    relations: tuple[str, str]
    rhyme: float
    score: float
    # Whether either pronunciation is a guess.
    guessed: bool


@dataclass(frozen=True)
class Rhymed:
    endings: tuple[Ending, Ending]
    pairs: list[Pair]


@dataclass(frozen=True)
class Found:
    word: str
    stresses: str
    score: float
    guessed: bool

    @staticmethod
    def of(word: str, score: float) -> "Found":
        parts = scan(word).words
        stresses = "".join(part.stresses for part in parts)
        return Found(word, stresses, score, any(part.guessed for part in parts))


@dataclass(frozen=True)
class Version:
    line: str
    # Each old word, and the new one.
    swaps: list[tuple[str, str]]
    # The pairs of words that start alike.
    alliteration: int
