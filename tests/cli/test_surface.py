"""Every command of the core follows the same conventions."""

import inspect
import shlex
import sys

import pytest
from packaging.requirements import Requirement

import textscape
from textscape.cli import app
from textscape.errors import missing_extra

COMPANIONS = {"verse", "scorerank", "nero", "wall"}
COMMANDS = {name: app[name] for name in app if name[0] != "-" and name not in COMPANIONS}
COMMANDS |= {
    f"classify {name}": app["classify"][name] for name in COMMANDS.pop("classify") if name[0] != "-"
}
SERVING = {"explore", "demo", "serve"}
# These are about the whole collection or its notes, and not about some documents.
WHOLE = {"build", "add", "remove", "refit", "check", "rename", "names", "selections", "forget"}


def flags(name):
    arguments = COMMANDS[name].assemble_argument_collection()
    return {flag for argument in arguments for flag in argument.names if flag.startswith("-")}


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - SERVING))
def test_a_command_takes_the_shared_options(name):
    expected = {"--json"} if name in WHOLE else {"--json", "--where", "--selection"}
    assert expected <= flags(name)
    assert ("-o" in flags(name)) == ("--output" in flags(name))


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"build", "explore", "demo"}))
def test_a_command_is_a_method(name):
    method = "labels" if name == "classify labels" else name.replace(" ", "_")
    keywords = inspect.signature(getattr(textscape.Collection, method)).parameters
    if not any(it.kind is it.VAR_KEYWORD for it in keywords.values()):
        for flag in flags(name) & {"--where", "--selection", "--scheduler", "--port"}:
            assert flag[2:] in keywords


@pytest.mark.parametrize("line", ["search", "info here --colour", "clusters here -k many", "fly"])
def test_a_mistyped_command_ends_as_other_mistakes_do(cli, capsys, line):
    with pytest.raises(SystemExit, match="2"):
        cli(*line.split())
    message = capsys.readouterr().err
    assert message.startswith("Error: ")
    assert message.endswith("--help\n")


@pytest.mark.skipif(sys.platform == "win32", reason="The command is read as a POSIX shell would.")
def test_a_missing_extra_is_installed_into_this_python_by_its_packages():
    words = shlex.split(str(missing_extra("A database", "sql")).splitlines()[-1])
    assert sys.executable in words
    assert {Requirement(it).name for it in words[-3:]} == {"psycopg", "pymysql", "sqlalchemy"}
