import json
import math

import pytest

from tests.companions.nero import plain
from textscape.companions.nero.neat.networks import Networks
from textscape.companions.nero.tasks.simulators import balance
from textscape.companions.nero.tasks.solving import TASKS, Task, solve


@pytest.fixture
def champions(cli, tmp_path):
    def run(task, runs):
        printed = cli("nero", "benchmark", task, "--runs", runs, "--champions", tmp_path, "--json")
        saved = [json.loads(path.read_text()) for path in sorted(tmp_path.glob("*.json"))]
        mean = pytest.approx(sum(champion["evaluations"] for champion in saved) / runs)
        assert json.loads(printed.out) == {"runs": runs, "solved": runs, "mean_evaluations": mean}
        return saved

    return run


def test_xor_champions_are_right_in_a_plain_network_in_half_the_papers_evaluations(champions):
    saved = champions("xor", 30)
    assert sum(champion["evaluations"] for champion in saved) / 30 <= 4755 / 2
    for champion in saved:
        cases = [[0, 0], [0, 1], [1, 0], [1, 1]]
        outputs = [plain.network(champion["links"], 3)(case) for case in cases]
        assert [round((output + 1) / 2) for output in outputs] == [0, 1, 1, 0]


def test_double_pole_champions_balance_in_a_plain_simulator(champions):
    saved = champions("double-pole", 20)
    assert sum(champion["evaluations"] for champion in saved) / 20 <= 3600 / 2
    for champion in saved[:1]:
        assert plain.balance(plain.network(champion["links"], 7)) == 100_000


def test_a_champion_without_velocities_balances_in_a_plain_simulator(champions):
    [champion] = champions("double-pole-no-velocities", 1)
    assert plain.balance(plain.network(champion["links"], 4), 4.5, velocities=False) == 100_000


@pytest.mark.parametrize("seed", [2, 36, 97])
def test_a_champion_does_not_owe_its_success_to_rounding(seed):
    task = TASKS["double-pole"]
    network = Networks(task.shape, [solve(task, seed).champion])
    for nudge in range(1, 9):
        start = (0.0, 0.0, math.radians(1 + nudge * 1e-9), 0.0, 0.0, 0.0)
        steps, _ = balance(network.plans, network.weights, network.values, start, 100_000, True)
        assert steps == 100_000


def test_poles_fall_when_nothing_pushes():
    assert plain.balance(lambda senses: 0.0) < 100


def test_every_evaluation_is_counted_even_across_restarts():
    calls = []

    def flat(network, best):
        calls.append(best)
        return 1.0, len(calls) == 5000

    assert solve(Task(TASKS["xor"].inputs, flat), 0).evaluations == 5000
    assert calls.count(0) > 1
