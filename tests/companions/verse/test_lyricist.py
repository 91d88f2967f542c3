import json
import math

import polars as pl
import pytest

from textscape.companions.verse import Lyricist, rhyme_score
from textscape.companions.verse.lyrics.company import Company
from textscape.companions.verse.lyrics.rewording import reworded
from textscape.errors import TextscapeError

WINTER = ("As the winter air became more cold", "my heart grew warm and satisfied")


@pytest.fixture(scope="module")
def lyricist():
    return Lyricist()


def words_of(found):
    return {each.word for each in found}


def test_two_lines_are_given_endings_that_rhyme_and_fit(lyricist):
    pairs = {pair.words: pair for pair in lyricist.rhyme(*WINTER).pairs}
    assert pairs["chilled", "fulfilled"].lines[0] == "As the winter air became more chilled"
    assert not any("disease" in word for pair in pairs for word in pair)
    assert all(rhyme_score(*words) >= 0.6 for words in pairs)


@pytest.mark.parametrize(
    ("line", "defined"),
    [
        (WINTER[0], "temperature"),
        ("I sneezed all day and caught a cold", "infection"),
        ("I put my money in the bank", "financial"),
        ("we sat beside the river bank", "sloping land"),
        ("the birds began to fly", "through the air"),
        ("the spider caught a fly", "insects"),
    ],
)
def test_the_line_decides_the_sense(lyricist, line, defined):
    ending, _ = lyricist.related(line)
    assert defined in next(sense.definition for sense in ending.senses if sense.id == ending.sense)


def test_the_writer_can_choose_another_sense(lyricist):
    assert "coryza" not in words_of(lyricist.related(WINTER[0], depth=2)[1])
    assert "disease" in words_of(lyricist.related(WINTER[0], sense="cold.n.01", depth=2)[1])
    with pytest.raises(TextscapeError, match=r"Its senses are: cold\.a\.01"):
        lyricist.rhyme(*WINTER, senses=["dog.n.01", None])


def test_relations_and_depth_bound_the_walk(lyricist):
    def kinds(word, **options):
        return {each.word: each.relation for each in lyricist.related(word, **options)[1]}

    assert kinds("dog").items() >= {("canine", "broader"), ("puppy", "narrower")}
    assert "carnivore" not in kinds("dog")
    assert kinds("dog", depth=2)["carnivore"] == "broader"
    assert kinds("happy")["unhappy"] == "opposite"
    assert "opposite" not in kinds("happy", relations=["synonym"]).values()
    assert "sea" in kinds("fish")


def test_company_is_mutual_information_within_five_words_of_one_text():
    texts = ["fish in the deep sea, friend"] * 3 + ["fish 1 2 3 4 5 far", "next"]
    texts += ["friend of a friend"] * 30
    company = Company([pl.Series(texts[:2]), pl.Series(texts[2:])], "collection")
    assert [each.word for each in company.of("fishes")] == ["deep", "sea"]
    places = 5 + sum(len(text.split()) + 5 for text in texts)
    expected = math.log(3 / (10 * 4 * 3 / places + 0.2)) * math.log(4)
    assert company.scores("fish").max() == pytest.approx(expected)


def test_tests_of_sound_combine(lyricist):
    found = words_of(lyricist.words(rhyme="nation", alliterate="city", scans_like="x/x"))
    assert "salvation" in found
    assert not found & {"station", "vacation", "celebration"}
    near = words_of(lyricist.words(near="time"))
    assert "mine" in near or "line" in near
    assert "crime" not in near
    assert "only" in words_of(lyricist.words(sounds_like="lonely", k=3))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_topic_lists_narrow_a_search_and_relate_their_words(tmp_path, encoding):
    (tmp_path / "Boats.txt").write_text("# mine\r\nSail, whale\r\n\r\nhigh tide;keel", encoding)
    lyricist = Lyricist(topics=tmp_path)
    assert words_of(lyricist.words(rhyme="pale", topics="boats")) == {"sail", "whale"}
    assert words_of(lyricist.words(rhyme="ride", topics="boats")) == {"high tide"}
    assert ("keel", "topic") in [each[:2] for each in lyricist.related("whale")[1]]


def test_only_adjectives_and_adverbs_are_swapped_for_alliteration(lyricist):
    best = lyricist.alliterate("The huge moon made a strange mark")[0]
    assert best.alliteration > 3
    assert {old for old, _ in best.swaps} <= {"huge", "strange"}
    assert all(new.startswith("m") for _, new in best.swaps)


def test_a_swap_keeps_capitals_and_mends_the_article():
    assert reworded("A big, BIG day!", {1: "honest", 2: "vast"}) == "An honest, VAST day!"


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["rhyme", *WINTER], "chilled / fulfilled"),
        (["related", "dog"], "canine"),
        (["words", "--rhyme", "cat", "--alliterate", "hello"], "hat"),
        (["scan", "The curfew tolls the knell of parting day"], "iambic pentameter"),
        (["alliterate", "The huge moon"], "moon"),
    ],
)
def test_commands_print_text_or_json(cli, arguments, shown):
    assert shown in cli("verse", *arguments).out
    assert shown.split()[0] in str(json.loads(cli("verse", *arguments, "--json").out))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rhyme", "...", "cat"], "has 0 words"),
        (["words"], "Say which words"),
        (["words", "--rhyme", "東京"], "no English way"),
        (["related", "cat", "--depth", "9"], "from 0 to 4"),
        (["related", "cat", "--wordnet", "nowhere"], "has no index.noun"),
        (["words", "--topics", "nowhere.txt"], "cannot be read"),
    ],
)
def test_mistakes_get_a_message(cli, arguments, message):
    with pytest.raises(SystemExit, match=message):
        cli("verse", *arguments)
