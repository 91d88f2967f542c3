import time

import pytest
from fastapi.testclient import TestClient

from textscape.companions.nero.game import Game
from textscape.companions.nero.saves import read_save
from textscape.companions.nero.server import create_app


@pytest.fixture
def client(teams):
    with TestClient(create_app(Game(teams)), base_url="http://localhost") as client:
        yield client


def test_another_sites_page_is_refused(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    for header in ({"Origin": "http://other.invalid"}, {"Host": "other.invalid"}):
        assert client.post("/api/respawn", headers=header).status_code == 403


def test_the_last_ticks_before_a_pause_are_saved_unasked(client, teams):
    assert client.post("/api/advance", json={"ticks": 7}).json()["tick"] == 7
    deadline = time.monotonic() + 60
    while read_save(teams.folder / "Recruits.json").ticks != 7:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_stale_page_cannot_teach_another_team(client):
    client.post("/api/team", json={"name": "Scouts", "sensors": ["flag radar"]})
    refused = client.post("/api/lesson", json={"team": "Recruits", "lesson": {"lifetime": 50}})
    assert "Scouts" in refused.json()["detail"]
    assert client.get("/api/game").json()["lesson"]["lifetime"] == 400


def test_a_new_team_takes_no_old_ones_name_and_a_damaged_one_does_not_stop_play(client, teams):
    taken = client.post("/api/team", json={"name": "recruits", "sensors": ["base"]})
    assert "already" in taken.json()["detail"]
    (teams.folder / "Broken.json").write_text("{")
    assert "damaged" in client.post("/api/team", json={"name": "Broken"}).json()["detail"]
    assert client.post("/api/advance", json={"ticks": 1}).json()["team"] == "Recruits"
