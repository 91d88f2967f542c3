"""The forms of poem, and what each rhyme of one needs."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from textscape.errors import TextscapeError

MOST_COUPLETS = 50


class Form(NamedTuple):
    # A number for each line, shared by those that rhyme, in stanzas.
    stanzas: tuple[tuple[int, ...], ...]
    # By rhyme. None asks only that its lines scan alike.
    metres: tuple[str | None, ...]

    def places(self, rhyme: int) -> list[int]:
        """Which of the poem's lines have a rhyme."""
        scheme = [each for stanza in self.stanzas for each in stanza]
        return [place for place, each in enumerate(scheme) if each == rhyme]


class Need(NamedTuple):
    """A set of rhyming lines. For each, its subject and how far through the time it belongs."""

    metre: str | None
    subjects: tuple[int, ...]
    times: tuple[float, ...] | None


@dataclass(frozen=True)
class Line:
    text: str
    author: str | None
    date: datetime | None
    # Of the document that it is from.
    id: str
    # The last word, and the number of its rhyme in the poem.
    last: str
    rhyme: int


@dataclass(frozen=True)
class Poem:
    form: str
    about: list[str]
    stanzas: list[list[Line]]
    # How many posts were read, how many posts or lines each rule dropped, and how many were left.
    counts: dict[str, int]
    notes: list[str]


def form_named(name: str, couplets: int) -> Form:
    if not 1 <= couplets <= MOST_COUPLETS:
        raise TextscapeError(f"--couplets must be from 1 to {MOST_COUPLETS}, not {couplets}.")
    forms = {
        "couplets": Form(tuple((at, at) for at in range(couplets)), (None,) * couplets),
        "limerick": Form(((0, 0, 1, 1, 0),), ("anapaestic trimeter", "anapaestic dimeter")),
        "sonnet": Form(
            ((0, 1, 0, 1), (2, 3, 2, 3), (4, 5, 4, 5), (6, 6)), ("iambic pentameter",) * 7
        ),
    }
    if name not in forms:
        raise TextscapeError(f'There is no form "{name}". Choose from {", ".join(forms)}.')
    return forms[name]


def needs_of(form: Form, subjects: int, chronological: bool) -> list[Need]:
    """By rhyme. Subjects alternate from line to line."""
    length = sum(map(len, form.stanzas))
    return [
        Need(
            metre,
            tuple(place % max(subjects, 1) for place in form.places(rhyme)),
            tuple((at + 0.5) / length for at in form.places(rhyme)) if chronological else None,
        )
        for rhyme, metre in enumerate(form.metres)
    ]
