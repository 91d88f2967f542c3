from collections.abc import Callable
from pathlib import Path

import pytest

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
