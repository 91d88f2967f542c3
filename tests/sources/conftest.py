import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from tests.sources.site import Site
from textscape.sources import batch, spool


@pytest.fixture
def save(tmp_path: Path) -> Callable[..., Path]:
    """Writes a file below a temporary folder, with its line ends as given."""

    def write(name: str, content: str | bytes, encoding: str = "utf-8") -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def small_batches(monkeypatch: pytest.MonkeyPatch) -> None:
    """Makes a small file take the path of a huge one: many batches, most of them on disk."""
    monkeypatch.setattr(batch, "BATCH_BYTES", 200)
    monkeypatch.setattr(spool, "MEMORY_BYTES", 300)


@pytest.fixture
def serve() -> Iterator[Callable[..., Site]]:
    """Starts web servers on loopback, each with its own pages."""
    sites: list[Site] = []

    def start(pages: dict) -> Site:
        sites.append(Site(pages))
        threading.Thread(target=sites[-1].serve_forever, args=[0.01]).start()
        return sites[-1]

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()
