"""The lyric writer's commands."""

import textwrap
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Group, Parameter

from textscape.cli.options import Json
from textscape.cli.terminal import print_json, printable, say
from textscape.errors import counted

if TYPE_CHECKING:
    from textscape.companions.verse import Lyricist
    from textscape.companions.verse.lyrics.results import Ending

Count = Annotated[int, Parameter(name="-k", help="How many to give.")]
Depth = Annotated[int, Parameter(help="How many steps to take through WordNet, up to 4.")]
Line = Annotated[str, Parameter(help="A line, in quotes.")]
Relation = Literal["synonym", "broader", "narrower", "opposite"]


@Parameter(name="*", group=Group.create_ordered("Where related words come from"))
@dataclass(frozen=True, kw_only=True)
class Thesaurus:
    wordnet: Annotated[Path | None, Parameter(help="The folder of WordNet's database.")] = None
    topics: Annotated[
        tuple[Path, ...],
        Parameter(help="A file of one topic's words, or a folder of those.", show_default=False),
    ] = ()
    collection: Annotated[
        Path | None, Parameter(help="A collection or source, for words that occur together.")
    ] = None

    def lyricist(self) -> "Lyricist":
        from textscape.companions.verse import Lyricist

        return Lyricist(wordnet=self.wordnet, topics=self.topics, collection=self.collection)


DEFAULT = Thesaurus()


def rhyme(
    first: Line,
    second: Line,
    /,
    *,
    first_sense: Annotated[str | None, Parameter(help="A sense's id, from `related`.")] = None,
    second_sense: Annotated[str | None, Parameter(help="The same for the second line.")] = None,
    depth: Depth = 2,
    k: Count = 10,
    thesaurus: Thesaurus = DEFAULT,
    json: Json = False,
) -> None:
    """Make two lines rhyme, by changing their last words."""
    senses = (first_sense, second_sense)
    found = thesaurus.lyricist().rhyme(first, second, senses=senses, depth=depth, k=k)
    if json:
        return print_json(asdict(found))
    for ending in found.endings:
        _show_senses(ending, every=False)
    for pair in found.pairs:
        kind = "rhyme" if pair.rhyme == 1 else f"near rhyme, {pair.rhyme:.2f}"
        _show(f"\n{' / '.join(pair.words)}  ({kind}{', guessed' * pair.guessed})")
        _show(textwrap.indent("\n".join(pair.lines), "    "))
    if not found.pairs:
        say("No related words rhyme. Try a greater --depth, or another sense.")
    return None


def related(
    word: Annotated[str, Parameter(help="A word, or a line that ends in it.")],
    /,
    *,
    sense: Annotated[str | None, Parameter(help="A sense's id, if not the likeliest.")] = None,
    relation: Annotated[
        tuple[Relation, ...], Parameter(help="Follow only these of WordNet's links.")
    ] = ("synonym", "broader", "narrower", "opposite"),
    depth: Depth = 1,
    k: Annotated[int | None, Parameter(name="-k", help="How many to give.")] = None,
    thesaurus: Thesaurus = DEFAULT,
    json: Json = False,
) -> None:
    """List a word's senses and related words."""
    lyricist = thesaurus.lyricist()
    ending, found = lyricist.related(word, sense=sense, depth=depth, relations=relation, k=k)
    if json:
        return print_json(asdict(ending) | {"related": [each._asdict() for each in found]})
    _show_senses(ending, every=True)
    for kind in dict.fromkeys(each.relation for each in found):
        listed = ", ".join(each.word for each in found if each.relation == kind)
        _show("\n" + textwrap.fill(f"{kind}: {listed}", 100, subsequent_indent="    "))
    return None


def words(
    *,
    rhyme: Annotated[str | None, Parameter(help="That rhyme with this word.")] = None,
    near: Annotated[str | None, Parameter(help="That nearly rhyme with this word.")] = None,
    alliterate: Annotated[str | None, Parameter(help="That start like this word.")] = None,
    sounds_like: Annotated[str | None, Parameter(help="That sound like this word.")] = None,
    scans_like: Annotated[
        str | None, Parameter(help="With this word's stresses, or with marks such as x/x.")
    ] = None,
    topic: Annotated[
        tuple[str, ...],
        Parameter(help="Within this list of yours, or related to this word.", show_default=False),
    ] = (),
    k: Count = 50,
    thesaurus: Thesaurus = DEFAULT,
    json: Json = False,
) -> None:
    """Find words by their sound and topic, in any combination."""
    found = thesaurus.lyricist().words(
        rhyme=rhyme,
        near=near,
        alliterate=alliterate,
        sounds_like=sounds_like,
        scans_like=scans_like,
        topics=topic,
        k=k,
    )
    if json:
        return print_json([asdict(each) for each in found])
    for each in found:
        _show(f"{each.word:<20} {each.stresses}{'  (guessed)' * each.guessed}")
    return None if found else say("No word passes all of those tests.")


def scan(line: Line, /, *, json: Json = False) -> None:
    """Show a line's stresses and its metre."""
    from textscape.companions import verse

    found = verse.scan(line)
    if json:
        return print_json(asdict(found))
    cells = [(" ".join(word.stresses), word.word + "?" * word.guessed) for word in found.words]
    for row in (0, 1):
        _show(" ".join(cell[row].center(max(map(len, cell))) for cell in cells))
    guesses = " A word with ? is a guess." * any(word.guessed for word in found.words)
    return _show(
        f"{counted(found.syllables, 'syllable')}, {found.metre or 'no set metre'}.{guesses}"
    )


def alliterate(
    line: Line,
    /,
    *,
    depth: Depth = 2,
    k: Count = 5,
    thesaurus: Thesaurus = DEFAULT,
    json: Json = False,
) -> None:
    """Swap a line's adjectives and adverbs for the most alliteration."""
    found = thesaurus.lyricist().alliterate(line, depth=depth, k=k)
    if json:
        return print_json([asdict(each) for each in found])
    for version in found:
        _show(version.line)
    return None if found else say("No swap adds alliteration. Try a greater --depth.")


def download() -> None:
    """Download WordNet (11 MB), for a machine that has no copy."""
    from textscape.companions.verse.lyrics.folders import download_wordnet

    say(f"WordNet 3.0, by Princeton University, is in {download_wordnet()}.")


def _show_senses(ending: "Ending", *, every: bool) -> None:
    for sense in ending.senses:
        if every or sense.id == ending.sense:
            mark = "*" if sense.id == ending.sense else " "
            _show(f"{mark} {ending.word} ({sense.id}, {sense.part}): {sense.definition}")


def _show(text: str) -> None:
    print(printable(text))


COMMANDS = (rhyme, related, words, scan, alliterate, download)
