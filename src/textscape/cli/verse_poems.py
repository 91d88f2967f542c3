"""The commands that find poems, and that serve both of verse's pages."""

import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from cyclopts import Group, Parameter

from textscape.cli.options import Json, NoOpen, Port, Selection, Where
from textscape.cli.reading import ReadingOptions, Sources
from textscape.cli.terminal import print_json, printable, say, showing_progress
from textscape.cli.verse_lyrics import DEFAULT, Thesaurus
from textscape.errors import TextscapeError

if TYPE_CHECKING:
    from textscape.companions.verse import Material
    from textscape.companions.verse.poems.forms import Line


def _flag(help: str) -> Parameter:
    return Parameter(help=help, show_default=False)


@Parameter(name="*", group=Group.create_ordered("The poem"))
@dataclass(frozen=True, kw_only=True)
class Wish:
    """The keywords of `Material.poem`."""

    about: Annotated[tuple[str, ...], _flag("Words of a subject. Give two to alternate.")] = ()
    form: Annotated[Literal["couplets", "limerick", "sonnet"], Parameter(help="Its form.")] = (
        "couplets"
    )
    couplets: Annotated[int, Parameter(help="How many couplets.")] = 6
    since: Annotated[str | None, _flag("The first date, as 2024-03-31 or 2024-03.")] = None
    until: Annotated[str | None, _flag("The last date.")] = None
    chronological: Annotated[bool, _flag("Keep the lines in order of time.")] = False
    near: Annotated[bool, _flag("Allow near rhymes.")] = False
    seed: Annotated[int, Parameter(help="Another seed gives another poem.")] = 0


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Sifting(ReadingOptions):
    """The keywords of `Material`."""

    clauses: Annotated[bool, _flag("Cut sentences at commas too.")] = False
    replies: Annotated[bool, _flag("Keep replies.")] = False
    author: Annotated[str | None, _flag("The column of authors, if it is misjudged.")] = None
    where: Where = None
    selection: Selection = None
    scheduler: Annotated[str | None, _flag("The address of a Dask scheduler to work on.")] = None


_WISH, _SIFTING = Wish(), Sifting()


def poem(
    *sources: Sources,
    wish: Wish = _WISH,
    sifting: Sifting = _SIFTING,
    page: Annotated[bool, _flag("Show it in a browser, until Ctrl-C.")] = False,
    port: Port = None,
    no_open: NoOpen = False,
    json: Json = False,
) -> None:
    """Find a poem in posts, a book, a collection or a live stream."""
    if not sources:
        raise TextscapeError("Give a file, a folder or a collection, or - for standard input.")
    streamed = sources == (Path("-"),)
    if streamed and wish.form == "couplets" and not wish.chronological:
        return _listen(wish, sifting, (port, no_open) if page else None, json)
    name, material = _material(sources, sifting)
    if page:
        with _pages(
            DEFAULT, "poems.html", port, no_open, wish, sifting, name=name, material=material
        ):
            return _wait()
    found = material(sifting.clauses).poem(**asdict(wish))
    for note in found.notes:
        say(note)
    if json:
        return print_json(asdict(found))
    width = max(len(line.text) for stanza in found.stanzas for line in stanza)
    return print("\n\n".join(_written(stanza, width) for stanza in found.stanzas))


def serve(
    *sources: Sources,
    thesaurus: Thesaurus = DEFAULT,
    sifting: Sifting = _SIFTING,
    port: Port = None,
    no_open: NoOpen = False,
) -> None:
    """Open the lyric writer's page, and the page of poems found in the sources."""
    name, material = _material(sources, sifting) if sources else (None, None)
    with _pages(thesaurus, "", port, no_open, _WISH, sifting, name=name, material=material):
        _wait()


def _material(
    sources: tuple[Path, ...], sifting: Sifting
) -> tuple[str, Callable[[bool], "Material"]]:
    from textscape.companions.verse import Material
    from textscape.companions.verse.poems.stream import arriving
    from textscape.sources import ReadOptions, name_of

    source: Any = list(sources)
    if sources == (Path("-"),):
        options = ReadOptions(text=sifting.text, encoding=sifting.encoding)
        source = [record for records in arriving(_input(), options) for record in records]
        sifting = replace(sifting, text=("text",), id="none")

    @cache
    def material(clauses: bool) -> Material:
        with showing_progress() as progress:
            return Material(source, progress=progress, **asdict(replace(sifting, clauses=clauses)))

    material(sifting.clauses)
    return name_of(source), material


def _listen(wish: Wish, sifting: Sifting, page: tuple[int | None, bool] | None, json: bool) -> None:
    from textscape.companions.verse.poems.forms import Poem
    from textscape.companions.verse.poems.live import Listener
    from textscape.companions.verse.poems.stream import read_stream
    from textscape.sources import ReadOptions

    if sifting.scheduler or sifting.where or sifting.selection:
        raise TextscapeError("A live stream takes no --scheduler, --where or --selection.")
    listener = Listener(
        wish.about,
        since=wish.since,
        until=wish.until,
        near=wish.near,
        clauses=sifting.clauses,
        replies=sifting.replies,
        seed=wish.seed,
    )
    options = ReadOptions(**{name: getattr(sifting, name) for name in asdict(ReadingOptions())})
    stanzas = []

    def listen() -> None:
        for posts in read_stream(_input(), options, sifting.author):
            for couplet in listener.hear(posts):
                if json:
                    stanzas.append(couplet)
                else:
                    print(_written(couplet, 56), end="\n\n", flush=True)
        listener.ended = True

    if page:
        with _pages(DEFAULT, "poems.html", *page, wish, sifting, listener=listener):
            listen()
            _wait()
    else:
        with suppress(KeyboardInterrupt):
            listen()
    counts = listener.counts
    if not counts["couplets"]:
        raise TextscapeError(
            f"There is too little for a couplet. Texts read: {counts['posts']:,}. Lines that could "
            f"be used: {counts['lines']:,}, and no two rhyme. Try --near, --clauses or more texts."
        )
    if json:
        print_json(
            asdict(Poem("couplets", listener.subjects, stanzas, {}, [])) | {"counts": counts}
        )


@contextmanager
def _pages(
    thesaurus: Thesaurus,
    path: str,
    port: int | None,
    no_open: bool,
    wish: Wish,
    sifting: Sifting,
    **poems: Any,
) -> Iterator[None]:
    from textscape.companions.verse.app import Order, create_app
    from textscape.server.loopback import running

    order = Order(clauses=sifting.clauses, **asdict(wish))
    app = create_app(thesaurus.lyricist(), order=order, **poems)
    with suppress(KeyboardInterrupt), running(app, port=port) as url:
        say(f"Serving at {url}{path}. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(url + path)
        yield


def _wait() -> None:
    while not threading.Event().wait(0.5):  # Windows cannot interrupt an endless wait.
        pass


def _input() -> BufferedIOBase:
    # Under the handler that Polars installs, a wait for input goes on after Ctrl-C.
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
    return cast(BufferedIOBase, sys.stdin.buffer)


def _written(stanza: list["Line"], width: int) -> str:
    def credit(line: "Line") -> str:
        date = f"{line.date:%Y-%m-%d %H:%M}".removesuffix(" 00:00") if line.date else None
        parts = [line.author, date]
        return " ".join(", ".join(filter(None, parts)).split())

    return "\n".join(
        printable(f"{each.text:<{width}}   {credit(each)}".rstrip()) for each in stanza
    )


COMMANDS = (poem, serve)
