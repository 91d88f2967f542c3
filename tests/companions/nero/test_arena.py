import math

import numpy as np
import pytest

from textscape.companions.nero.arena import bodies as b
from textscape.companions.nero.arena.rewards import rate
from textscape.companions.nero.arena.world import Side, World, robot_shape
from textscape.companions.nero.neat.genome import from_links, minimal

SPEED, FIRE = len(b.INPUTS) + b.SPEED, len(b.INPUTS) + b.FIRE
GUNNER = from_links([(0, SPEED, -1e4), (0, FIRE, 1.0)])


def duel(walls=(), heading=0.0, gap=100):
    """Two who stand and fire. The second faces the first, which faces it at heading 0."""
    sides = Side([GUNNER], (100, 300), [(300, 100)]), Side([GUNNER], (900, 300), [])
    world = World(sides, walls, battle=True)
    world.place(0, 300, 300, heading)
    world.place(1, 300 + gap, 300, math.pi)
    world.step()
    return world


def senses(world):
    values = zip(b.INPUTS, world.senses[:, 0].tolist(), strict=True)
    return {name: round(value, 2) for name, value in values if abs(value) > 0.005}


def test_sensors_read_a_worked_example():
    assert senses(duel(heading=0.01)) == {
        "bias": 1,
        "enemy ahead left": 0.67,
        "flag behind left": 0.5,
        "base ahead": -0.5,
        "on target": 1,
        "line of fire": 1,
    }


@pytest.mark.parametrize(
    ("degrees", "sector"),
    [(-20, "ahead right"), (-60, "right"), (-120, "behind right"), (45, "left")],
)
def test_the_radar_names_the_sector_that_holds_the_enemy(degrees, sector):
    read = senses(duel(heading=math.radians(degrees)))
    assert [name for name in read if name.startswith("enemy")] == [f"enemy {sector}"]
    assert "on target" not in read


def test_both_sides_hit_at_once_within_range_only():
    assert duel().bodies[b.HEALTH].tolist() == [9, 9]
    assert duel(gap=b.FIRING_RANGE + 1).bodies[b.HEALTH].tolist() == [10, 10]


def test_a_wall_blocks_sight_and_shots_and_shows_on_the_rays():
    world = duel([(355, 200, 355, 400)])
    read = senses(world)
    assert world.bodies[b.HEALTH].tolist() == [10, 10]
    assert not any(name.startswith(("enemy", "on", "line")) for name in read)
    assert read["wall ahead"] == 0.5
    assert read["wall left"] == read["wall right"] == round(1 - 0.5 / math.cos(0.5), 2)


def test_nobody_leaves_a_pen_with_sharp_corners_that_cuts_through_the_base():
    rng = np.random.default_rng(0)
    genomes = [minimal(robot_shape(), 1, rng) for _ in range(50)]
    pen = [(100, 270, 100, 330), (100, 270, 500, 300), (100, 330, 500, 300)]
    world = World((Side(genomes, (130, 300), []), Side([], (0, 0), [])), pen, battle=False)
    for i in range(50):
        world.spawn(i, 0, rng)
    furthest = 0
    for _ in range(3000):
        world.step()
        x, y = world.bodies[b.X], world.bodies[b.Y]
        assert ((x >= 100) & (abs(y - 300) <= 30 * (500 - x) / 400)).all()
        furthest = max(furthest, x.max())
    assert furthest > 380


def test_a_body_placed_on_a_wall_gets_off_it():
    sides = Side([from_links([])], (0, 0), []), Side([], (0, 0), [])
    world = World(sides, [(300, 200, 300, 400)], battle=False)
    world.place(0, 300, 300, 0.3)
    for _ in range(20):
        world.step()
    assert world.bodies[b.X, 0] > 315


def test_no_reward_swamps_another_whatever_its_units():
    records = np.random.default_rng(0).normal(size=(20, 7))
    lives, sliders = np.arange(20), np.array([100.0, -50, 0, 0, 0, 0, 20])
    plain, scaled = np.empty(20), np.empty(20)
    rate(records, lives, sliders, plain)
    rate(records * [1e3, 1e-2, 1, 1, 1, 1, 7] + 40, lives, sliders, scaled)
    scores = (records[1:] - records[1:].mean(axis=0)) / records[1:].std(axis=0)
    assert plain == pytest.approx([0, *np.exp(scores @ sliders / 170)])
    assert scaled == pytest.approx(plain)
