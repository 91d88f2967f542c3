import numpy as np
import pytest

from textscape.companions.nero import Enemy, Lesson, Rewards, read_curriculum
from textscape.companions.nero.arena.rewards import REWARDS
from textscape.companions.nero.exams import EXAMS
from textscape.companions.nero.training import Training


@pytest.mark.parametrize("name", EXAMS)
def test_a_shipped_curriculum_teaches_what_an_untrained_team_cannot_do(name, teams):
    curriculum, exam = read_curriculum(name), EXAMS[name]

    def passes(seed):
        with teams.open(f"{name} {seed}", curriculum.sensors, seed) as team:
            if name != "soldier":  # Whose exam is itself against the untrained.
                assert exam(team.training.population.genomes(), seed) < 0.5
            list(team.follow(curriculum))
            after = exam(team.training.population.genomes(), seed)
        return after >= (0.95 if name == "soldier" else 0.5)

    # Rounding differs between processors, so a seed is not the same run everywhere.
    assert any(map(passes, range(3)))


@pytest.mark.parametrize("reward", REWARDS)
def test_each_slider_pulls_its_measure_both_ways(reward):
    def trained(slider):
        lesson = Lesson(
            rewards=Rewards(**{reward: slider}),
            lifetime=200,
            spawn=(400, 320),
            flags=[(600, 200)],
            enemies=[Enemy(kind="turret", at=(600, y)) for y in (250, 320, 390)],
        )
        training = Training(lesson, np.random.default_rng(0))
        training.run(5000)
        return training.records[training.lives > 0, REWARDS.index(reward)]

    assert np.quantile(trained(100), 0.25) > np.quantile(trained(-100), 0.75)


def test_one_old_enough_robot_is_replaced_every_n_ticks_and_half_are_young():
    training = Training(
        Lesson(rewards=Rewards(guard_base=1), lifetime=500), np.random.default_rng(0)
    )
    training.run(499)
    assert training.population.born == 50
    training.run(1501)
    before = training.population.born
    training.run(2000)
    assert training.population.born - before == 2000 / (500 / (50 * 0.5))
    assert (training.lives == 0).sum() == pytest.approx(25, abs=1)


def test_nobody_is_replaced_while_nothing_is_rewarded():
    training = Training(Lesson(), np.random.default_rng(0))
    training.run(2000)
    assert training.population.born == 50


def test_robots_carry_on_where_they_are_when_the_arena_changes():
    training = Training(Lesson(), np.random.default_rng(0))
    training.run(100)
    before = training.world.frame()
    training.teach(Lesson(enemies=[Enemy(kind="rover", at=(700, 90))]))
    *robots, rover = training.world.frame()
    assert robots == before
    assert rover[:2] == [700, 90]
