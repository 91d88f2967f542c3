from pathlib import Path

import pytest
from hypothesis import settings

import textscape
from tests.generated import news_frame, typed_frame
from textscape.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """600 generated articles on six subjects, with id, title, text, date and label."""
    return textscape.build(news_frame(), tmp_path_factory.mktemp("news") / "news.textscape")


@pytest.fixture
def build(tmp_path):
    """Builds a source into the test's own folder."""
    return lambda source, **options: textscape.build(source, tmp_path / "built", **options)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives what it printed."""

    def run(*arguments):
        capsys.readouterr()
        main(list(map(str, arguments)))
        return capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def typed(tmp_path_factory):
    """Three documents with a column of each type."""
    return textscape.build(typed_frame(), tmp_path_factory.mktemp("typed") / "it", label="none")
