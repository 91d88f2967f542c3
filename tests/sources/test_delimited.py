import bz2
import csv
import gzip
import io
import lzma
from datetime import datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.loading import CASES, QUICK, load, refusal
from textscape.columns import DATE, ID, Columns
from textscape.sources import batch

ROWS = [
    ["id", "text", "stars"],
    ["007", "The café was closed, nobody answered", "1"],
    ["008", 'Très bon accueil; she said "merci"', "4"],
    ["009", "Größe und Qualität\npassen", "5"],
]


def written(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


CLEAN = written(ROWS)
SAVED = {
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "bars": written(ROWS, delimiter="|"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Comments, spring\n\n" + CLEAN,
    "padded title": "Comments,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-01-31\nDate,today\n\n" + CLEAN,
    "group headings": "Who,What,\n" + CLEAN,
    "separator line": "sep=;\n" + written(ROWS, delimiter=";"),
    "empty rows": "\n" + written([ROWS[0], [], *ROWS[1:3], ["", "", ""], ["  "], ROWS[3], []]),
    "empty column": written([[*row, ""] for row in ROWS]),
    "empty cells past the header": written([ROWS[0], *([*row, "", ""] for row in ROWS[1:])]),
    "spaces": written(ROWS, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "spaces in the header": CLEAN.replace("id,text,stars", " id , text ,stars "),
    "totals": CLEAN + "Total,,10\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "joined files": written([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "backslashes": CLEAN.replace('""merci""', r"\"merci\""),
    "windows encoding": CLEAN.encode("cp1252"),
    "mac encoding": CLEAN.encode("mac-roman"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(save, way):
    found = load(save("table.CSV", SAVED[way])).frame.drop(ID, DATE)
    assert found.columns == ROWS[0]
    assert found.rows() == [(id, text, int(stars)) for id, text, stars in ROWS[1:]]


def test_a_spreadsheet_export_keeps_its_ids_accents_dates_and_scores():
    found = load(CASES / "spreadsheet-export.csv")
    assert found[ID] == ["007", "008", "009"]
    assert found.texts[0] == "Café was closed;\nnobody answered"
    assert found.texts[2] == "Größe und Qualität passen"
    assert found[DATE] == [datetime(2021, 4, 13), datetime(2021, 5, 2), datetime(2021, 5, 3)]
    assert found["Score"] == [1.5, 4.5, 5]
    assert "1 row above the table" in found.notes


def test_a_long_cell_is_whole():
    found = load(CASES / "long-cell.csv")
    assert found.frame.height == 2
    assert found.texts[0].endswith("lighthouse")


def test_a_byte_order_mark_is_no_part_of_the_first_name():
    assert load(CASES / "byte-order-mark.csv").columns == Columns(("text",), label="label")


def test_every_column_is_kept_under_its_own_name():
    found = load(CASES / "own-column-names.csv")
    assert (found["x"], found["cluster"]) == (["north", "south", "east"], ["k1", "k2", "k3"])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Москва столица России и большой город", "cp1251"),
        ("図書館で本を読みました", "cp932"),
        ("今天天气很好，我们去公园", "gbk"),
        ("It’s only £5 – the waiter said that was “cheap” for the area", "cp1252"),
    ],
)
def test_the_encoding_is_recognised(save, text, encoding):
    assert load(save("a.csv", f"id,text\n1,{text}\n", encoding)).texts == [text]


def test_the_encoding_is_recognised_from_letters_late_in_the_file(save, small_batches):
    content = "n,text\n" + "1,plain words\n" * 50 + "2,Très bon accueil à la réception\n"
    assert load(save("a.csv", content, "cp1252")).texts[-1] == "Très bon accueil à la réception"


def test_a_given_encoding_is_used_and_a_wrong_one_is_refused(save):
    path = save("a.csv", "text\nfine\nκαλά\n", "iso8859-7")
    assert load(path, encoding="iso8859-7").texts == ["fine", "καλά"]
    assert "line 3 is not UTF-8" in refusal(path, encoding="utf-8")
    assert 'no encoding "greeek"' in refusal(path, encoding="greeek")


@pytest.mark.parametrize("separator", [",", "\t"])
def test_words_for_nothing_and_stray_quotes_are_text(save, separator):
    texts = ["NA", "null", 'a 36" screen', '"Good" and "bad"', '"open', 'a 5" nail', "a\0b", "'x'"]
    lines = [f"{text}{separator}{text}x" for text in texts]
    found = load(save("a.csv", "\n".join([f"text{separator}id", *lines])))
    assert found.texts == texts


@pytest.mark.parametrize("separator", ";\t|")
def test_commas_and_lines_inside_texts_do_not_hide_the_separator(save, separator):
    text = "Net 3,722,000 vs 3,103,000\nSales rose, he said,\nto a record\n" * 10 + "End"
    rows = [["text", "id"], *([text, number] for number in range(60))]
    assert load(save("a.csv", written(rows, delimiter=separator))).texts == [text] * 60


def test_lists_inside_cells_do_not_hide_the_separator(save):
    found = load(save("a.csv", "tags,text\n" + "red;green;blue;grey,Late\n" * 9))
    assert found.texts == ["Late"] * 9


def test_english_with_a_few_accents_is_read_as_windows_wrote_it(save):
    texts = ["The parcel came a week late"] * 30 + ["Ask for René at the café", "Zoë’s fiancé"]
    assert load(save("a.csv", "\n".join(["text", *texts]), "cp1252")).texts == texts


def test_a_quote_never_closed_swallows_no_rows(save):
    assert load(save("a.tsv", 'id\ttext\n1\t"so it goes\n2\tnext\n')).texts == [
        '"so it goes',
        "next",
    ]
    assert "line 3 opens a quote" in refusal(save("a.csv", 'id,text\n1,a\n2,"cut\nsho'))


def test_a_row_with_too_many_cells_is_refused_with_its_line(save):
    path = save("a.csv", 'Title\nid,text\n1,"two\nlines"\n2,b\n3,c\n4,late, again\n')
    assert f"{path} line 7 has 3 cells, but the header has 2" in refusal(path)


def test_a_row_may_leave_out_its_last_cells(save):
    assert load(save("a.csv", "text,note\nfirst\nsecond,b\n"))["note"] == [None, "b"]


@pytest.mark.parametrize("header", ["text\n", "Tweets\n", "Export\n\nreview\n", ""])
def test_one_column_keeps_its_commas(save, header):
    texts = ["It came late, and broken.", "Fine", "Good, cheap, fast", "No; never", "Yes, yes"]
    assert load(save("a.csv", header + "\n".join(texts))).texts == texts


def test_a_table_without_a_header_loses_no_row(save):
    found = load(
        save("a.tsv", "ham\tSee you soon\nspam\tWin a prize\nham\tOn my way\nspam\tCall\n")
    )
    assert found.texts == ["See you soon", "Win a prize", "On my way", "Call"]
    assert found.columns.label == "column_1"
    assert "no header" in found.notes


@pytest.mark.parametrize(
    ("content", "header", "rows"),
    [
        ("who,kind,what\nAnn,comment,boats\n\nBob,review,cars\nCy,post,maps\n", "who kind what", 3),
        ("v1,v2,,\nham,Go now,,\nspam,Free entry,,\nham,Ok,a,b\n", "v1 v2 column_3 column_4", 3),
        (",,text\n1,2,hello there\n2,3,and again\n", "column_1 column_2 text", 2),
        ("Place,Remarks,2019,2020\nOslo,cold,1,2\nRome,warm,3,4\n", "Place Remarks 2019 2020", 2),
        ("Feedback\nwho,said\nAnn,too loud\nBob,too cold\n", "who said", 2),
        ("text\nlate, again\nwet, torn\n", "text", 2),
    ],
)
def test_an_odd_header_is_still_the_header(save, content, header, rows):
    found = load(save("a.csv", content)).frame.drop(ID, DATE)
    assert (found.columns, found.height) == (header.split(), rows)


def test_a_surveys_questions_are_a_header(save):
    content = "What did you like about the course?,Who are you?\nThe pace was good,a student\n"
    assert load(save("a.csv", content)).texts == ["The pace was good"]


def test_empty_and_repeated_names_are_made_distinct(save):
    found = load(save("a.csv", ",text,text,*\n0,one,two,x\n"))
    assert found.frame.drop(ID, DATE).rows(named=True) == [
        {"column_1": 0, "text": "one", "text_2": "two", "(*)": "x"}
    ]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "n/a", "−3", "#DIV/0!"], [1, None, -3, None]),
        (["1,234.5", "(2.5)", "3-", "1e3"], [1234.5, -2.5, -3.0, 1000.0]),
        (["1.234,5", "2\u00a0000,25", "-0,5"], [1234.5, 2000.25, -0.5]),
        (["12.0", "1,200,000"], [12, 1_200_000]),
        (["TRUE", "false", ""], [True, False, None]),
        (["1234567890123456789012", "1"], None),
        (["01234", "56789"], None),
        (["+4412345", "+331234"], None),
        (["1,200", "3"], None),
        (["NA", "none"], None),
    ],
)
def test_numbers_are_read_only_where_nothing_is_lost(save, cells, values):
    rows = [["text", "value"], *(["words", cell] for cell in cells)]
    found = load(save("a.csv", written(rows, delimiter=";")))["value"]
    assert repr(found) == repr(values or cells)


def test_other_columns_settle_what_a_point_means(save):
    found = load(save("a.csv", "text;price;sold\nfirst;1,5;1.200\nsecond;2,25;3\n"))
    assert (found["price"], found["sold"]) == ([1.5, 2.25], [1200, 3])


def test_a_type_that_changes_late_holds_for_the_whole_column(save, small_batches):
    found = load(save("a.csv", "text,a,b\n" + "words,1,1\n" * 100 + "words,1.5,one\n"))
    assert found.batches > 2
    assert (found["a"], found["b"]) == ([1.0] * 100 + [1.5], ["1"] * 100 + ["one"])


def test_a_repeated_id_is_traced_to_its_lines_across_batches(save, small_batches):
    rows = [["id", "text"], *([str(n), "two\nlines"] for n in range(50)), ["3", "again"]]
    path = save("a.csv", written(rows))
    assert f'"3" is at both {path} line 8 and {path} line 102' in refusal(path)


@pytest.mark.parametrize("content", ["", "\n\n", "id,text\n"])
def test_a_table_with_no_rows_is_refused(save, content):
    assert "no documents" in refusal(save("a.csv", content))


def test_input_past_a_limit_is_refused(save, monkeypatch):
    monkeypatch.setattr(batch, "MAX_DOCUMENT_BYTES", 10_000)
    monkeypatch.setattr(batch, "BATCH_BYTES", 1000)
    assert "line 2 holds a document of over" in refusal(save("a.csv", "text\n" + "a" * 20_000))
    monkeypatch.setattr(batch, "BATCH_BYTES", 10**6)
    assert "expands to over" in refusal(save("b.txt.gz", gzip.compress(b"aaaaaaaaa\n" * 3 * 10**5)))


def test_a_damaged_archive_is_refused(save):
    assert "damaged archive" in refusal(save("a.csv.gz", gzip.compress(CLEAN.encode())[:-20]))
    for pack in (gzip.compress, bz2.compress, lzma.compress):
        packed = pack(CLEAN.encode())
        assert "a.csv" in refusal(save("a.csv", packed[:30] + b"\xff" * 20 + packed[50:]))


CELL = st.text("ab é,;|\t\"\n'\\", max_size=12).map(lambda text: f"w{text}w")


@QUICK
@given(
    st.lists(st.tuples(CELL, CELL), min_size=1, max_size=30),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_whatever_the_csv_module_writes_is_read_back(
    save, small_batches, rows, separator, quoting, end
):
    content = written(
        [("text", "other"), *rows], delimiter=separator, quoting=quoting, lineterminator=end
    )
    assert load(save("a.csv", content)).frame.select(pl.nth(0, 1)).rows() == rows


def test_one_damaged_byte_does_not_change_the_encoding(save):
    found = load(save("a.csv", "text\nTrès bon café\n".encode() + b"cut \xc3 off\n"))
    assert found.texts == ["Très bon café", "cut \ufffd off"]
    assert "a.csv line 3" in found.notes


@pytest.mark.parametrize(
    ("row", "texts"), [(",,kg", []), (",,-", []), (",,3", [""]), ("c,,n/a", [""]), (",Ok,", ["Ok"])]
)
def test_a_row_of_units_is_no_document(save, row, texts):
    found = load(save("a.csv", f"id,text,weight\n{row}\na,Light,1\nb,Heavy,20\n"))
    assert found.texts == [*texts, "Light", "Heavy"]
    assert ("1 row of units" in found.notes) == (not texts)


@pytest.mark.parametrize(
    ("rows", "dropped"),
    [
        (["Start Date,Progress,Your rating,Why?", "{startDate},{progress},{rate},{why}"], True),
        ([",,Response,Open-Ended Response"], True),
        (["unknown,unknown,unknown,Too loud"], False),
        ([",,,Too loud"], False),
    ],
)
def test_a_surveys_further_header_rows_are_no_documents(save, rows, dropped):
    answers = [f"2024-01-31,100,{n},Too cold" for n in range(5)]
    found = load(save("a.csv", "\n".join(["StartDate,Progress,Q1,Q2", *rows, *answers])))
    assert found.texts == ["Too loud"] * (not dropped) + ["Too cold"] * 5
    assert ("below the header" in found.notes) == dropped


@pytest.mark.parametrize("name", ["a.txt", "a.dat", "SMSCollection"])
@pytest.mark.parametrize("separator", ",;|\t")
def test_a_table_is_known_under_any_plain_name(save, name, separator):
    rows = [["It came late", "sad"], ["It was warm", "glad"]] * 3
    found = load(save(name, written(rows, delimiter=separator)))
    assert (found.texts, found.columns.label) == ([text for text, _ in rows], "column_2")


@pytest.mark.parametrize("line", ["Late, and broken", "10:00:01,250 disk is full"])
def test_punctuation_makes_no_table_of_a_text_file(save, line):
    assert load(save("a.txt", f"{line}\n" * 5)).texts == [line] * 5


def test_a_text_file_of_two_rows_and_no_last_line_end_is_a_table(save):
    assert load(save("a.txt", "id\ttext\n1\tIt came late")).texts == ["It came late"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "gbk"])
def test_a_long_text_file_is_a_table_in_any_encoding(save, encoding):
    text = "今天天气很好，我们去公园" if encoding == "gbk" else "Très bon accueil à la réception"
    content = "n\ttext\r\n" + f"1\t{text}\r\n" * 3000
    assert load(save("a.txt", content, encoding)).texts == [text] * 3000


def test_a_stray_tab_does_not_split_a_table_with_another_separator(save):
    path = save("a.psv", "id|text\n1|It froze\tsolid\n2|It melted\n3|It boiled\n")
    assert load(path).texts == ["It froze\tsolid", "It melted", "It boiled"]


def test_chinese_lines_with_a_comma_each_are_no_table(save):
    lines = ["床前明月光,疑是地上霜。", "举头望明月,低头思故乡。", "白日依山尽,黄河入海流。"]
    found = "".join(load(save("a.txt", "\n".join(lines))).texts)
    assert all(line in found for line in lines)
