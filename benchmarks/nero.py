"""NERO: evaluations and time to solve beside neat-python, ticks a second, and lessons learnt."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import neat
import numpy as np

from benchmarks.measuring import Row, named, seconds
from tests.companions.nero import plain
from textscape.companions import nero
from textscape.companions.nero.battles import fight
from textscape.companions.nero.exams import EXAMS
from textscape.companions.nero.tasks.solving import SUCCESS, TASKS, solve
from textscape.companions.nero.training import Training

_PAPER = {"xor": 4755, "double-pole": 3600, "double-pole-no-velocities": 33184}
_PEER_RUNS = 10


def measure(data: Path) -> Iterator[Row]:
    for part in (evaluations, against_neat_python, arena, lessons):
        yield from part()


def evaluations() -> Iterator[Row]:
    for task, paper in _PAPER.items():
        with tempfile.TemporaryDirectory() as folder:
            summary = nero.benchmark(task, 100, Path(folder))
        yield {
            "Task": task,
            "Solved of 100": summary["solved"],
            "Mean evaluations": f"{summary['mean_evaluations']:,.0f}",
            "NEAT paper": f"{paper:,}",
        }


def against_neat_python() -> Iterator[Row]:
    """Each side has its own simulator: compiled here, and plain Python for the Python library."""
    ours = partial(solve, TASKS["double-pole"])
    ours(0)
    times = []
    solvers: list[tuple[str, Callable[[int], int], int]] = [
        ("NERO", lambda seed: ours(seed).evaluations, 100),
        (named("neat-python"), _neat_python, _PEER_RUNS),
    ]
    for name, solver, runs in solvers:
        start = time.perf_counter()
        mean = statistics.fmean(solver(seed) for seed in range(runs))
        times.append((time.perf_counter() - start) / runs)
        yield {
            "Double pole": name,
            "Runs": runs,
            "Mean evaluations": f"{mean:,.0f}",
            "Mean time": f"{times[-1]:.3f} s",
            "Ratio": f"{times[-1] / times[0]:.0f}x",
        }


def arena() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    lesson = nero.Lesson(
        rewards=nero.Rewards(approach_enemy=50, hit_target=100, avoid_fire=20, approach_flag=20),
        flags=[(900, 320)],
        walls=[(x, y, x + 20, y + 120) for x in range(300, 800, 100) for y in (100, 400)],
        enemies=[nero.Enemy(kind="rover", at=(850, y)) for y in range(100, 600, 100)],
    )
    training = Training(lesson, rng)
    rate = 20_000 / seconds(partial(training.run, 20_000))
    yield {"Arena": "50 robots learning, 5 enemies, 10 walls", "Ticks a second": f"{rate:,.0f}"}
    squads = training.population.genomes(), Training(lesson, rng).population.genomes()
    rate = fight(squads).ticks / seconds(partial(fight, squads))
    yield {"Arena": "A whole battle, 50 against 50, 6 walls", "Ticks a second": f"{rate:,.0f}"}


def lessons() -> Iterator[Row]:
    """A seed passes if half the robots pass the exam, or for `soldier`, 19 battles of 20."""
    for name, exam in EXAMS.items():
        curriculum = nero.read_curriculum(name)
        before, after, times = [], [], []
        for seed in range(10):
            with tempfile.TemporaryDirectory() as folder:
                with nero.Teams(folder).open(name, curriculum.sensors, seed) as team:
                    before.append(exam(team.training.population.genomes(), seed))
                    start = time.perf_counter()
                    list(team.follow(curriculum))
                    times.append(time.perf_counter() - start)
                after.append(exam(team.training.population.genomes(), seed))
        yield {
            "Curriculum": name,
            "Seeds of 10": sum(share >= (0.95 if name == "soldier" else 0.5) for share in after),
            "Untrained": f"{statistics.fmean(before):.0%}",
            "Trained": f"{statistics.fmean(after):.0%}",
            "Worst seed": f"{min(after):.0%}",
            "Longest training": f"{max(times):.1f} s",
        }


def _neat_python(seed: int) -> int:
    """The evaluations to its first solution, at which it stops, even within a generation."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "config")).write_text(_CONFIG)
        kinds = neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
        config = neat.Config(neat.DefaultGenome, *kinds, str(file))
    count = 0

    def evaluate(genomes: list[tuple[int, Any]], config: Any) -> None:
        nonlocal count
        for _, genome in genomes:
            genome.fitness = 0
        for _, genome in genomes:
            activate = neat.nn.FeedForwardNetwork.create(genome, config).activate
            genome.fitness = plain.balance(lambda senses: activate(senses)[0])  # noqa: B023
            count += 1
            if genome.fitness == SUCCESS:
                return

    neat.Population(config, seed=seed).run(evaluate)
    return count


def _attribute(name: str, power: float, rate: float, mean: float = 0, spread: float = 1) -> str:
    values = {
        "init_mean": mean,
        "init_stdev": spread,
        "max_value": 30,
        "min_value": -30,
        "mutate_power": power,
        "mutate_rate": rate,
        "replace_rate": rate / 8,
    }
    return "\n".join(f"{name}_{key} = {value}" for key, value in values.items())


_CONFIG = f"""
[NEAT]
fitness_criterion = max
fitness_threshold = {SUCCESS}
pop_size = 150
reset_on_extinction = True
no_fitness_termination = False
[DefaultGenome]
num_inputs = 6
num_hidden = 0
num_outputs = 1
initial_connection = full_direct
feed_forward = True
compatibility_disjoint_coefficient = 1.0
compatibility_weight_coefficient = 0.6
conn_add_prob = 0.2
conn_delete_prob = 0.05
node_add_prob = 0.05
node_delete_prob = 0.05
activation_default = tanh
activation_options = tanh
activation_mutate_rate = 0.0
aggregation_default = sum
aggregation_options = sum
aggregation_mutate_rate = 0.0
enabled_default = True
enabled_mutate_rate = 0.01
{_attribute("weight", 0.5, 0.8)}
{_attribute("bias", 0.1, 0.3, spread=0.1)}
{_attribute("response", 0, 0, mean=1, spread=0)}
[DefaultSpeciesSet]
compatibility_threshold = 3.0
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 20
[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
"""
