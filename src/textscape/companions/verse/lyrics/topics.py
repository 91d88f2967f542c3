"""The user's own word lists."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from textscape.companions.verse.sounds.dictionary import spelling
from textscape.errors import TextscapeError
from textscape.sources.options import ReadOptions
from textscape.sources.texts import read_plain


def read_topics(places: Iterable[str | os.PathLike[str]]) -> dict[str, list[str]]:
    """Each file, or each .txt and .csv file of a folder, is a topic with the file's name."""
    topics: dict[str, list[str]] = {}
    for place in (Path(place).expanduser() for place in places):
        files = [file for file in sorted(place.glob("[!.]*")) if _is_list(file)]
        if place.is_dir() and not files:
            raise TextscapeError(f"{place} has no .txt or .csv file. Put a topic's words in each.")
        for file in files or [place]:
            text = read_plain(file, ReadOptions(), [])["text"]
            listed = re.split(r"[\n,;\t]", re.sub(r"(?m)^\s*#.*", "", text))
            words = [" ".join(spelling(word).strip(' "*•-\xa0').split()) for word in listed]
            if not any(words):
                raise TextscapeError(f"{file} has no words. Put one on each line.")
            name = spelling(file.stem)
            topics[name] = list(dict.fromkeys([*topics.get(name, []), *filter(None, words)]))
    return topics


def _is_list(file: Path) -> bool:
    return file.suffix.lower() in (".txt", ".csv")
