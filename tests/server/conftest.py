import httpx
import pytest

from textscape.server import create_app
from textscape.server.loopback import running


@pytest.fixture(scope="module")
def client(news):
    """A client of a real server over the news."""
    with running(create_app(news)) as url, httpx.Client(base_url=url, trust_env=False) as client:
        yield client
