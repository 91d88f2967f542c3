"""NERO: train teams of robots by real-time neuro-evolution, then send them to battle."""

from textscape.companions.nero.battles import fight
from textscape.companions.nero.curricula import read_curriculum
from textscape.companions.nero.lessons import Enemy, Lesson, Rewards
from textscape.companions.nero.tasks.benchmark import benchmark
from textscape.companions.nero.teams import Teams

__all__ = ["Enemy", "Lesson", "Rewards", "Teams", "benchmark", "fight", "read_curriculum"]
