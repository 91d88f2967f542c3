import shutil

import httpx
import pytest

import textscape
from textscape.server import create_app
from textscape.server.commits import COMMIT
from textscape.server.loopback import running


@pytest.fixture
def served(build):
    trees = build(["oak", "ash"])
    with running(create_app(trees)) as url, httpx.Client(base_url=url, trust_env=False) as client:
        yield textscape.open(trees.path), client


def found(client, query):
    return [it["id"] for it in client.get("api/documents", params={"q": query}).json()["documents"]]


def test_a_running_server_answers_from_the_latest_commit(served):
    trees, client = served
    assert (found(client, "elm"), found(client, "oak")) == ([], ["0"])
    trees.add(["elm"])
    trees.remove("0")
    assert (found(client, "elm"), found(client, "oak")) == (["2"], [])


def test_a_request_about_an_earlier_commits_rows_is_refused(served):
    trees, client = served
    seen = {COMMIT: client.get("api/overview").headers[COMMIT]}
    trees.add(["oak"])  # It has that, so there is no commit.
    assert client.get("api/previews/0", headers=seen).status_code == 200
    trees.remove("0")
    assert client.get("api/previews/0", headers=seen).status_code == 409


def test_it_goes_on_while_the_folder_is_gone_and_takes_up_a_new_one(served, build):
    trees, client = served
    shutil.rmtree(trees.path)
    assert found(client, "oak") == ["0"]
    build(["elm", "oak"])
    assert found(client, "oak") == ["1"]
