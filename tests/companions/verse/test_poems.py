import io
import json
import os
import random
import signal
import subprocess
import sys
import time
from datetime import datetime

import distributed
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.companions.verse.verses import METRE_OF, WORDS, posts
from textscape.companions.verse import Material, rhyme_score
from textscape.companions.verse.poems import material as module
from textscape.companions.verse.poems.live import Listener
from textscape.companions.verse.poems.stream import batches_of, read_stream
from textscape.errors import TextscapeError
from textscape.sources import ReadOptions

FAMILY = {word: at for at, family in enumerate(WORDS) for word in family}
LONG, SHORT = "anapaestic trimeter", "anapaestic dimeter"
FORMS = {
    "couplets": ("aabbccddeeff", None),
    "limerick": ("aabba", [LONG, LONG, SHORT, SHORT, LONG]),
    "sonnet": ("ababcdcdefefgg", ["iambic pentameter"] * 14),
}
COUPLET = ["We waited for the morning train", "And then we walked home in the rain"]


def lines_of(poem):
    return [line for stanza in poem.stanzas for line in stanza]


def texts_of(poem):
    return [line.text for line in lines_of(poem)]


@pytest.fixture(scope="module")
def material():
    return Material(posts(random.Random(0).sample(list(METRE_OF), len(METRE_OF))))


@settings(max_examples=25)
@given(st.sampled_from(list(FORMS)), st.integers(0, 10**6), st.booleans())
def test_each_form_holds_its_scheme_and_metre(material, form, seed, chronological):
    lines = lines_of(material.poem(form=form, seed=seed, chronological=chronological))
    scheme, metres = FORMS[form]
    families = [FAMILY[line.last] for line in lines]
    assert len({line.last for line in lines}) == len(scheme)
    assert [families.index(each) for each in families] == [scheme.index(each) for each in scheme]
    if metres:
        assert [METRE_OF[line.text] for line in lines] == metres
    if chronological:
        assert [line.date for line in lines] == sorted(line.date for line in lines)


def test_a_seed_fixes_the_poem(material):
    assert material.poem(seed=1) == material.poem(seed=1) != material.poem(seed=2)


def test_two_subjects_alternate(material):
    texts = texts_of(material.poem(["sailors", "farming farmer"]))
    assert [text.split()[1] for text in texts] == ["sailor", "farmer"] * 6


def test_a_range_of_dates_includes_both_ends(material):
    poem = material.poem(since="2024-03-02", until="2024-03-03", couplets=12)
    assert {line.date.day for line in lines_of(poem)} == {2, 3}
    with pytest.raises(TextscapeError, match="--since cannot be"):
        material.poem(since="Tuesday")


def test_only_the_earliest_original_english_line_of_the_right_length_is_used():
    dropped = [
        "RT @someone: I never want to fly again by plane",
        "@someone you should have left it on the chain",
        "Nous avons toujours mangé du pain",
        "Such pain",
        "It was " + "very " * 9 + "plain",
        "we waited for the MORNING train!!",
        "I answered that it was a drain",
    ]
    rows = posts([*dropped, "We waited for the morning train https://a.example #late", COUPLET[1]])
    rows[5]["date"] = datetime(2025, 1, 1)
    rows[6]["in_reply_to_status_id"] = 5
    poem = Material(rows).poem(couplets=3)
    assert {line.text: line.author for line in lines_of(poem)} == dict(
        zip(COUPLET, ["writer7", "writer8"], strict=True)
    )
    expected = {"reposts": 1, "replies": 2, "not_english": 1, "wrong_length": 2, "duplicates": 1}
    assert poem.counts.items() >= expected.items()
    assert "found 1" in poem.notes[0]


def test_posts_that_all_address_an_account_are_not_replies():
    assert len(Material([f"@firm {text}" for text in METRE_OF]).poem().stanzas) == 6


def test_near_rhymes_are_used_only_on_request():
    material = Material(["I never had the time", "And nothing here is mine"])
    with pytest.raises(TextscapeError, match="--near"):
        material.poem()
    assert 0.6 < rhyme_score(*texts_of(material.poem(near=True))) < 1


@pytest.mark.parametrize(
    "texts",
    [
        ["I know a place where we can live", "The clock has nearly got to five"],
        ["We waited for the morning train", "And then we missed the evening train"],
        ["", "東京", "?!"],
        ["of the", "and so"],
    ],
)
def test_what_does_not_surely_rhyme_makes_no_poem(texts):
    with pytest.raises(TextscapeError, match="too little"):
        Material({"text": text} for text in texts).poem()


def test_a_shortfall_says_what_is_short():
    with pytest.raises(
        TextscapeError, match=r"7 pairs .* iambic pentameter; found 2.*fits 6 lines"
    ):
        Material(list(METRE_OF)[:6]).poem(form="sonnet")


def test_a_book_is_read_by_sentences(tmp_path, cli):
    book = tmp_path / "book.txt"
    book.write_text(
        "It was late. 'We waited for the morning train,' -- so said Mr. Brown to all of the\n"
        "people there who would listen. And then we walked\nhome in the rain.\n\nThe end.\n"
    )
    printed = cli("verse", "poem", book).out
    assert sorted(printed.splitlines()) == [COUPLET[1] + ".", COUPLET[0]]


def test_a_collection_or_part_of_one_is_a_source(build, cli):
    path = build(pl.DataFrame(posts()), label="none").path
    poem = json.loads(cli("verse", "poem", path, "--where", "farmer", "--json").out)
    lines = [line for stanza in poem["stanzas"] for line in stanza]
    assert len(lines) == 12
    assert all("farmer" in line["text"] and line["author"] and line["date"] for line in lines)


def test_dask_gives_the_same_poem(monkeypatch):
    whole = Material(posts()).poem("sailor", form="sonnet")
    monkeypatch.setattr(module, "_LINES_A_SHARE", 50)
    with distributed.LocalCluster(
        n_workers=1, processes=False, host="127.0.0.1", protocol="tcp://", dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:  # fmt: skip
        remote = Material(posts(), scheduler=cluster.scheduler_address)
        assert remote.poem("sailor", form="sonnet") == whole
        assert cluster.scheduler.n_tasks > 3


def test_a_couplet_comes_while_the_stream_is_still_open():
    source, sink = os.pipe()
    listener = Listener()
    with os.fdopen(source, "rb") as stream, os.fdopen(sink, "wb", 0) as feed:
        batches = read_stream(stream, ReadOptions(), None)

        def say(line):
            feed.write(line.encode() + b"\r\n")
            return listener.hear(next(batches))

        first = {"text": COUPLET[0], "user": {"screen_name": "ann"}, "date": "2024-03-01"}
        assert say(json.dumps(first)) == say("{broken") == say(COUPLET[0]) == []
        ((one, two),) = say(COUPLET[1])
        assert (one.author, one.date, two.text) == ("ann", datetime(2024, 3, 1), COUPLET[1])
        assert say("I left my keys inside the plane") == []


def test_a_stream_goes_on_past_posts_that_lack_a_field():
    records = [{"delete": 1}, {"text": "東京", "n": [1]}, {"text": COUPLET[0], "who": "ann"}]
    records += [{"text": COUPLET[1], "at": "2024-03-01"}]
    arrivals = ([{"text": ""} | record] for record in records)
    listener = Listener()
    *_, [(one, two)] = map(listener.hear, batches_of(arrivals, ReadOptions(date="at"), "who"))
    assert (one.author, one.date, two.author, two.date.day) == ("ann", None, None, 1)
    assert len(list(Listener("train walking").follow(records))) == 1


def test_an_empty_part_of_a_collection_is_too_little(news):
    with pytest.raises(TextscapeError, match="0 texts gave 0"):
        Material(news, where="zzzz").poem("rain", form="sonnet")


@pytest.mark.skipif(os.name != "posix", reason="It sends a signal.")
def test_ctrl_c_ends_a_silent_stream():
    with subprocess.Popen(
        [sys.executable, "-m", "textscape", "verse", "poem", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # A shell's background jobs ignore the signal, and their children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        print(*COUPLET, sep="\n", file=process.stdin, flush=True)
        assert process.stdout.readline().strip() == COUPLET[0]
        time.sleep(0.3)  # For it to be waiting again. It must end even if it is not.
        process.send_signal(signal.SIGINT)
        assert process.wait(60) in (0, 130)


@pytest.mark.parametrize("form", ["couplets", "sonnet"])
def test_standard_input_is_a_source(cli, monkeypatch, form):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(METRE_OF).encode())))
    poem = json.loads(cli("verse", "poem", "-", "--about", "sailor", "--form", form, "--json").out)
    texts = [line["text"] for stanza in poem["stanzas"] for line in stanza]
    assert len(texts) >= 14
    assert all("sailor" in text for text in texts)


def test_a_poem_that_misses_its_subject_says_so():
    material = Material(posts([*COUPLET, "They lost the luggage of a giraffe"]))
    assert material.poem("rain", couplets=1).notes == []
    assert 'No line that mentions "luggage"' in material.poem("luggage", couplets=1).notes[0]
