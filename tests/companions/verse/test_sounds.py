import pronouncing
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textscape.companions.verse import pronounce, rhyme_score, rhymes, scan
from textscape.companions.verse.sounds import features


@pytest.mark.parametrize("word", ["read", "tomato", "either", "don't"])
def test_every_variant_is_kept(word):
    assert pronounce(word.upper()) == (word, tuple(pronouncing.phones_for_word(word)), False)


@pytest.mark.parametrize(
    ("strange", "known"),
    [("blorf", "dwarf"), ("lov’d", "shoved"), ("o'er", "more"), ("sooooo", "go"), ("yeet", "feet")],
)
def test_a_strange_word_gets_a_marked_guess(strange, known):
    assert pronounce(strange).guessed
    assert rhyme_score(strange, known) == 1


@pytest.mark.parametrize("word", ["cat", "night", "cold", "money", "blue"])
def test_look_up_has_all_that_the_peer_has_and_only_rhymes(word):
    assert set(pronouncing.rhymes(word)) <= set(rhymes(word))
    assert word not in rhymes(word)
    assert {rhyme_score(word, other) for other in rhymes(word) if other.isalpha()} == {1}


def test_scores_fall_from_rhyme_to_near_rhyme_to_none():
    scores = [rhyme_score("time", other) for other in ("a lime!", "mine", "tide", "dog", "東京")]
    assert scores == sorted(set(scores), reverse=True)
    assert (scores[0], scores[-1]) == (1, 0)


@given(
    st.text(max_size=12) | st.text("abcdeilorsty'0", max_size=12), st.text("aeinorst", max_size=9)
)
def test_a_score_is_symmetric_and_in_range(a, b):
    assert 0 <= rhyme_score(a, b) <= 1
    assert rhyme_score(a, b) == pytest.approx(rhyme_score(b, a), abs=1e-3)


@given(*[st.lists(st.sampled_from(["T", "S", "M", "AY1", "IH0", "OW1"]), max_size=4)] * 2)
def test_the_kernel_finds_the_cheapest_alignment(a, b):
    def cheapest(a, b):
        if not a or not b:
            return sum(map(features._gap, a + b))
        return min(
            features._change(a[0], b[0]) + cheapest(a[1:], b[1:]),
            features._gap(a[0]) + cheapest(a[1:], b),
            features._gap(b[0]) + cheapest(a, b[1:]),
        )

    found = features.distances(*(features.runs_of([" ".join(run)]) for run in (a, b)))
    assert found[0, 0] == pytest.approx(cheapest(a, b), abs=1e-5)


@pytest.mark.parametrize(
    ("line", "marks", "metre"),
    [
        ("The curfew tolls the knell of parting day", "x/x/x/x/x/", "iambic pentameter"),
        ("There was an old man with a beard", "x/xx/xx/", "anapaestic trimeter"),
        ("Tyger Tyger, burning bright", "/x/x/x/", "trochaic tetrameter"),
        ("Remember happy people", "x/x/x/x", "iambic trimeter"),
        ("Happy return", "/xx/", None),
    ],
)
def test_known_lines_scan(line, marks, metre):
    found = scan(line)
    assert ("".join(word.stresses for word in found.words), found.metre) == (marks, metre)
