"""Turns a file, compressed or not and in any encoding, into blocks of whole UTF-8 lines."""

import bz2
import codecs
import lzma
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from isal import igzip, isal_zlib
from numpy.typing import NDArray

from textscape.errors import TextscapeError
from textscape.sources import batch

# What browsers, Windows and Excel for Mac write. Rarer ones, such as DOS's, win by accident
# on English with a few accents.
_LIKELY = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("koi8-r", "euc-jis-2004", "gb18030", "big5hkscs"),
)
_START_BYTES = 16_000
PACKED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)$", re.IGNORECASE)
_PACKED: list[tuple[bytes | tuple[bytes, ...], Callable[[BinaryIO], Any]]] = [
    (b"\x1f\x8b", igzip.open),
    (tuple(b"BZh%d1AY&" % level for level in range(1, 10)), bz2.open),
    (b"\xfd7zXZ", lzma.open),
]
_DAMAGE: Any = (igzip.BadGzipFile, EOFError, isal_zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Block:
    """Whole lines of a file. Polars checks that they are UTF-8, or else `text` does."""

    path: Path
    line: int  # the number of the first
    data: bytes
    notes: list[str]

    @property
    def codes(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.data, np.uint8)

    @cached_property
    def ends(self) -> NDArray[np.intp]:
        """The offset of each line feed."""
        return np.flatnonzero(self.codes == ord("\n"))

    def after(self, lines: int) -> "Block":
        """Without that many of its first lines."""
        start = self.ends[lines - 1] + 1 if lines else 0
        return replace(self, line=self.line + lines, data=self.data[start:])

    def text(self) -> str:
        """With U+FFFD for damaged bytes, unless they are too many for it to be UTF-8."""
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            line = self.line + self.data.count(b"\n", 0, error.start)
        # A text may have one character cut short, which leaves up to three bytes.
        if not _is_mostly_utf8(self.data, spare=0 if b"\0" in self.data else 3):
            raise _undecodable(f"{self.path} line {line}", "UTF-8")
        note = f"Read damaged characters as \ufffd, starting at {self.path} line {line}."
        self.notes.extend([note] * (note not in self.notes))
        return self.data.decode(errors="replace")


def blocks(path: Path, encoding: str | None, notes: list[str]) -> Iterator[Block]:
    """The file with no byte-order mark and with every kind of line end as a line feed."""
    line, rest = 1, b""
    for chunk in _as_utf8(path, chunks(path), encoding, notes):
        data = rest + chunk
        end = data.rfind(b"\n")
        # A final carriage return waits, in case its line feed opens the next chunk.
        end = max(end, data.rfind(b"\r", end + 1, -1)) + 1
        data, rest = data[:end], data[end:]
        if data:
            yield (block := Block(path, line, _line_feeds(data), notes))
            line += len(block.ends)
        if len(rest) > batch.MAX_DOCUMENT_BYTES:
            raise batch.too_large(f"{path} line {line}")
    if rest:
        yield Block(path, line, _line_feeds(rest + b"\n"), notes)


def whole_text(path: Path, encoding: str | None, notes: list[str]) -> str:
    """The file as one string, however long its lines."""
    return Block(path, 1, b"".join(_as_utf8(path, chunks(path), encoding, notes)), notes).text()


def start_of(path: Path, encoding: str | None) -> bytes:
    """Enough of the file to tell its format by, in UTF-8: as a rule, two whole lines or more."""
    start = b"".join(islice(chunks(path, _START_BYTES), 2))
    return _line_feeds(next(_as_utf8(path, [start], encoding, [])))


def detect(data: bytes) -> str:
    """The likeliest encoding. chardet would take UTF-8 with one damaged byte for a code page."""
    if b"\0" not in data[:2] and _is_mostly_utf8(data):
        return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_LIKELY, compat_names=False)
    return found["encoding"] or "utf-8"


def chunks(path: Path, size: int | None = None) -> Iterator[bytes]:
    """The file's bytes, unpacked, in pieces that mostly end with a line."""
    try:
        with path.open("rb") as raw:
            start = raw.peek(8)
            file = next((opened(raw) for mark, opened in _PACKED if start.startswith(mark)), raw)
            unpacked = 0
            while chunk := file.read(size or batch.BATCH_BYTES):
                unpacked += len(chunk)
                batch.check_expansion(path, unpacked, raw.tell())
                yield chunk + file.readline(batch.BATCH_BYTES)
    except _DAMAGE as error:
        raise TextscapeError(f"{path} is a damaged archive: {error}. Copy it again.") from None
    except OSError as error:
        raise TextscapeError(f"{path} cannot be read: {error.strerror or error}.") from None


def _as_utf8(
    path: Path, pieces: Iterable[bytes], encoding: str | None, notes: list[str]
) -> Iterator[bytes]:
    decoder = None
    for number, chunk in enumerate(pieces):
        # ASCII says nothing about the encoding, except that UTF-16 pads it with zeros.
        if not encoding and not (chunk.isascii() and b"\0" not in chunk[:2]):
            encoding = detect(chunk)
            if not encoding.startswith("utf"):
                notes.append(f"Read {path} as {encoding}. If letters look wrong, give --encoding.")
        if encoding and codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
            decoder = decoder or codecs.getincrementaldecoder(encoding)()
            try:
                chunk = decoder.decode(chunk).encode()
            except UnicodeError:
                raise _undecodable(str(path), encoding) from None
        yield chunk if number else chunk.removeprefix(codecs.BOM_UTF8)


def _is_mostly_utf8(data: bytes, spare: int = 0) -> bool:
    """Whether it has as many sound characters outside ASCII as damaged bytes, but for a few."""
    try:
        data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="ignore")
        sound = len(text) - len(text.encode("ascii", "ignore"))
        return sound + spare >= len(data) - len(text.encode())
    return True


def _line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    # Replacing one byte is many times faster than replacing two.
    codes = np.frombuffer(data, np.uint8)
    returns = np.flatnonzero(codes == ord("\r"))
    if (codes.take(returns + 1, mode="clip") == ord("\n")).all():
        return data.replace(b"\r", b"")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _undecodable(place: str, encoding: str) -> TextscapeError:
    return TextscapeError(
        f"{place} is not {encoding} text. If it is text, name its encoding, as in "
        "--encoding cp1252."
    )
