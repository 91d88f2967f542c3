"""Reads files that are one document each, alone or in folders."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from textscape.errors import TextscapeError, counted
from textscape.sources import batch
from textscape.sources.archives import format_of
from textscape.sources.batch import Batch
from textscape.sources.decoding import PACKED_SUFFIX
from textscape.sources.mail import read_eml, read_mbox
from textscape.sources.markup import read_html
from textscape.sources.memory import batches_of_records
from textscape.sources.office import read_docx, read_pdf
from textscape.sources.options import ReadOptions
from textscape.sources.texts import read_markdown, read_plain
from textscape.sources.threads import in_order

# A reader gives a document's fields: "text", and any others that the format holds.
DocumentReader = Callable[[Path, ReadOptions, list[str]], Mapping[str, Any]]
_Outcome = tuple[dict[str, Any] | None, list[str]]  # a file's row, if it was read, and notes
DOCUMENTS: dict[str, DocumentReader] = {
    **dict.fromkeys((".txt", ".text", ".rst"), read_plain),
    ".md": read_markdown,
    ".markdown": read_markdown,
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".eml": read_eml,
}
MAILBOX = ".mbox"
_PLAIN = (read_plain, read_markdown)
# Parsing holds Python's lock. Past this many bytes, it repays starting a process on each core.
_BYTES_FOR_PROCESSES = 8_000_000
_ROLES = {"text": "text", "title": "title", "id": "path", "label": "folder"}
# Of zip files, of version control, and of Sphinx, which keeps a second copy of each page there.
_MACHINERY = ("__MACOSX", "CVS", "_darcs", "_sources")
_FILES_A_TASK = 64
_PARSED_FILES_A_TASK = 8
_MOST_REMARKS = 5  # on files that were read; every skipped file is named


def extension(path: Path) -> str:
    """The part of the name that says the format, in lower case and without .gz."""
    return os.path.splitext(PACKED_SUFFIX.sub("", path.name.lower()))[1]  # noqa: PTH122


def files_in(folder: Path, notes: list[str]) -> list[Path]:
    """Every file below the folder, sorted, except hidden ones and those of collections."""

    def unreadable(error: OSError) -> None:
        notes.append(f"Skipped the folder {error.filename}: {error.strerror}.")

    found, seen = [], set()
    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and not name.endswith(".textscape")
            and name not in _MACHINERY
            and os.path.realpath(Path(parent, name)) not in seen
        )
        found += [Path(parent, name) for name in files if not name.startswith((".", "~$"))]
    return sorted(found, key=lambda path: path.parts)


def is_bare(path: Path) -> bool:
    """Whether its name says no format, like those of a mail folder: `53068`, `12.` or `cv.001`."""
    return not extension(path).strip(".0123456789")


def is_document(path: Path) -> bool:
    """Whether `read_documents` reads files of this name."""
    return extension(path) in DOCUMENTS or extension(path) == MAILBOX


def read_documents(
    paths: list[Path], root: Path, options: ReadOptions, notes: list[str]
) -> Iterator[Batch]:
    """A row for each file or message, with its path below `root`. Notes name unreadable files."""
    mailboxes = {path for path in paths if _is_mailbox(path, options)}
    files = [path for path in paths if path not in mailboxes]
    parsed = (path for path in files if DOCUMENTS.get(extension(path)) not in _PLAIN)
    heavy = sum(path.stat().st_size for path in parsed if path.is_file()) > _BYTES_FOR_PROCESSES
    size = _PARSED_FILES_A_TASK if heavy else _FILES_A_TASK

    def records() -> Iterator[dict[str, Any]]:
        tasks = (files[start : start + size] for start in range(0, len(files), size))
        results = in_order(partial(_documents, root, options), tasks, processes=heavy)
        remarked = 0
        for record, remarks in chain.from_iterable(results):
            remarked += bool(record and remarks)
            if not record or remarked <= _MOST_REMARKS:
                notes.extend(remarks)
            if record:
                yield record
        if remarked > _MOST_REMARKS:
            notes.append(f"The like holds for {counted(remarked - _MOST_REMARKS, 'more file')}.")
        for path in filter(mailboxes.__contains__, paths):
            yield from _messages(path, root, notes)

    return batches_of_records(records(), str(root), unit="file", roles=_ROLES)


def _is_mailbox(path: Path, options: ReadOptions) -> bool:
    """Apple Mail and Thunderbird give theirs no extension."""
    with suppress(TextscapeError, OSError):  # Reading it will say what is wrong.
        return (
            format_of(path, options) if is_bare(path) and path.is_file() else extension(path)
        ) == MAILBOX
    return False


def _documents(root: Path, options: ReadOptions, paths: list[Path]) -> list[_Outcome]:
    return [_document(path, root, options) for path in paths]


def _document(path: Path, root: Path, options: ReadOptions) -> _Outcome:
    notes: list[str] = []
    if not path.is_file():
        return None, [f"Skipped {path}, which is a broken link or not a regular file."]
    try:
        kind = extension(path) if is_document(path) else format_of(path, options)
        if not kind:
            return None, [f"Skipped {path}, which is not text."]
        reader = DOCUMENTS.get(kind, read_plain)
        if reader in (read_html, read_eml) and path.stat().st_size > batch.MAX_DOCUMENT_BYTES:
            raise batch.too_large(str(path))
        fields = reader(path, options, notes)
    except TextscapeError as error:
        return None, [f"Skipped a file. {error}"]
    except ImportError:
        raise
    except Exception as error:  # Each format's library fails in its own ways on a damaged file.
        return None, [f"Skipped a file. {path} is damaged or locked: {str(error).rstrip('.')}."]
    own = _place(path, root)
    own["title"] = str(fields.get("title") or _title(path, own.get("folder", "")))
    if reader is read_html:
        targets = {link["url"] for link in fields["links"]}
        ids = {target: _target(target, own["path"]) for target in targets}
        links = [link | {"url": ids[link["url"]]} for link in fields["links"]]
        own |= {"url": own["path"], "links": [link for link in links if link["url"] != own["path"]]}
    # A column that no file fills is left out.
    return {**own, **{k: v for k, v in fields.items() if v is not None}} | own, notes


def _title(path: Path, folder: str) -> str:
    """The file's name, unless it repeats its folder's, which is the label: `spam/spam-12.txt`."""
    name = Path(PACKED_SUFFIX.sub("", path.name)).stem
    words, label = (set(re.findall(r"[^\W\d_]+", each.casefold())) for each in (name, folder))
    return "" if words and words <= label else name


def _messages(path: Path, root: Path, notes: list[str]) -> Iterator[dict[str, Any]]:
    own = _place(path, root)
    try:
        for number, fields in read_mbox(path, notes):
            yield own | fields | {"path": f"{own['path']}#{number}"}
    except (TextscapeError, OSError) as error:
        notes.append(f"Skipped a file. {error}")


def _place(path: Path, root: Path) -> dict[str, Any]:
    *folders, name = Path(os.path.abspath(path)).parts[len(root.parts) :]  # noqa: PTH100
    return {"path": "/".join([*folders, name])} | ({"folder": "/".join(folders)} if folders else {})


def _target(link: str, page: str) -> str:
    """The id of the file that a page's link leads to. The folder is the root of its site."""
    if "://" in link:
        return link
    link = unquote(link) + ("/index.html" if posixpath.basename(link) in ("", ".", "..") else "")
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link)).lstrip("/")
