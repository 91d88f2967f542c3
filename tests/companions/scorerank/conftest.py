import pytest

from tests.companions.scorerank.leagues import seasons


@pytest.fixture(scope="session")
def league():
    return seasons()


@pytest.fixture
def file(league, tmp_path):
    league.write_csv(tmp_path / "league.csv", date_format="%d/%m/%y")
    return tmp_path / "league.csv"
