"""Divides texts into paragraphs, whether blank lines, indents or line ends mark them."""

import re
from collections.abc import Iterator
from itertools import pairwise

import polars as pl

from textscape.columns import ID, Columns
from textscape.sources import names

_LINE_END = re.compile(r"\r\n?|[\x85\u2028]")
_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+|[\f\u2029]")
_SENTENCE_END = re.compile(r"""[.!?…。！？।؟]["'”’»」)\]]*$""")
_INDENTS = ("  ", "\t", "\u3000")
_WRAP_WIDTHS = range(30, 133)  # from a newspaper column to a line printer
_FULL = 0.8  # of the width, which a wrapped line and the next word reach together
_LONGEST_STANZA = 20  # lines


def paragraphs(text: str, *, listing: bool = False) -> list[str]:
    """Every word of the text, in order, in paragraphs that are not blank.

    `listing` says that the text may well be a list, of one short document a line.
    """
    pieces = _BLANK_LINES.split(_LINE_END.sub("\n", text))
    blocks = [lines for piece in pieces if (lines := _lines(piece))]
    width = _wrap_width(blocks)
    found = []
    for lines in blocks:
        starts = [0, *_starts(lines, width, alone=len(blocks) == 1, listing=listing), len(lines)]
        found += ["\n".join(lines[start:end]).strip() for start, end in pairwise(starts)]
    return found


class Splitter:
    """Makes each paragraph a document that remembers its source."""

    def __init__(self, columns: Columns, present: list[str]) -> None:
        kept = [name for name in present if name != columns.id]
        self._whole = columns
        self._source = names.unused("source", kept)
        self._number = names.unused("paragraph", kept)
        self.columns = Columns(columns.text[:1], columns.title, None, columns.date, columns.label)

    def split(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Paragraphs count from 1. A document with no text stays, as one empty paragraph."""
        whole, text = self._whole, self.columns.text[0]
        split = [paragraphs(t) or [""] for t in frame.select(whole.text_of()).to_series()]
        parents = [row for row, parts in enumerate(split) for _ in parts]
        numbers = pl.Series([number for parts in split for number in range(1, len(parts) + 1)])
        parts_kept = (text, whole.title, whole.date, whole.label)
        replaced = {name for name in (whole.id, *whole.text) if name and name not in parts_kept}
        return frame.drop(replaced)[parents].with_columns(
            pl.Series(text, [part for parts in split for part in parts], pl.String),
            pl.col(ID).alias(self._source),
            numbers.alias(self._number),
            pl.concat_str(ID, numbers, separator="#").alias(ID),
        )


def _lines(piece: str) -> list[str]:
    return [line.rstrip() for line in piece.split("\n") if line.strip()]


def _wrap_width(blocks: list[list[str]]) -> int | None:
    """The width at which the text is hard-wrapped, or None if its line ends are the author's."""
    pairs = [pair for lines in blocks for pair in pairwise(lines)]
    if not pairs:
        return None
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    broken = [(line, after) for line, after in pairs if not _ends_sentence(line)]
    full = sum(_is_full(line, after, width) for line, after in broken)
    # Headlines of one length fill their lines too, but no sentence ever ends among them.
    is_prose = any(_ends_sentence(line) for lines in blocks for line in lines)
    runs_on = 2 * sum(after.lstrip()[0].isupper() for _, after in broken) <= len(broken)
    wrapped = 3 * full > 2 * len(broken) and 3 * full > len(pairs) and is_prose
    return width if wrapped and width in _WRAP_WIDTHS and (runs_on or len(blocks) > 1) else None


def _starts(lines: list[str], width: int | None, *, alone: bool, listing: bool) -> Iterator[int]:
    """Which lines of a block, besides the first, start a paragraph."""
    indented = [line.startswith(_INDENTS) for line in lines]
    ended = [_ends_sentence(line) for line in lines[:-1]]
    marks_by_indent = not all(indented[1:] if len(lines) > 2 else indented) and any(
        end and indent for end, indent in zip(ended, indented[1:], strict=True)
    )
    by_line = not width and (
        (alone and listing)
        or len(lines) > _LONGEST_STANZA
        or max(map(len, lines)) >= _WRAP_WIDTHS.stop
        or all(ended)
    )
    for index, (line, after) in enumerate(pairwise(lines)):
        if marks_by_indent and max(len(line), len(after)) < _WRAP_WIDTHS.stop:
            starts = ended[index] and indented[index + 1]
        elif width and alone:
            starts = ended[index] and not _is_full(line, after, width)
        else:
            starts = by_line or (alone and ended[index] and not after.lstrip()[0].islower())
        if starts:
            yield index + 1


def _ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-5:]))


def _is_full(line: str, after: str, width: int) -> bool:
    return len(line) + 1 + len(after.split(maxsplit=1)[0]) > _FULL * width
