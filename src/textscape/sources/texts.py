"""Reads plain text and Markdown: a file as one document, or a lone file as many."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from textscape.sources import batch
from textscape.sources.batch import Batch
from textscape.sources.decoding import blocks
from textscape.sources.memory import numbered
from textscape.sources.options import ReadOptions
from textscape.sources.paragraphs import paragraphs

_HEADING = re.compile(r"#{1,6}[ \t]+(.+?)(?:[ \t]+#+)?[ \t]*$|(\S.*)\n=+[ \t]*$", re.MULTILINE)
_LABELS = r"^(?:__label__\S+\s*)+"
_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def read_plain(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """The file's text."""
    parts, size = [], 0
    for block in blocks(path, options.encoding, notes):
        if (size := size + len(block.data)) > batch.MAX_DOCUMENT_BYTES:
            raise batch.too_large(str(path))
        parts.append(block.text())
    return {"text": "".join(parts).rstrip()}


def read_markdown(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """The file's text, its front matter's fields, and a title from those or its first heading."""
    fields, text = _front_matter(read_plain(path, options, notes)["text"])
    headings = filter(None, map(_HEADING.match, _CODE.sub("", text).lstrip().split("\n\n")))
    heading = next((found[1] or found[2] for found in headings), None)
    return {**fields, "title": fields.get("title") or heading, "text": text}


def read_passages(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """A document for each paragraph or line, since one document alone makes no map."""

    def frames() -> Iterator[pl.DataFrame]:
        rest = ""
        for block in blocks(path, options.encoding, notes):
            text = rest + block.text()
            if block.line == 1 and ".txt" not in path.name.lower():
                text = _front_matter(text.rstrip())[1] + text[len(text.rstrip()) :]
            # The last paragraph may go on in the next block.
            *found, last = paragraphs(text, listing=True) or [""]
            rest = last + text[len(text.rstrip()) :]
            if len(rest) > batch.MAX_DOCUMENT_BYTES:
                raise batch.too_large(str(path))
            yield _passages(found)
        if rest.strip():
            yield _passages([rest.strip()])

    yield from numbered(frames(), str(path))
    notes.append(f"{path} is the only source, so each of its paragraphs or lines is a document.")


def _passages(texts: list[str]) -> pl.DataFrame:
    """Where they start with fastText's `__label__spam`, that is their label and not their text."""
    frame, text = pl.DataFrame({"text": texts}, {"text": pl.String}), pl.col("text")
    if not frame["text"].str.contains(_LABELS).any():
        return frame
    label = text.str.extract(_LABELS, 0).str.replace_all("__label__", "").str.strip_chars()
    return frame.select(text.str.replace(_LABELS, ""), label=label)


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not text.startswith("---"):
        return {}, text
    import frontmatter
    import yaml

    try:
        fields, body = frontmatter.parse(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        return {}, text
    # Without fields, the dashes were rules with text between them.
    return ({str(key).lower(): v for key, v in fields.items()}, body) if fields else ({}, text)
