import io
import re
import shutil
import socket
import webbrowser
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import Mock

import pytest
import uvicorn
from fastapi import APIRouter

from tests import examples
from textscape.cli import app, main, making, verse_poems
from textscape.companions import nero
from textscape.companions.verse.lyrics.folders import find_wordnet
from textscape.errors import TextscapeError
from textscape.server import loopback
from textscape.server.selection import Selecting, Served

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need another machine, or are slow and have tests of their own, so they are only parsed.
PARSED = r"(?<!public-url )\b\w+://|--encoder|verse download|nero (train|battle|benchmark)"


def commands(parent, before=""):
    for name in parent:
        if not name.startswith("-"):
            yield from list(commands(parent[name], f"{before}{name} ")) or [before + name]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("command", list(commands(app)))
def test_every_command_is_in_the_manual(command):
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert re.search(rf"(`|textscape ){command}\b", manual)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    examples.write_files(folder)
    return folder


@pytest.fixture
def desk(files, tmp_path, monkeypatch):
    """A reader's folder, with no network, in which a server stops as soon as it has started."""
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "desk"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("TEXTSCAPE_SMTP_PASSWORD", "secret")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(examples.STREAM)))
    monkeypatch.setattr(making, "addresses_file", lambda: Path("news.csv"))
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: listen(("127.0.0.1", 0)))
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=AssertionError("the network")))
    monkeypatch.setattr(webbrowser, "open", Mock())
    monkeypatch.setattr(uvicorn.Server, "run", Mock())
    monkeypatch.setattr(loopback, "running", lambda *_, **__: nullcontext("the address"))
    monkeypatch.setattr(loopback, "time", Mock(sleep=Mock(side_effect=KeyboardInterrupt)))
    monkeypatch.setattr(verse_poems, "_wait", Mock())


def run_examples(page):
    scope = examples.variables() | {
        "APIRouter": APIRouter,
        "Served": Served,
        "Selecting": Selecting,
    }
    for language, code in examples.examples(page):
        print(code)  # The last one shown is the one that failed.
        if language == "python":
            exec(compile(code, f"an example in {page.name}", "exec"), scope)
        elif language == "toml":
            Path("example.toml").write_text(code)
            nero.read_curriculum("example.toml")
        elif code.startswith("--"):  # What a preset stands for.
            app.parse_args(examples.words(f"classify experiments news.csv -o out {code}"))
        elif re.search(PARSED, code):
            app.parse_args(examples.words(code))
        else:
            main(examples.words(code))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples.examples(page))], ids=lambda page: page.name
)
def test_every_example_runs(page, desk):
    if page.name == "verse.md":
        try:
            find_wordnet()
        except TextscapeError:
            pytest.skip("WordNet is not installed")
    run_examples(page)


@pytest.mark.parametrize(
    ("block", "error"),
    [
        ("sh\ntextscape search news.textscape wheat --moed keyword", SystemExit),
        ("sh\ntextscape clusters missing.textscape", SystemExit),
        ("sh\ntextscape nero train soldier --tema mine", SystemExit),
        ("python\nnews.search('wheat')[0].scores", AttributeError),
    ],
)
def test_a_broken_example_fails(block, error, desk):
    Path("page.md").write_text(f"```{block}\n```\n")
    with pytest.raises(error):
        run_examples(Path("page.md"))
