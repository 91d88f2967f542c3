"""The game as a player meets it."""

import re

import pytest
from playwright.sync_api import expect

from textscape.companions.nero import Teams
from textscape.companions.nero.game import Game
from textscape.companions.nero.server import create_app


@pytest.fixture
def game(tmp_path):
    return Game(Teams(tmp_path))


@pytest.fixture
def page(visit, game):
    return visit(create_app(game))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def drag(page, start, end):
    box = page.get_by_label("Training arena").bounding_box()
    scale = box["width"] / 1000
    page.mouse.move(box["x"] + start[0] * scale, box["y"] + start[1] * scale)
    page.mouse.down()
    page.mouse.move(box["x"] + end[0] * scale, box["y"] + end[1] * scale, steps=2)
    page.mouse.up()


def test_the_first_lesson_trains_a_team_that_wins_its_battle(page):
    guide = page.get_by_label("First lesson")
    expect(guide).to_contain_text("Give them an enemy")
    press(page, "Rover")
    drag(page, (600, 300), (600, 300))
    page.get_by_label("Approach enemy").fill("50")
    expect(guide).to_contain_text("Watch them learn")
    page.get_by_label("Hit target").fill("100")
    press(page, "Max")
    expect(page.get_by_test_id("bred")).to_have_text(re.compile(r"([2-9]|\d\d),"), timeout=120_000)
    press(page, "Pause")
    press(page, "Show the fittest")
    expect(page.get_by_role("img", name="The robot's network")).to_contain_text("on target")
    expect(guide).to_contain_text("To battle")

    press(page, "Battle")
    press(page, "Fight")
    expect(page.get_by_label("Time", exact=True)).to_be_enabled()
    page.get_by_label("Time", exact=True).press("End")
    expect(page.get_by_role("status")).to_contain_text("Blue wins")


def test_the_arena_is_edited_by_hand_and_a_checkpoint_brings_it_back(page, game):
    press(page, "Pause")
    drag(page, (150, 320), (150, 320))
    expect(page.get_by_role("img", name="The robot's network")).to_be_visible()
    press(page, "Wall")
    drag(page, (500, 100), (500, 300))
    press(page, "Flag")
    drag(page, (800, 500), (800, 500))
    drag(page, (500, 200), (600, 200))
    drag(page, (150, 320), (250, 420))
    press(page, "Checkpoints")
    page.get_by_label("Label").fill("<b>fort</b>")
    press(page, "Keep a checkpoint")
    expect(page.get_by_text("1. <b>fort</b>")).to_be_visible()
    lesson = game.team.training.lesson
    assert lesson.walls == [pytest.approx((600, 100, 600, 300), abs=3)]
    assert lesson.flags == [pytest.approx((800, 500), abs=3)]
    assert lesson.spawn == pytest.approx((250, 420), abs=3)

    page.keyboard.press("Escape")
    page.get_by_label("Load a lesson").select_option(label="Two walls")
    expect(page.get_by_label("Approach flag")).to_have_value("100")
    press(page, "Checkpoints")
    expect(page.get_by_text("2. Before: Two walls")).to_be_visible()
    page.get_by_role("button", name="Go back").last.click()
    expect(page.get_by_label("Approach flag")).to_have_value("0")
    assert game.team.training.lesson == lesson


def test_each_team_keeps_its_own_lesson_and_can_join_a_mixed_squad(page):
    page.get_by_label("Guard base").fill("-40")
    press(page, "New team")
    page.get_by_label("Name").fill("Scouts")
    press(page, "Recruit")
    expect(page.get_by_label("Guard base")).to_have_value("0")
    page.get_by_label("Team", exact=True).select_option("Recruits")
    expect(page.get_by_label("Guard base")).to_have_value("-40")

    press(page, "Battle")
    page.get_by_role("group", name="Blue").get_by_label("Scouts").fill("20")
    with page.expect_request("**/battle") as asked:
        press(page, "Fight")
    assert asked.value.post_data_json["first"] == "Recruits:30,Scouts:20"
    expect(page.get_by_label("Time", exact=True)).to_be_enabled()
