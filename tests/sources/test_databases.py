import os
import shutil
import socket
import sqlite3
import subprocess
import time
import traceback
from contextlib import closing
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import pymysql
import pytest

from tests.sources.loading import load, refusal
from textscape.cli import main
from textscape.columns import DATE, ID
from textscape.errors import TextscapeError
from textscape.sources import name_of

PASSWORD = "p@ss/w0rd#tern"
TABLE = [
    "create table posts (id int, body text, created datetime, price decimal(5, 2))",
    "insert into posts values (7, '100% café: 🙂', '2021-04-13 15:30:00', 1.5), (8, null, null, 2)",
]


@pytest.fixture
def sqlite(tmp_path):
    with closing(sqlite3.connect(tmp_path / "blog.db")) as database:
        database.executescript(";".join(TABLE))
    return f"sqlite:///{tmp_path}/blog.db"


@pytest.fixture(scope="module")
def mariadb(tmp_path_factory):
    server = shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not server:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("No mariadb-server.")
    folder = tmp_path_factory.mktemp("db")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    setup = [
        "create database blog character set utf8mb4",
        f"grant all on blog.* to ann@'127.0.0.1' identified by '{PASSWORD}'",
        "use blog",
        *TABLE,
    ]
    (folder / "setup.sql").write_text("set names utf8mb4;\n" + ";\n".join(setup) + ";\n")
    shared = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
    shared += ["--debug-no-sync", "--innodb-flush-method=nosync", "--innodb-buffer-pool-size=16M"]
    shared += ["--user=root"] * (os.geteuid() == 0)
    install = ["mariadb-install-db", *shared, "--skip-test-db", "--skip-name-resolve"]
    subprocess.run(install, check=True, capture_output=True)
    own = [f"--port={port}", f"--socket={folder}/s", f"--init-file={folder}/setup.sql"]
    own += ["--bind-address=127.0.0.1", "--skip-name-resolve"]
    with subprocess.Popen([server, *shared, *own], stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    pymysql.connect(
                        host="127.0.0.1", port=port, user="ann", password=PASSWORD
                    ).close()
                    break
                except pymysql.OperationalError as error:
                    if process.poll() is not None or error.args[0] != 2003:  # not yet listening
                        raise
                    time.sleep(0.1)
            yield f"mysql://ann:{PASSWORD}@127.0.0.1:{port}/blog"
        finally:
            process.kill()


@pytest.fixture(params=["sqlite", "mariadb"])
def address(request):
    return request.getfixturevalue(request.param)


def test_a_query_gives_typed_rows(address):
    assert load(address).frame.select(ID, "body", DATE, "price").rows() == [
        ("7", "100% café: 🙂", datetime(2021, 4, 13, 15, 30), 1.5),
        ("8", None, None, 2),
    ]
    found = load(address, query="select id, body, id from posts where body like '100% %:%'")
    assert (found[ID], found["id_2"], name_of(address)) == (["7"], [7], "blog")


def test_a_query_cannot_change_the_database(address):
    assert "read" in refusal(address, query="drop table posts").partition("read:")[2].lower()
    assert len(load(address).texts) == 2


def test_a_sqlite_file_is_a_source_and_a_missing_one_is_not_made(sqlite, tmp_path):
    assert load(tmp_path / "blog.db")[ID] == ["7", "8"]
    assert "no database file" in refusal(f"{sqlite}x")
    assert not Path(tmp_path / "blog.dbx").exists()


def test_a_password_may_be_escaped_or_in_the_environment(mariadb, monkeypatch):
    assert load(mariadb.replace(PASSWORD, quote(PASSWORD, safe="")))[ID] == ["7", "8"]
    monkeypatch.setenv("TEXTSCAPE_DB_PASSWORD", PASSWORD)
    assert load(mariadb.replace(f":{PASSWORD}", ""))[ID] == ["7", "8"]


def test_a_password_reaches_no_file_output_or_error(mariadb, tmp_path, capsys):
    main(["build", mariadb, "--query", "select * from posts", "-o", str(tmp_path), "--json"])
    seen = [str(capsys.readouterr()), *(str(f.read_bytes()) for f in tmp_path.rglob("*.*"))]
    for wrong, query in [
        (mariadb, "selec"),
        (mariadb, "select * from posts where 0"),
        (mariadb.replace("ann", "bob"), None),
        (mariadb.replace("/blog", "x/blog"), None),
        (mariadb.replace("mysql", "mysq"), None),
    ]:
        with pytest.raises(TextscapeError) as caught:
            load(wrong, query=query)
        seen += traceback.format_exception(caught.value)
    assert "w0rd" not in "".join(seen)


def test_an_address_given_in_the_wrong_form_is_refused_without_its_password(mariadb):
    for source in (Path(mariadb), [mariadb]):
        assert "URL" in (message := refusal(source))
        assert "w0rd" not in message


def test_a_password_may_be_a_parameter(mariadb):
    address = f"{mariadb.replace(f':{PASSWORD}', '')}?password={PASSWORD}"
    assert (load(address)[ID], name_of(address)) == (["7", "8"], "blog")
