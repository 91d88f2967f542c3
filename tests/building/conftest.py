import pytest

from textscape.building import pipeline


@pytest.fixture
def segment_rows(monkeypatch):
    """Sets how many rows a segment holds."""
    return lambda rows: monkeypatch.setattr(pipeline, "SEGMENT_ROWS", rows)
