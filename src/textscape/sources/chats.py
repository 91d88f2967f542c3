"""Reads what WhatsApp, Slack and Twitter give to a person who asks for their messages."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from textscape.sources.batch import Batch
from textscape.sources.decoding import blocks, start_of
from textscape.sources.json_values import read_json
from textscape.sources.memory import batches_of_records
from textscape.sources.options import ReadOptions

# Android writes `13/04/2021, 15:30 - Ann: Hello`, and an iPhone `[13/04/21, 15:30:00] Ann: Hello`.
_MESSAGE = re.compile(
    r"(\[)?(?P<date>\d{1,4}[./-]\d\d?[./-]\d{2,4},? \d\d?:\d\d(?(1)(?::\d\d)?)"
    r"(?:\s?[AaPp]\.?\s?[Mm]\.?)?)(?:\]| -) (?:(?P<from>[^:]{1,60}):(?: |$))?(?P<text>.*)"
)
_ATTACHMENT = re.compile(
    r"<[^<>]+>|(?:image|video|audio|sticker|GIF|document) omitted"
    r"|\S+\.(?:jpe?g|png|webp|mp4|opus|pdf|vcf) \([\w ]+\)"
)
_DIRECTION_MARK = "\u200e"
_TWEETS = re.compile(r"tweets?(-part\d+)?\.js")
_SLACK_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")


def is_chat(path: Path, options: ReadOptions) -> bool:
    """Whether a text file starts with a dated line, and has more that name who wrote them."""
    start = start_of(path, options.encoding)[:20_000].decode(errors="replace")
    found = [_MESSAGE.match(line) for line in start.replace(_DIRECTION_MARK, "").splitlines()]
    return bool(found and found[0]) and sum(bool(each and each["from"]) for each in found) > 1


def read_chat(
    path: Path, options: ReadOptions, notes: list[str], root: Path | None = None
) -> Iterator[Batch]:
    """A row for each message, with its date, its sender and its file's place below `root`."""
    chat = path.relative_to(root).as_posix() if root else path.name
    place = {"chat": chat} | ({"folder": posixpath.dirname(chat)} if "/" in chat else {})

    def messages() -> Iterator[dict[str, Any]]:
        message: dict[str, Any] = {}
        for block in blocks(path, options.encoding, notes):
            for line in block.text().replace(_DIRECTION_MARK, "").split("\n")[:-1]:
                if found := _MESSAGE.match(line):
                    yield from [message] if message else []
                    message = found.groupdict() | place
                    message["text"] = "" if _ATTACHMENT.fullmatch(found["text"]) else found["text"]
                else:
                    message["text"] = f"{message.get('text', '')}\n{line}"
        yield message

    return batches_of_records(messages(), str(path), unit="message")


def exported_messages(files: list[Path]) -> list[Path]:
    """The files that hold the messages, if these are those of a Twitter or Slack archive."""
    tweets = [path for path in files if _TWEETS.fullmatch(path.name) and _is_archived(path)]
    slack = {path.parent for path in files if path.name == "channels.json"}
    return tweets or [
        path for path in files if _SLACK_DAY.fullmatch(path.name) and path.parent.parent in slack
    ]


def _is_archived(script: Path) -> bool:
    """Sites have scripts of the same name."""
    return start_of(script, None).startswith(b"window.YTD.")


def read_exported(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Batch]:
    """One of those files. Slack names a message's channel only by its folder."""
    for each in read_json(path, options, notes):
        channel = {"channel": pl.lit(path.parent.name)} if _SLACK_DAY.fullmatch(path.name) else {}
        yield replace(each, frame=each.frame.with_columns(**channel))
