import json
import shutil
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.companions.wall.household import Person, image
from textscape.companions.wall import Wall, database
from textscape.errors import TextscapeError

SERVE = ["wall", "serve", "--no-picture-search", "--port", "0"]


def test_no_acknowledged_post_is_lost_when_the_server_is_killed(tmp_path, cli):
    line = [sys.executable, "-m", "textscape", *SERVE, "--data", tmp_path]
    acknowledged, enough = [], threading.Event()
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, link = (server.stdout.readline().split()[-1] for _ in range(2))
            with httpx.Client(base_url=address, timeout=60) as client, ThreadPoolExecutor() as pool:
                ann = Person(client)
                ann.start(link)
                token = ann.token()
                with pytest.raises(SystemExit, match="already being served"):
                    cli(*SERVE, "--data", tmp_path)

                def keep_posting(writer):
                    files = {"photo": ("photo", image())} if writer % 2 else None
                    with suppress(httpx.TransportError):
                        for number in count():
                            text = f"{writer}-{number}"
                            if ann.submit("/posts", files, token, text=text).status_code == 303:
                                acknowledged.append(text)
                            if len(acknowledged) >= 40:
                                enough.set()

                pool.map(keep_posting, range(4))
                enough.wait(60)
                server.kill()
        finally:
            server.kill()
    with Wall.existing(tmp_path) as wall:
        kept = wall.posts.before(1, 10**9, 10**9)
        assert len(acknowledged) >= 40
        assert set(acknowledged) <= {post.text for post in kept}
        assert all((wall.posts.folder / p.picture).stat().st_size for p in kept if p.picture)
        assert wall.address + "/" == address


def test_a_backup_of_a_live_wall_unzips_into_a_wall(wall, family, tmp_path, cli):
    family.gran.say("Keep this", image())
    family.gran.say("And this")
    file = tmp_path / "backup.zip"
    made = json.loads(cli("wall", "backup", "--data", wall.folder, "-o", file, "--json").out)
    assert made == {"file": str(file), "posts": 2, "pictures": 1, "missing": 0}
    assert file.stat().st_mode & 0o077 == wall.folder.stat().st_mode & 0o077 == 0
    with pytest.raises(SystemExit, match="already exists"):
        cli("wall", "backup", "--data", wall.folder, "-o", file)
    with zipfile.ZipFile(file) as archive:
        archive.extractall(tmp_path / "restored")
    with Wall.existing(tmp_path / "restored") as restored:
        assert restored.posts.before(1, 9) == wall.posts.before(1, 9)
        stored = restored.posts.folder / restored.posts.get(1, 1).picture
        assert stored.read_bytes() == family.ann.get("/posts/1/picture").content
    (wall.posts.folder / stored.name).unlink()
    assert "lacks 1 picture" in cli("wall", "backup", "--data", wall.folder, "-o", f"{file}2").err


def test_the_host_prints_links_for_a_new_group_and_a_locked_out_admin(wall, family, browser, cli):
    link = cli("wall", "new-group", "--data", wall.folder).out.strip()
    assert link.startswith("http://wall.test/start/")
    browser().start(link, "Next door", "Ann")
    with pytest.raises(SystemExit, match=r"Several people .* --group"):
        cli("wall", "reset", "Ann", "--data", wall.folder)
    reply = cli("wall", "reset", "ann", "--group", "the parks", "--data", wall.folder, "--json")
    assert "The Parks" in browser().submit(json.loads(reply.out)["link"], password="new one!").text


def test_a_migration_applies_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    path, first = tmp_path / "file", database.MIGRATIONS
    database.Database(path).close()
    monkeypatch.setattr(database, "MIGRATIONS", shutil.copytree(first, tmp_path / "scripts"))
    script = database.MIGRATIONS / "999_next.sql"
    script.write_text("ALTER TABLE groups ADD motto TEXT; NOT SQL;")
    with pytest.raises(TextscapeError, match="Could not open"):
        database.Database(path)
    script.write_text("ALTER TABLE groups ADD motto TEXT;")
    for _ in range(2):
        opened = database.Database(path)
        assert opened.rows("SELECT motto FROM groups") == []
        opened.close()
    monkeypatch.setattr(database, "MIGRATIONS", first)
    with pytest.raises(TextscapeError, match="Upgrade Textscape"):
        database.Database(path)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--public-url", "wall.example.org"], "such as https://"),
        (["--public-url", "https://example.org/wall"], "no path"),
        (["--smtp-host", "127.0.0.1"], "--smtp-from"),
        (["--smtp-from", "wall@example.org"], "--smtp-host"),
        (["--email-hour", "24"], "0 to 23"),
    ],
)
def test_a_mistaken_option_is_named_before_anything_is_made(tmp_path, cli, options, advice):
    with pytest.raises(SystemExit, match=advice):
        cli(*SERVE, "--data", tmp_path / "new", *options)
    with pytest.raises(SystemExit, match="holds no wall"):
        cli("wall", "backup", "--data", tmp_path / "new")
