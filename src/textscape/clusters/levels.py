"""Levels of prototypes, each of which clusters the one below, and the limits that they learn by."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from textscape.clusters.prototypes import BYTES, MOST_PROTOTYPES, Limits, Prototypes, learn
from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bytes, Ids

Norm = Literal["l1", "lsup"]

# The top level has at most so many clusters.
SCREEN = 40
# About how many members a cluster should have.
_FAN_OUT = 10
_BUDGET = 4096
_PROBES = 4000
_FARTHEST = 256 * BYTES


@dataclass(frozen=True)
class Choices:
    """For level 0. Whatever is None is derived."""

    mif: int | None = None
    maf: int | None = None
    mcs: int | None = None
    # About how many prototypes there should be.
    budget: int | None = None
    norm: Norm = "l1"

    def __post_init__(self) -> None:
        if self.norm not in ("l1", "lsup"):
            raise TextscapeError(f'Unknown norm "{self.norm}". Choose l1 or lsup.')
        ranges = {"mif": _FARTHEST, "maf": _FARTHEST, "mcs": 10**9, "budget": MOST_PROTOTYPES // 2}
        for name, most in ranges.items():
            if (value := getattr(self, name)) is not None and not 1 <= value <= most:
                raise TextscapeError(f"--{name} must be from 1 to {most:,}, not {value}.")
        if self.mif and self.maf and self.mif > self.maf:
            raise TextscapeError(f"--mif {self.mif} is above --maf {self.maf}. Lower it.")


class Level(NamedTuple):
    prototypes: Prototypes
    # The prototype of each fingerprint at level 0, and above it of each prototype a level down.
    owners: Ids
    limits: Limits


def learn_levels(fingerprints: Bytes, choices: Choices) -> list[Level]:
    """Level 0, and more until the top fits one screen."""
    lsup = choices.norm == "lsup"
    limits = limits_for(fingerprints, choices)
    levels = [Level(*learn(fingerprints, limits, lsup=lsup), limits)]
    sizes = np.bincount(levels[0].owners)
    while len(sizes) > SCREEN:
        # The largest go first, so that they become the prototypes and outliers do not.
        order = np.argsort(-sizes, kind="stable")
        children = levels[-1].prototypes.fingerprints[order]
        budget = max(len(sizes) // _FAN_OUT, SCREEN // 3)
        limits = limits_for(children, Choices(budget=budget, norm=choices.norm))
        prototypes, owners = learn(children, limits, lsup=lsup)
        while len(prototypes.fields) > 2 * budget:
            limits = Limits(*(math.ceil(1.03 * limit) for limit in limits))
            prototypes, owners = learn(children, limits, lsup=lsup)
        levels.append(Level(prototypes, owners[np.argsort(order)], limits))
        sizes = np.bincount(owners, sizes[order])
    return levels


def limits_for(fingerprints: Bytes, choices: Choices) -> Limits:
    """Limits under which about `budget` prototypes are committed.

    Part of the budget is spent on random fingerprints, and others are measured against those. MAF
    is so wide that the fingerprints which it misses would use up the rest. MIF is a distance that
    few come within.
    """
    count = len(fingerprints)
    budget = choices.budget or min(max(count // _FAN_OUT, math.isqrt(count), 1), _BUDGET)
    drawn = np.random.default_rng(0).permutation(count)
    known, probes = np.split(drawn, [max(min(budget // 2, count - 1), 1)])
    mif = maf = 1
    if len(probes):
        chosen = Prototypes(fingerprints[known], np.zeros(len(known), np.int32))
        _, gaps = chosen.nearest(fingerprints[probes[:_PROBES]], lsup=choices.norm == "lsup")
        reach = np.quantile(gaps, [0.02, max(1 - budget / count, 0.02)])
        mif, maf = (int(gap) + 1 for gap in reach)
    maf = choices.maf or max(maf, choices.mif or 1)
    mcs = choices.mcs or max(math.ceil(4 * count / budget), 2)
    return Limits(choices.mif or min(mif, maf), maf, mcs)


def joined(prototypes: Prototypes, fingerprints: Bytes, norm: Norm) -> Ids:
    """Where new fingerprints go, with nothing relearned: the nearest that fires, or the nearest."""
    owners, _ = prototypes.recognise(fingerprints, lsup=norm == "lsup")
    missed = owners < 0
    owners[missed], _ = prototypes.nearest(fingerprints[missed], lsup=norm == "lsup")
    return owners
