import pytest

from textscape.companions.nero import Teams


@pytest.fixture
def teams(tmp_path):
    return Teams(tmp_path / "teams")


@pytest.fixture
def nero(cli, teams):
    """Runs a command on the test's own folder of teams."""
    return lambda *arguments: cli("nero", *arguments, "--teams", teams.folder)
