import json
import subprocess
import sys
import time

import numpy as np
import pytest

from textscape import TextscapeError
from textscape.companions.nero import Lesson, Rewards, fight, read_curriculum, team
from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.neat.genome import from_links
from textscape.companions.nero.saves import read_save

GUARD = Lesson(rewards=Rewards(guard_base=100), lifetime=100)
COURSE = '[[lessons]]\nname = "Garde à vous"\nticks = {}\nrewards = {{ guard_base = 100 }}\n'


def genes(genomes):
    return [genome.tolist() for genome in genomes]


@pytest.fixture
def guards(teams):
    with teams.open("guards") as opened:
        opened.teach(GUARD)
        opened.train(1000)
    return opened


def test_a_team_resumes_as_it_was(teams, guards):
    saved = guards.path.read_bytes()
    with teams.open("guards") as again:
        assert genes(again.training.population.genomes()) == genes(
            guards.training.population.genomes()
        )
        assert again.training.lesson == GUARD
    assert guards.path.read_bytes() == saved


def test_going_back_to_a_checkpoint_can_be_undone(teams, guards):
    with teams.open("guards") as opened:
        opened.checkpoint("early")
        opened.train(500)
        opened.go_back(1)
        assert opened.training.ticks == read_save(opened.path).ticks == 1000
        labels = [kept.label for kept in opened.checkpoints.newest_first()]
        assert labels == ["Before going back to 1", "early"]
        opened.go_back(2)
        assert opened.training.ticks == 1500


def test_training_is_saved_before_five_seconds_have_passed(teams, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(team, "monotonic", lambda: now[0])
    with teams.open("guards") as opened:
        for _ in range(20):
            now[0] += 1
            opened.train(100)
            assert opened.training.ticks - read_save(opened.path).ticks < 300


def test_a_killed_run_carries_on_from_its_last_save(teams, tmp_path):
    course = tmp_path / "long.toml"
    course.write_text(COURSE.format(10**9), "utf-8")
    file = teams.folder / "long.json"
    line = [sys.executable, "-m", "textscape", "nero", "train", course, "--teams", teams.folder]
    with subprocess.Popen(line) as process:
        try:
            while not (file.exists() and read_save(file).ticks):
                assert process.poll() is None
                time.sleep(0.1)
            with pytest.raises(TextscapeError, match="another process"):
                teams.open("long")
        finally:
            process.kill()
    with teams.open("long") as opened:
        assert opened.course.ticks == opened.training.ticks > 0


def test_an_interrupted_curriculum_is_not_started_again(teams, nero, tmp_path):
    course = tmp_path / "two.toml"
    course.write_text(COURSE.format(300) + COURSE.format(250), "utf-8-sig", newline="\r\n")
    with teams.open("two") as opened:
        next(opened.follow(read_curriculum(course)))
    report = json.loads(nero("train", course, "--json").out)
    assert report["ticks"] == 550
    assert [(done["name"], done["ticks"]) for done in report["lessons"]] == [("Garde à vous", 250)]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged .not JSON"),
        (lambda text: "", "damaged .not JSON"),
        (lambda text: "[]", "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"ticks": 2**53 - 1}), "count is too large"),
        (lambda text: text.replace('"links":[[0,0,24', '"links":[[0,0,2', 1), "robots .* links 1"),
        (lambda text: text.replace('"links":[[0,', '"links":[[70,', 1), "should rise"),
        (lambda text: text.replace('"lifetime":100', '"lifetime":NaN'), "lesson lifetime"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2.*Upgrade"),
    ],
)
def test_a_damaged_file_is_refused_and_left_as_it_is(guards, nero, damage, message):
    damaged = damage(guards.path.read_text())
    guards.path.write_text(damaged)
    for command in (["train", "approach", "--team", "guards"], ["battle", "guards"], ["play"]):
        with pytest.raises(SystemExit, match=rf"guards\.json.*{message}"):
            nero(*command)
    assert guards.path.read_text() == damaged


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[lessons]]\nticks = 5\nrewards = { aproach = 1 }", "lessons 1 rewards aproach"),
        ("[[lessons]]\nticks = 5\nflags = [[5000, 1]]", "lessons 1 flags 1 1"),
        ("[[lessons", "as TOML"),
        ("", "lessons: field required"),
    ],
)
def test_a_bad_curriculum_names_its_fault_and_makes_no_team(nero, teams, tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(SystemExit, match=message):
        nero("train", tmp_path / "bad.toml")
    assert teams.names() == []


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_a_curriculum_beyond_the_parser_is_refused(tmp_path, value):
    (tmp_path / "bad.toml").write_text(f"about = {value}")
    with pytest.raises(TextscapeError, match="as TOML"):
        read_curriculum(tmp_path / "bad.toml")


@pytest.mark.parametrize("name", ["../up", "", "a,b", "untrained", "x" * 41])
def test_a_name_that_is_no_plain_file_name_is_refused(teams, name):
    with pytest.raises(TextscapeError, match="cannot name a team"):
        teams.open(name)


def test_a_squad_mixes_the_fittest_of_each_team(teams, guards):
    squad = genes(teams.squad("guards:3, untrained"))
    best = np.argsort(-guards.training.fitness())[:3]
    assert squad[:3] == genes(guards.training.population.genome(i) for i in best)
    assert len(squad) == len(teams.squad("guards,guards,untrained")) == 50
    for recipe, message in [("guards:51", "51 robots"), ("guards:x", "not a"), ("who", "no team")]:
        with pytest.raises(TextscapeError, match=message):
            teams.squad(recipe)


def test_a_battle_repeats_from_its_seed_and_changes_no_team(guards, nero):
    saved = guards.path.read_bytes()
    first, again, other = (nero("battle", "guards", "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert guards.path.read_bytes() == saved


@pytest.mark.parametrize("side", [0, 1])
def test_a_base_is_captured_by_outnumbering_its_defenders(side):
    speed, turn = len(b.INPUTS) + b.SPEED, len(b.INPUTS) + b.TURN
    runner = from_links([(b.FLAG_RADAR + i, turn, -3.0 if i < 3 else 3.0) for i in range(6)])
    squads = [[from_links([(0, speed, -1e4)])] * 3] * 2
    squads[side] = [runner] * 10
    assert fight(squads, "capture")[:2] == (side, "capture")
    squads[side] = [runner] * 3
    assert fight(squads, "capture")[:2] == (None, "time")
