import gzip
import json
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from textscape import TextscapeError
from textscape.sources.word_vectors import read_word_vectors
from textscape.text.characters import fold

# As bytes, the first vector starts with a line end and holds a space.
ODD = struct.unpack("<f", b"\n \x80?")[0]
ENTRIES = [
    ("Paris", [ODD, 2]),
    ("Cat", [9, 9]),
    ("cat", [3, -4]),
    ("café", [0.5, 6]),
    ("CAT", [8, 8]),
]
LINES = "".join(f"{word} {a} {b}\n" for word, (a, b) in ENTRIES).encode()


def binary(end):
    return b"5 2\n" + b"".join(w.encode() + b" " + struct.pack("<2f", *v) + end for w, v in ENTRIES)


# Trained by fastText 0.9.2 on made-up lines. The JSON holds what its get_word_vector gave.
MODEL = Path(__file__).with_name("fasttext") / "model.bin"
FILES = {
    "glove": LINES,
    "glove with a spaced word": LINES.replace(b"Cat", b"cat food 7 7\nCat"),
    "text that opens with a spaced word": b"6 2\n\ncat 22 7 7\n" + LINES,
    "word2vec text": b"5 2\n" + LINES,
    "fasttext": b"5 2\n" + LINES.replace(b"\n", b" \n"),
    "saved on windows": b"\xef\xbb\xbf5 2\r\n" + LINES.replace(b"\n", b"\r\n") + b"\r\n",
    "word2vec binary": binary(b"\n"),
    "gensim binary": binary(b""),
    "gzipped": gzip.compress(binary(b"\n"), mtime=0),
}


def read(tmp_path, content, words=("cat", "dog", "paris", "cafe")):
    (tmp_path / "vectors").write_bytes(content)
    return read_word_vectors(tmp_path / "vectors", words, fold)


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_vectors(tmp_path, kind):
    assert read(tmp_path, FILES[kind]).tolist() == [[3, -4], [0, 0], [ODD, 2], [0.5, 6]]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_a_whole_fasttext_model_gives_what_fasttext_gives(tmp_path, packed):
    expected = json.loads(MODEL.with_suffix(".json").read_bytes())
    found = read(tmp_path, packed(MODEL.read_bytes()), [*map(fold, expected)])
    np.testing.assert_allclose(found, [*expected.values()], atol=1e-6)


def test_only_the_wanted_words_are_held(tmp_path):
    records = (b"w%d " % number + np.full(300, number, "<f4").tobytes() for number in range(20_000))
    (tmp_path / "large").write_bytes(b"20000 300\n" + b"".join(records))
    tracemalloc.start()
    found = read_word_vectors(tmp_path / "large", ["w19999", "w872"], fold)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found[:, -1].tolist() == [19999, 872]
    assert peak < (tmp_path / "large").stat().st_size / 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "first line"),
        (b"some plain words\n", "first line"),
        (binary(b"\n")[:-4], "breaks off"),
        (b"9 2\n" + LINES, "ends after 5 of its 9"),
        (b"a 1 2\ncat 1\n", '"cat" has 1 numbers'),
        (b"cat nan 1\n", "not finite"),
        (b"1 1\ncat 0.5 0.25\n", "has 2 numbers in place of 1"),
        (b"2 3\ncat 0.25 0.5\ndog 1.5 0.125\n", "has 2 numbers in place of 3"),
        (binary(b"").replace(b"5 2", b"4 2"), "goes on after"),
        (b"PK\x03\x04", "unpack it"),
        (MODEL.read_bytes()[:900], "breaks off"),
        (gzip.compress(LINES, mtime=0)[:-12], "Could not read"),
    ],
)
def test_a_bad_file_is_named_for_what_it_is(tmp_path, content, message):
    with pytest.raises(TextscapeError, match=message):
        read(tmp_path, content)
