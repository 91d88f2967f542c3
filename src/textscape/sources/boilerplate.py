"""Takes out what a feed's publisher adds to its entries, such as "Continue reading"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

_FEWEST_REPEATS = 3
_LINK, _TITLE = "\ufdd0", "\ufdd1"  # stand for what differs from entry to entry
# The commonest are known even in a feed of one entry, and also at the end of a paragraph.
_KNOWN = re.compile(
    r"(?:^|(?<=[.!?…\]]) )(?:The post .{1,300} (?:appeared first|first appeared) on .{1,100}"
    r"|(?:Continue reading|Read [Mm]ore)(?: .{1,200}[→»]|\W{0,4}))\Z|\[(?:…|\.\.\.)\]\Z",
    re.MULTILINE,
)


def own_texts(entries: Sequence[Mapping[str, Any]]) -> list[str]:
    """Each entry's text, less first and last lines that the feed repeats but for titles and links.

    Lines further in stay, since code and tables repeat themselves too.
    """
    lines = [entry["text"].split("\n") for entry in entries]
    shapes = [_shapes(entry) for entry in entries]
    counts = Counter(shape for each in shapes for shape in {*each[:1], *_last(each)})
    repeated = {shape for shape, count in counts.items() if _is_added(shape, count, len(entries))}
    texts = []
    for own, shaped in zip(lines, shapes, strict=True):
        kept = [index for index, shape in enumerate(shaped) if shape and shape not in repeated]
        text = "\n".join(own[kept[0] : kept[-1] + 1] if kept else [])
        while text != (shorter := _KNOWN.sub("", text).rstrip()):
            text = shorter
        texts.append(text)
    return texts


def _shapes(entry: Mapping[str, Any]) -> list[str]:
    """The entry's lines, with a mark in place of its title and of each link."""
    marks = {link["text"]: _LINK for link in entry["links"]} | {entry["title"]: _TITLE}
    text = entry["text"]
    for words in sorted(filter(None, marks), key=len, reverse=True):
        text = text.replace(words, marks[words])
    return text.split("\n")


def _last(shapes: list[str]) -> list[str]:
    return [shape for shape in shapes if shape][-4:]


def _is_added(shape: str, count: int, entries: int) -> bool:
    if count < _FEWEST_REPEATS:
        return False
    if re.search(r"[^\W\d]", shape):
        return 10 * count >= entries
    # A few writers end on links of their own, and a short post may be the same as its title.
    return _LINK in shape and 2 * count > entries
