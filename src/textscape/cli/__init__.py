"""The `textscape` command. Commands import what they need as they run, so `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from cyclopts import App, CycloptsError, Group, Parameter

from textscape.cli import following, making, reporting, searching, serving, structure, words
from textscape.cli.terminal import printable, say
from textscape.errors import TextscapeError

app = App(
    name="textscape",
    help="One command from a pile of documents to a searchable, named map.",
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)

_PANELS: dict[str, Sequence[Callable[..., None]]] = {
    "Make a map": (*making.COMMANDS, *serving.COMMANDS),
    "Search it": (*searching.COMMANDS, *words.COMMANDS),
    "Question it": structure.COMMANDS,
    "Follow it": following.COMMANDS,
    "Report on it": reporting.COMMANDS,
}
_COMPANIONS = {
    "verse": "Help with lyrics, and poems found in any texts.",
    "scorerank": "Football ratings and forecasts.",
    "nero": "A game in which you train robots by neuro-evolution.",
    "wall": "A private wall for a family.",
}
for _title, _commands in _PANELS.items():
    _panel = Group.create_ordered(_title)
    for _place, _command in enumerate(_commands):
        app.command(_command, group=_panel, sort_key=_place)
app.command(
    "textscape.cli.classify:app",
    name="classify",
    help="Sort texts into your own classes, from a handful of labels.",
    group=Group.create_ordered("Teach it"),
)
_panel = Group.create_ordered("Companions")
for _name, _summary in _COMPANIONS.items():  # Named by path, so each loads only when it is run.
    app.command(f"textscape.cli.{_name}:app", name=_name, help=_summary, group=_panel)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. A user's mistake ends it with one message and no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Its encoding may lack a document's letters.
        sys.stdout.reconfigure(errors="replace")
    # Imports make many objects and no garbage. Searching them costs a command a sixth of a second.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    try:
        app(arguments, print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        command = " ".join(["textscape", *(error.command_chain or ()), "--help"])
        say(f"Error: {error} For the options, see: {command}")
        sys.exit(2)
    except TextscapeError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
