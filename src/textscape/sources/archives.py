"""Reads what must first be put on disk: a zip's members, standard input and downloads."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from textscape.errors import TextscapeError
from textscape.sources import batch, names
from textscape.sources.batch import Batch
from textscape.sources.decoding import start_of
from textscape.sources.options import ReadOptions

_SIGNATURES = {b"PAR1": ".parquet", b"%PDF": ".pdf", b"\xd0\xcf\x11\xe0": ".xls", b"SQLite ": ".db"}
_ZIPPED = {"xl/workbook.xml": ".xlsx", "word/document.xml": ".docx", "content.xml": ".ods"}


def staged(
    shown: str,
    put: Callable[[Path], Path],
    read: Callable[[Path, list[str]], Iterator[Batch]],
    notes: list[str],
) -> Iterator[Batch]:
    """Reads what `put` makes in a temporary folder, which every message then calls `shown`."""
    with tempfile.TemporaryDirectory() as folder:
        path, own = put(Path(folder)), list[str]()
        try:
            for each in read(path, own):
                yield replace(each, origin=each.origin.replace(str(path), shown))
        except TextscapeError as error:
            raise TextscapeError(str(error).replace(str(path), shown)) from None
        notes += [note.replace(str(path), shown) for note in own]


def unzip(path: Path, folder: Path) -> Path:
    """Unpacks the archive into the folder. `zipfile` lets no member's name lead out of it."""
    try:
        check_expansion(path)
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise TextscapeError(
            f"{path} cannot be unpacked: {error}. Unpack it yourself, and give the folder."
        ) from None
    return folder


def check_expansion(path: Path) -> None:
    """Refuses a zip file, such as an xlsx or docx, that would unpack to far more than its size."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        batch.check_expansion(path, size, path.stat().st_size)


def named_by_content(path: Path, options: ReadOptions) -> Path:
    """Renames a file that has no extension after the format that it shows."""
    return path.rename(path.with_suffix(format_of(path, options) or ".txt"))


def format_of(path: Path, options: ReadOptions) -> str | None:
    """The extension of the format that the content shows. None for other files that are no text."""
    with path.open("rb") as file:
        start = file.read(8)
    if start.startswith(b"PK") and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return next((_ZIPPED[name] for name in archive.namelist() if name in _ZIPPED), ".zip")
    if known := next((kind for mark, kind in _SIGNATURES.items() if start.startswith(mark)), None):
        return known
    text = start_of(path, options.encoding)[:4096].decode(errors="replace")
    if re.search(r"\0.{0,99}\0", text, re.DOTALL):
        return None
    if re.match(r'\s*(?:\{\s*["}]|\[\s*[]{"])', text):
        return ".json"
    if re.match(r"(?is)\s*<.*?\b(?:rss|feed|rdf)\b", text.partition("<html")[0]):
        return ".rss"
    if re.match(r"(?is)\s*(?=<).*<(?:!doctype|html|head|body)\b", text):
        return ".html"
    if re.match(r"From \S+ .*\n[\w-]+: ", text):
        return ".mbox"
    head = re.match(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}", text)
    if head and re.search(r"(?m)^From: ", head[0]):
        return ".eml"
    top = text.lstrip().partition("\n")[0]
    cells = [cell.strip('" ') for cell in re.split("[,;\t|]", top)]
    is_header = any(map(names.is_known, cells)) or re.search(r"[^\s\d][,;|]\S", top)
    return ".csv" if options.text or is_header else ".txt"
