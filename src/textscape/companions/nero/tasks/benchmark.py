"""Many runs of a test problem, with each champion saved."""

import json
from pathlib import Path
from statistics import fmean
from typing import TypedDict

from textscape.companions.nero.tasks.solving import TASKS, solve
from textscape.errors import TextscapeError
from textscape.store.disk import replacing

_FIELDS = ("innovation", "source", "target", "depth", "weight", "enabled")
_TYPES = (int, int, int, float, float, bool)


class Summary(TypedDict):
    runs: int
    solved: int
    mean_evaluations: float  # Over all runs. One that gave up counts in full.


def benchmark(task: str, runs: int, champions: Path, seed: int = 0) -> Summary:
    """Run seeds from `seed` up, and save each champion as `TASK-SEED.json` in a folder."""
    if task not in TASKS:
        raise TextscapeError(f'There is no task "{task}". Choose from {", ".join(TASKS)}.')
    if runs < 1:
        raise TextscapeError(f"There cannot be {runs} runs. Give --runs a number from 1 up.")
    try:
        champions.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TextscapeError(f"Could not write to {champions}: {error.strerror}.") from None
    counts, solved = [], 0
    for number in range(seed, seed + runs):
        evaluations, genome = solve(TASKS[task], number)
        counts.append(evaluations)
        if genome is None:
            continue
        solved += 1
        champion = {
            "format": 1,
            "task": task,
            "evaluations": evaluations,
            "inputs": TASKS[task].inputs,
            "activation": "x / sqrt(1 + x * x)",
            "links": [
                {
                    field: kind(value)
                    for field, kind, value in zip(_FIELDS, _TYPES, row, strict=True)
                }
                for row in genome
            ],
        }
        with replacing(champions / f"{task}-{number}.json") as staged:
            staged.write_text(json.dumps(champion, indent=1))
    return {"runs": runs, "solved": solved, "mean_evaluations": fmean(counts)}
