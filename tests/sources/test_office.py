import docx

from tests.sources.loading import load


def pdf(content):
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R/Resources
<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
5 0 obj <</Title(Ice)/CreationDate(D:20210413120000Z)>> endobj
trailer <</Root 1 0 R/Info 5 0 R>>"""


def test_a_scanned_or_damaged_file_is_named_and_the_rest_are_read(save, tmp_path):
    save("a.pdf", pdf("BT /F 12 Tf 20 200 Td (The har-) Tj 0 -14 Td (bour froze) Tj ET"))
    bad = [save("scan.pdf", pdf("")), save("cut.pdf", "%PDF-1.4"), save("cut.docx", "PK")]
    found = load(tmp_path)
    assert found.frame.select("title", "date", "text").rows() == [
        ("Ice", "2021-04-13", "The harbour froze")
    ]
    assert all(str(path) in found.notes for path in bad)
    assert "may be a scan" in found.notes


def test_a_word_file_gives_its_paragraphs_and_tables_in_order(tmp_path):
    document = docx.Document()
    document.add_heading("Ice")
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.add_paragraph("The har").add_run("bour\tfroze")
    document.save(tmp_path / "a.docx")
    found = load(tmp_path)
    assert (found["title"], found.texts) == (["Ice"], ["Ice\n\nIn a cell\n\nThe harbour\tfroze"])
