import polars as pl
import pytest

from textscape.text.language import recognise
from textscape.text.vocabulary import is_content, vocabulary_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("请先用 apt-get install 安装这个软件包，然后运行 systemctl restart 命令。", "chinese"),
        ("まず apt-get install でパッケージを入れて、systemctl restart を実行します。", "japanese"),
        ("The word for library is written 図書館 in the books that we read there.", "english"),
    ],
)
def test_a_language_is_recognised_among_words_of_another_script(text, language):
    assert recognise([text] * 20) == language


@pytest.mark.parametrize(
    ("language", "grammar", "subject"),
    [("english", "für", "fur"), ("french", "the", "thé"), ("japanese", "can", "缶詰")],
)
def test_foreign_grammar_is_no_subject_but_its_look_alike_is(language, grammar, subject):
    vocabulary = vocabulary_of(pl.Series([grammar, subject]), language)
    assert is_content(vocabulary, language, []).tolist() == [False, True]
