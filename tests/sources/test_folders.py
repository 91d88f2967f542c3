from datetime import datetime

import pytest

from tests.sources.loading import load, refusal
from textscape.columns import DATE, ID, Columns
from textscape.sources import folders


def test_a_folder_gives_sorted_documents_labelled_by_sub_folder(save, tmp_path):
    save("sport/b.TXT", "A late goal\r\nwon it.\r\n")
    save("food/old/a.txt", "Très bon accueil à la réception", "cp1252")
    save("empty.txt", "")
    for name in (".hidden.txt", ".git/a.txt", "news.textscape/a.txt", "photo.jpg"):
        save(name, "left out")
    found = load(tmp_path)
    assert found.columns == Columns(("text",), "title", "path", label="folder")
    assert found.frame.select(ID, "folder", "title", "text").rows() == [
        ("empty.txt", None, "empty", ""),
        ("food/old/a.txt", "food/old", "a", "Très bon accueil à la réception"),
        ("sport/b.TXT", "sport", "b", "A late goal\nwon it."),
    ]
    assert "Skipped 1 other file" in found.notes


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("# Ice #\nWords", "Ice"),
        ("Ice\n===\n\nWords", "Ice"),
        ("```\n\n# comment\n```\n\n## Ice\n", "Ice"),
        ("---\nTitle: Ice\n---\n# Other", "Ice"),
        ("#hashtag", "note"),
        ("---\ntitle: [broken\n---\nWords", "note"),
    ],
)
def test_a_title_comes_from_front_matter_a_heading_or_the_name(save, content, title):
    assert load(save("note.md", content).parent)["title"] == [title]


def test_front_matter_becomes_columns_and_text_between_rules_stays(save, tmp_path):
    save("a.md", "---\ndate: 2021-04-13\ntags: [ice, sea]\n---\nThe harbour froze.")
    save("b.md", "---\nBetween rules\n---\nAfter")
    found = load(tmp_path)
    assert found.texts == ["The harbour froze.", "---\nBetween rules\n---\nAfter"]
    assert (found[DATE], found["tags"]) == ([datetime(2021, 4, 13), None], [["ice", "sea"], None])


def test_an_unreadable_file_is_named_and_the_rest_are_read(save, tmp_path):
    for number in range(150):
        save(f"{number:03}.txt", f"text {number}")
    broken = save("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    found = load(tmp_path)
    assert found.texts == [f"text {number}" for number in range(150)]
    assert f"Skipped a file. {broken}" in found.notes


def test_files_of_one_name_in_several_sources_get_different_ids(save):
    paths = [save("good/1.txt", "Fine"), save("bad/1.txt", "Poor")]
    for source in (paths, [path.parent for path in paths]):
        found = load(source)
        assert (found[ID], found["folder"]) == (["good/1.txt", "bad/1.txt"], ["good", "bad"])


def test_a_folder_without_documents_says_what_it_holds(save):
    assert "1 with .jpg" in refusal(save("a.jpg", "picture").parent)


def test_a_lone_file_of_lines_gives_a_document_a_line(save, small_batches):
    lines = [f"parcel {number} came late" for number in range(100)]
    assert load(save("lines.txt", "\n".join(lines))).texts == lines


def test_a_lone_book_gives_a_document_a_paragraph(save):
    path = save("book.md", "---\ntitle: Ice\n---\nThe harbour\nfroze.\n\nIt thawed.\n")
    assert load(path).texts == ["The harbour\nfroze.", "It thawed."]
    split = load(path, split="paragraphs")
    assert (split[ID], split["title"]) == (["book.md#1", "book.md#2"], ["Ice", "Ice"])


def test_a_spreadsheet_saved_as_text_is_a_table(save):
    found = load(save("sheet.txt", "id\ttext\r\n007\tLate\r\n008\tFine\r\n", "utf-16"))
    assert (found[ID], found.texts) == (["007", "008"], ["Late", "Fine"])


def test_a_file_named_after_its_folder_does_not_put_the_label_in_its_title(save, tmp_path):
    for name in ("ham/001.ham.txt", "ham/Ham and eggs.txt", "spam/Spam-2.txt"):
        save(name, "words")
    assert load(tmp_path)["title"] == ["", "Ham and eggs", ""]


def test_files_with_no_extension_are_read_as_their_content_shows(save, tmp_path):
    save("README", "About these files")
    save("cars/101", "From: a@news.example\nNewsgroups: cars\nSubject: Tyres\n\nThey wore out")
    save("cars/102.", "Note: plain words")
    save("cars/core", b"\x7fELF\x02\x01\0\0\0\0")
    save("ships/mbox", "From a@news.example Mon Jan  1 00:00:00 2024\nSubject: Keel\n\nIt sank\n")
    found = load(tmp_path)
    assert found.texts == ["They wore out", "Note: plain words", "It sank"]
    assert found["folder"] == ["cars", "cars", "ships"]
    assert "core, which is not text" in found.notes


def test_pages_shared_out_to_processes_keep_their_order(save, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "_BYTES_FOR_PROCESSES", 0)
    for number in range(60):
        save(f"{number:02}.html", f"<p>Page {number}</p>")
    assert load(tmp_path).texts == [f"Page {number}" for number in range(60)]
