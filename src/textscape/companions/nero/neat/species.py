"""Species: who is removed, who breeds, and who belongs together.

A fitness is positive, or 0 for one who is too young to judge.
"""

import numpy as np

from textscape.companions.nero.neat.genome import Floats, Ints
from textscape.numerics.kernel import kernel


@kernel
def weakest(fitness: Floats, species: Ints) -> int:
    """The judged one with the lowest fitness over its species' size, but never the very best."""
    best = 0
    for i in range(len(fitness)):
        if fitness[i] > fitness[best]:
            best = i
    found, lowest = -1, np.inf
    for i in range(len(fitness)):
        size = 0
        for other in range(len(species)):
            size += species[other] == species[i]
        if i != best and 0 < fitness[i] < lowest * size:
            found, lowest = i, fitness[i] / size
    return found


@kernel
def parents(fitness: Floats, species: Ints, dice: Floats) -> tuple[int, int]:
    """Draw a species by its mean fitness, and hold two tournaments in it. The fitter comes first.

    The first die draws the species, and each of the others an entrant.
    """
    # A member's ticket is its share of its species' mean.
    tickets = np.empty(len(fitness))
    total = 0.0
    for i in range(len(fitness)):
        judged = 0
        for other in range(len(fitness)):
            judged += (species[other] == species[i]) & (fitness[other] > 0)
        total += fitness[i] / max(judged, 1)
        tickets[i] = total
    drawn = 0
    while tickets[drawn] <= dice[0] * total and tickets[drawn] < total:
        drawn += 1

    members = np.empty(len(fitness), np.int64)
    count = 0
    for i in range(len(fitness)):
        if species[i] == species[drawn] and fitness[i] > 0:
            members[count] = i
            count += 1
    first = second = -1
    for die in range(1, len(dice)):
        entrant = members[int(dice[die] * count)]
        if die % 2 and (first < 0 or fitness[entrant] > fitness[first]):
            first = entrant
        if not die % 2 and (second < 0 or fitness[entrant] > fitness[second]):
            second = entrant
    return (first, second) if fitness[first] >= fitness[second] else (second, first)


@kernel
def reassign(distances: Floats, births: Ints, by_age: Ints, threshold: float, species: Ints) -> int:
    """Put each genome in the species of the nearest elder within the threshold, and count them.

    From the oldest down, one with no such elder becomes an elder. It keeps its species' number, or
    founds a new species if an older elder has that.
    """
    elders = np.empty(len(species), np.int64)
    for end in range(len(by_age)):  # An insertion sort, since only the newborn is out of place.
        i = end
        while i and births[by_age[i - 1]] > births[by_age[i]]:
            by_age[i - 1], by_age[i] = by_age[i], by_age[i - 1]
            i -= 1
    count = newest = 0
    for number in species:
        newest = max(newest, number)
    for one in by_age:
        nearest, least, taken = -1, threshold, False
        for place in range(count):
            elder = elders[place]
            taken |= species[elder] == species[one]
            if distances[one, elder] < least:
                nearest, least = elder, distances[one, elder]
        if nearest >= 0:
            species[one] = species[nearest]
            continue
        if taken:
            newest += 1
            species[one] = newest
        elders[count] = one
        count += 1
    return count
