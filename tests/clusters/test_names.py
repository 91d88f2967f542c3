import numpy as np
import polars as pl
import scipy.sparse

import textscape
from textscape.clusters.names import Namer
from textscape.clusters.phrases import Phrases
from textscape.clusters.tree import Node
from textscape.numerics.sparse import Sparse
from textscape.text.strings import strings_of


def words_of(texts, path, **options):
    return {
        word
        for cluster in textscape.build(texts, path, **options).clusters()
        for word in cluster.words
    }


def test_a_katakana_word_is_never_cut(tmp_path):
    whole = [
        "アカウント",
        "マウント",
        "カウントダウン",
        "サラマウント",
        "パラマウント",
        "ディレクトリ",
        "フリーソフトウエアー",
    ]
    whole += ["パッケージ", "ネットワーク", "カーネル", "シェル", "エディター", "サーバー"]
    texts = [f"{word}の{whole[n % len(whole)]}です" for word in whole for n in range(7, 13)]
    found = words_of(texts, tmp_path / "ja", language="japanese")
    assert {"アカウント", "フリーソフトウエアー"} & found
    assert found <= set(whole)


def test_headlines_do_not_put_a_name_in_capitals(tmp_path):
    texts = [f"ACME RAISES PRICES {n}\n\nThe firm raises its prices." for n in range(3)]
    texts += ["SHELL RAISES PRICES", "A violin and a piano.", "A piano from NASA."]
    found = " ".join(words_of(texts, tmp_path / "news")).split()
    assert {"raises", "NASA"} <= set(found)
    assert "RAISES" not in found


def test_a_cluster_is_named_by_what_runs_through_it_and_not_by_one_corner():
    # Leaves 0 to 7 are the cluster. Fewer of its documents say "harvest", but in every leaf.
    held = {"harvest": [3] * 8 + [0], "signature": [30] + [0] * 8, "thank": [4] * 8 + [0]}
    matrix = scipy.sparse.csr_array(np.array(list(held.values()), np.float32).T)
    terms = strings_of(pl.Series(list(held)))
    documents = Sparse(matrix.indptr, matrix.indices, matrix.data, len(held))
    namer = Namer(Phrases(terms, terms, documents, np.array([30] * 8 + [500])))
    assert namer.name([Node(1, 0, 8)])[0].words[0] == "harvest"
    assert namer.name([Node(3, 0, 1)])[0].words[0] == "signature"


def test_another_language_s_grammar_names_nothing_but_the_same_spelling_may(tmp_path):
    english = [f"Bees die in the cold when their hive number {n} is wet." for n in range(30)]
    german = [f"Die Bahn hat nun die Strecke mit {n} Zügen, aber nur bis Köln." for n in range(8)]
    collection = textscape.build(english + german, tmp_path / "mixed", language="english")
    by_size = {it.size: " ".join(it.words).lower().split() for it in collection.clusters(k=2)}
    assert "die" in by_size[30]
    assert "strecke" in by_size[8]
    assert not {"die", "hat", "nun", "mit", "aber", "nur", "bis"} & set(by_size[8])


def test_long_documents_are_named_by_what_they_repeat(tmp_path):
    def book(subject, aside, n):
        return f"{aside}. " + f"The {subject}, and so on and on it is with all of them. " * (90 + n)

    books = [book(*it, n) for it in [("whale", "footnote"), ("desert", "errata")] for n in range(6)]
    collection = textscape.build(books, tmp_path / "books")
    assert {it.name for it in collection.clusters(k=2)} == {"whale", "desert"}
