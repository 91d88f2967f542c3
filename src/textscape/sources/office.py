"""Reads PDF and Word files."""

import re
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from textscape.errors import TextscapeError
from textscape.sources.archives import check_expansion
from textscape.sources.options import ReadOptions

_PDFIUM = threading.Lock()  # It is not thread-safe, even on different files.
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BREAKS = {
    f"{_WORD}p": "\n\n",
    f"{_WORD}tab": "\t",
    f"{_WORD}br": "\n",
    f"{_WORD}noBreakHyphen": "-",
}
# What programs write where the author gave no title.
_NO_TITLE = re.compile(r"(?i)untitled|word document|microsoft word - .*|.*\.(?:docx?|dvi|pdf|tex)")


def read_pdf(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """The text of every page, with the title and date that the file states."""
    import pypdfium2

    with _PDFIUM, closing(pypdfium2.PdfDocument(path)) as pdf:
        facts = pdf.get_metadata_dict()
        pages = []
        for page in pdf:
            with closing(page):
                pages.append(page.get_textpage().get_text_range().strip())
    if not any(pages):
        raise TextscapeError(f"{path} has no text, so it may be a scan. Run OCR on it first.")
    # PDFium marks a hyphen that only breaks a word at the end of a line.
    text = re.sub("[\x02\ufffe]", "", "\n\n".join(filter(None, pages))).replace("\r\n", "\n")
    day = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", facts.get("CreationDate", ""))
    return {
        "title": _title(facts.get("Title")),
        "date": day and "-".join(day.groups()),
        "text": text,
    }


def read_docx(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """The body, with its tables and text boxes, as it reads once changes are accepted."""
    import docx

    check_expansion(path)
    document = docx.Document(str(path))
    body = document.element.body
    # A text box is stored a second time for old programs, and moved text at its old place too.
    for copy in body.xpath(".//*[local-name()='Fallback'] | .//w:moveFrom | .//w:tabs"):
        copy.getparent().remove(copy)
    parts = (_BREAKS.get(node.tag, node.text or "") for node in body.iter(f"{_WORD}t", *_BREAKS))
    headings = body.xpath(".//w:p[w:pPr/w:pStyle[@w:val='Title' or @w:val='Heading1']]")
    facts = document.core_properties
    return {
        "title": _title(facts.title) or next((heading.text for heading in headings), None),
        "date": facts.created and facts.created.isoformat(),
        "text": re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip(),
    }


def _title(stated: str | None) -> str | None:
    return stated.strip() if stated and not _NO_TITLE.fullmatch(stated.strip()) else None
