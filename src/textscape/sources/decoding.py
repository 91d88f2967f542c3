"""Turns a file, gzipped or not and in any encoding, into blocks of whole UTF-8 lines."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from textscape.errors import TextscapeError
from textscape.sources import batch

Block = tuple[int, bytes]  # the number of its first line, and its lines

# What browsers, Windows and Excel for Mac write. Rarer ones, such as DOS's, win by accident
# on English with a few accents.
_LIKELY = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("koi8-r", "euc-jis-2004", "gb18030", "big5hkscs"),
)


def blocks(path: Path, encoding: str | None, notes: list[str]) -> Iterator[Block]:
    """The file with no byte-order mark and with every kind of line end as a line feed."""
    line, rest = 1, b""
    for chunk in _as_utf8(path, encoding, notes):
        data = rest + chunk
        end = data.rfind(b"\n")
        # A final carriage return waits, in case its line feed opens the next chunk.
        end = max(end, data.rfind(b"\r", end + 1, -1)) + 1
        data, rest = data[:end], data[end:]
        if data:
            yield line, (data := _mended(path, (line, _line_feeds(data)), notes))
            line += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
        if len(rest) > batch.MAX_DOCUMENT_BYTES:
            raise batch.too_large(f"{path} line {line}")
    if rest:
        yield line, _mended(path, (line, _line_feeds(rest + b"\n")), notes)


def whole_text(path: Path, encoding: str | None, notes: list[str]) -> str:
    """The file as one string, however long its lines."""
    data = b"".join(_as_utf8(path, encoding, notes))
    return decode(path, (1, _mended(path, (1, data), notes)))


def start_of(path: Path, encoding: str | None) -> bytes:
    """The first few megabytes of the file, in UTF-8."""
    return next(_as_utf8(path, encoding, []), b"")


def decode(path: Path, block: Block) -> str:
    """The block as a string."""
    line, data = block
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line += data.count(b"\n", 0, error.start)
        raise _undecodable(f"{path} line {line}", "UTF-8") from None


def _as_utf8(path: Path, encoding: str | None, notes: list[str]) -> Iterator[bytes]:
    decoder = None
    for number, chunk in enumerate(chunks(path)):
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


def detect(data: bytes) -> str:
    """The likeliest encoding. Text that is UTF-8 but for a few damaged bytes is UTF-8."""
    sound, damaged = _wide_characters(data)
    if sound >= max(damaged, 1) and b"\0" not in data[:2]:
        return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_LIKELY, compat_names=False)
    return found["encoding"] or "utf-8"


def chunks(path: Path) -> Iterator[bytes]:
    """The file's bytes, unpacked, in pieces that mostly end with a line."""
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            size = 0
            while chunk := file.read(batch.BATCH_BYTES):
                size += len(chunk)
                batch.check_expansion(path, size, raw.tell())
                yield chunk + file.readline(batch.BATCH_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise TextscapeError(f"{path} is a damaged gzip file: {error}. Copy it again.") from None
    except OSError as error:
        raise TextscapeError(f"{path} cannot be read: {error.strerror}.") from None


def _wide_characters(data: bytes) -> tuple[int, int]:
    """How many characters outside ASCII the bytes hold as UTF-8, and how many faults."""
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) - damaged, damaged


def _mended(path: Path, block: Block, notes: list[str]) -> bytes:
    """The block with U+FFFD for its damaged bytes, unless they are too many for it to be UTF-8."""
    line, data = block
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError as error:
        sound, damaged = _wide_characters(data)
        if sound >= damaged:
            line += data.count(b"\n", 0, error.start)
            faults = batch.counted(damaged, "damaged character")
            notes.append(f"Read {faults} as \ufffd, starting at {path} line {line}.")
            return data.decode(errors="replace").encode()
    return data


def _line_feeds(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _undecodable(place: str, encoding: str) -> TextscapeError:
    return TextscapeError(
        f"{place} is not {encoding} text. If it is text, name its encoding, as in "
        "--encoding cp1252."
    )
