import numpy as np
import pytest

from tests.companions.nero import plain
from textscape.companions.nero.neat import species
from textscape.companions.nero.neat.genome import Shape, cross, from_links, minimal
from textscape.companions.nero.neat.networks import Networks
from textscape.companions.nero.neat.population import Population, Settings
from textscape.companions.nero.neat.structure import Innovations

SHAPE = Shape(3, 1, range(3))
FIELDS = ("innovation", "source", "target", "depth", "weight", "enabled")


@pytest.mark.parametrize("seed", range(5))
def test_grown_recurrent_networks_match_a_plain_one(seed):
    rng = np.random.default_rng(seed)
    genome = minimal(SHAPE, 1, rng)
    innovations = Innovations(SHAPE, [genome])
    networks = Networks(SHAPE, [genome])
    for round_ in range(60):
        genome = innovations.add_link(innovations.add_node(genome, rng), rng.normal(), rng)
        if round_ % 4 == 3:
            genome = innovations.remove_node(genome, rng)
        assert (np.diff(genome[:, 0]) > 0).all()
        networks.put(0, genome)
        oracle = plain.network([dict(zip(FIELDS, row, strict=True)) for row in genome], 3)
        for given in rng.normal(size=(4, 2)).astype(np.float32):
            actions = np.zeros((1, 1), np.float32)
            networks.think(np.array([[1], given[:1], given[1:]], np.float32), actions)
            assert actions[0, 0] == pytest.approx(oracle(given.tolist()), abs=1e-6)
    assert len(genome) > 80


def test_a_recurrent_link_remembers_the_last_step():
    networks = Networks(SHAPE, [from_links([(1, 3, 1.0), (3, 3, 1.0)])])
    actions = np.zeros((1, 1), np.float32)
    for pulse in (1, 0):
        networks.think(np.array([[1], [pulse], [0]], np.float32), actions)
    assert actions[0, 0] == pytest.approx(3**-0.5)


def test_the_same_split_in_two_genomes_gets_the_same_numbers():
    one, other = from_links([(1, 3, 0.5)]), from_links([(1, 3, -2.0)])
    innovations, rng = Innovations(SHAPE, [one, other]), np.random.default_rng(0)
    one, other = innovations.add_node(one, rng), innovations.add_node(other, rng)
    assert one.tolist() == [[0, 1, 3, 1, 0.5, 0], [1, 1, 4, 0.5, 1, 1], [2, 4, 3, 1, 0.5, 1]]
    assert (one[:, :4] == other[:, :4]).all()


def test_crossover_aligns_on_innovation_numbers_and_keeps_the_fitter_parents_structure():
    genes = from_links([(0, 3, 1.0), (1, 3, 2.0), (2, 3, 3.0), (3, 3, 4.0)])
    child, other = genes[[0, 2, 3]], genes[[1, 2]]
    other[:, 4] = 9
    cross(child, other, np.zeros(3), True)
    assert child[:, [0, 4]].tolist() == [[0, 1], [2, 6], [3, 4]]


def test_removal_shares_fitness_in_a_species_and_spares_the_young():
    fitness = np.array([2.0, 5, 6, 7, 0])
    assert species.weakest(fitness, np.array([0, 1, 1, 1, 1])) == 1
    assert species.weakest(fitness, np.array([0, 1, 2, 3, 4])) == 0
    assert species.weakest(np.array([0.0, 3]), np.array([0, 0])) == -1


def test_a_parent_species_is_drawn_by_its_mean_fitness_and_not_its_size():
    fitness, kinds = np.array([3.0, 1, 1, 1, 0]), np.array([0, 1, 1, 1, 0])
    dice = np.random.default_rng(0).random((2000, 3))
    pairs = np.array([species.parents(fitness, kinds, row) for row in dice])
    assert (kinds[pairs[:, 0]] == kinds[pairs[:, 1]]).all()
    assert 4 not in pairs
    assert (pairs[:, 0] == 0).mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize("target", [3, 9])
def test_the_threshold_steers_to_the_target_number_of_species(target):
    rng = np.random.default_rng(0)
    population = Population(SHAPE, Settings(species=target), rng)
    counts = []
    for _ in range(1500):
        population.replace(1 + rng.random(len(population)))
        counts.append(len(set(population.species)))
    assert np.mean(counts[500:]) == pytest.approx(target, abs=1)
