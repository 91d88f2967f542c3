import textscape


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
