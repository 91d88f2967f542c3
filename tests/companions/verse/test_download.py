import hashlib
import zipfile

import pytest
from starlette.staticfiles import StaticFiles

from textscape.companions.verse.lyrics import folders
from textscape.errors import TextscapeError
from textscape.server.loopback import running


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """A machine without WordNet, and a server on loopback that has an archive of it."""
    file = tmp_path / "wordnet.zip"
    with zipfile.ZipFile(file, "w") as packed:
        for name in folders.FILES:
            packed.writestr(f"wordnet/{name}", name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(folders, "SYSTEM", tmp_path / "absent")
    monkeypatch.setattr(folders, "SHA256", hashlib.sha256(file.read_bytes()).hexdigest())
    with running(StaticFiles(directory=tmp_path)) as url:
        monkeypatch.setattr(folders, "ADDRESS", url + file.name)
        yield file


def test_wordnet_is_fetched_only_on_request_and_only_once(archive, cli):
    with pytest.raises(TextscapeError, match="verse download"):
        folders.find_wordnet()
    cli("verse", "download")
    archive.unlink()
    cli("verse", "download")
    assert (folders.find_wordnet() / "data.noun").read_text() == "data.noun"


def test_an_altered_download_leaves_nothing(archive, tmp_path):
    archive.write_bytes(archive.read_bytes() + b"!")
    with pytest.raises(TextscapeError, match="Could not download"):
        folders.download_wordnet()
    assert list((tmp_path / "cache" / "textscape").iterdir()) == []
