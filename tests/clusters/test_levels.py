import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

from tests.clusters.test_prototypes import clumps, distance
from textscape.clusters import prototypes
from textscape.clusters.fingerprints import projection_of, quantised
from textscape.clusters.levels import SCREEN, Choices, joined, learn_levels
from textscape.errors import TextscapeError
from textscape.layout.space import by_classes, by_neighbours
from textscape.numerics.arrays import unit_rows


@settings(max_examples=25)
@given(st.integers(0, 99), st.integers(1, 900), st.sampled_from([None, 1]), st.booleans())
def test_every_member_lies_in_its_prototypes_field_and_the_top_fits(seed, count, maf, lsup):
    members = clumps(seed, count)
    for level in learn_levels(members, Choices(maf=maf, norm="lsup" if lsup else "l1")):
        known, fields = level.prototypes
        for member, owner in zip(members, level.owners, strict=True):
            assert distance(member, known[owner], lsup) < fields[owner]
        members = known
    assert len(members) <= SCREEN


@pytest.mark.parametrize("budget", [30, 300])
def test_derived_limits_spend_about_the_budget(budget):
    rows = np.random.default_rng(0).integers(0, 256, (5000, 64), np.uint8)
    assert (
        budget / 2
        < len(learn_levels(rows, Choices(budget=budget))[0].prototypes.fields)
        < 2 * budget
    )


def test_a_newcomer_joins_the_nearest_that_fires_or_else_the_nearest():
    known = prototypes.Prototypes(np.uint8([[0] * 64, [10] * 64]), np.int32([64, 6400]))
    newcomers = np.uint8([[0] * 64, [2] * 64, [255] * 64])
    assert joined(known, newcomers, "l1").tolist() == [0, 1, 1]


def test_limits_that_need_too_many_prototypes_are_refused(monkeypatch):
    monkeypatch.setattr(prototypes, "MOST_PROTOTYPES", 20)
    with pytest.raises(TextscapeError, match="over 20 prototypes"):
        learn_levels(clumps(0, 200), Choices(maf=1))


def test_distances_between_fingerprints_follow_those_between_vectors():
    rng = np.random.default_rng(0)
    vectors = unit_rows(np.float32(rng.normal(size=(80, 10)) @ rng.normal(size=(10, 128))))
    rows = quantised(vectors, projection_of(vectors, rng))
    assert np.corrcoef(pdist(vectors), pdist(rows, "cityblock"))[0, 1] > 0.97


def test_each_class_depends_on_its_own_third_of_the_bytes():
    rows, others = clumps(0, 50), clumps(1, 50)
    for axis in range(3):
        changed = rows.copy()
        changed[:, axis::3] = others[:, axis::3]
        moved = (by_classes(changed) != by_classes(rows)).any(axis=0)
        assert np.flatnonzero(moved).tolist() == [axis]


def test_neighbours_stay_near():
    rng = np.random.default_rng(0)
    rows = (rng.integers(9, 240, (10, 64)).repeat(3, 0) + rng.integers(9, size=(30, 64))).astype(
        "u1"
    )
    places = by_neighbours(rows)
    assert (cdist(places, places).argsort(axis=1)[:, 1] // 3 == np.arange(30) // 3).all()
