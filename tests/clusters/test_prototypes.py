import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textscape.clusters.prototypes import Limits, Prototypes, learn


def distance(a, b, lsup):
    gaps = np.abs(a.astype(int) - b)
    return gaps.max() if lsup else gaps.sum()


def learn_slowly(rows, limits, lsup):
    known, fields, members = [], [], []

    def present(row):
        gaps = [distance(rows[row], other, lsup) for other in known]
        firing = [(gap, at) for at, gap in enumerate(gaps) if gap < fields[at]]
        if not firing:
            known.append(rows[row]), fields.append(limits.maf), members.append([])
        gap, owner = min(firing, default=(0, len(known) - 1))
        members[owner].append((row, gap))
        if len(members[owner]) > limits.mcs and fields[owner] > limits.mif:
            gaps = sorted(gap for _, gap in members[owner])
            fields[owner] = max(limits.mif, gaps[len(gaps) // 2])
            outside = [row for row, gap in members[owner] if gap >= fields[owner]]
            members[owner] = [member for member in members[owner] if member[1] < fields[owner]]
            for row in outside:
                present(row)

    for row in range(len(rows)):
        present(row)
    return known, fields, members


def clumps(seed, count):
    rng = np.random.default_rng(seed)
    centres = rng.integers(0, 256, (4, 64))[rng.integers(4, size=count)]
    noise = rng.integers(-20, 21, (count, 64)) * rng.integers(0, 4, (count, 1))
    return (centres + noise).clip(0, 255).astype(np.uint8)


@given(
    st.integers(0, 999),
    st.integers(0, 60),
    st.integers(1, 40),
    st.integers(0, 150),
    st.integers(1, 9),
    st.booleans(),
)
def test_learning_equals_a_slow_reference(seed, count, mif, more, mcs, lsup):
    rows, scale = clumps(seed, count), 1 if lsup else 40
    limits = Limits(mif * scale, (mif + more) * scale, mcs)
    prototypes, owners = learn(rows, limits, lsup=lsup)
    known, fields, members = learn_slowly(rows, limits, lsup)
    np.testing.assert_array_equal(prototypes.fingerprints, np.reshape(known, (-1, 64)))
    assert prototypes.fields.tolist() == fields
    placed = sorted((row, owner) for owner, each in enumerate(members) for row, _ in each)
    assert placed == list(enumerate(owners.tolist()))


@given(st.integers(0, 999), st.booleans())
def test_the_nearest_prototype_is_found_whatever_its_field(seed, lsup):
    known, rows = clumps(seed, 30), clumps(seed + 1, 10)
    prototypes = Prototypes(known, np.ones(30, np.int32))
    gaps = np.array([[distance(row, other, lsup) for other in known] for row in rows])
    np.testing.assert_array_equal(
        prototypes.nearest(rows, lsup=lsup), [gaps.argmin(1), gaps.min(1)]
    )
    assert (prototypes.recognise(rows, lsup=lsup)[0] == -1).all()
