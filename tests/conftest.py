from pathlib import Path

import pytest
from hypothesis import settings

import textscape
from tests.generated import news_frame

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """600 generated articles on six subjects, with id, title, text, date and label."""
    return textscape.build(news_frame(), tmp_path_factory.mktemp("news") / "news.textscape")
