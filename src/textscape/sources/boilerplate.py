"""Takes out what a feed's publisher adds to its entries, such as "Continue reading"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

_FEWEST_REPEATS = 3
_LAST_LINES = 4
_LINK, _TITLE = "\ufdd0", "\ufdd1"  # stand for what differs from entry to entry
_LETTER = re.compile(r"[^\W\d]")
# The commonest are known even in a feed of one entry, and also at the end of a paragraph.
_KNOWN = re.compile(
    r"(?:^|(?<=[.!?…\]]) )(?:The post .{1,300} (?:appeared first|first appeared) on .{1,100}"
    r"|(?:Continue reading|Read [Mm]ore)(?: .{1,200}[→»]|\W{0,4}))\Z|\[(?:…|\.\.\.)\]\Z",
    re.MULTILINE,
)


def own_texts(entries: Sequence[Mapping[str, Any]]) -> list[str]:
    """Each entry's text, less first and last lines that the feed repeats but for titles and links.

    Lines further in stay, since code and tables repeat themselves too. So does a text that holds
    nothing else.
    """
    lines = [entry["text"].split("\n") for entry in entries]
    edges = [_edges(entry, own) for entry, own in zip(entries, lines, strict=True)]
    counts = Counter(shape for each in edges for shape in set(each.values()))
    least = max(_FEWEST_REPEATS, len(entries) / 10)
    texts = []
    for own, shapes in zip(lines, edges, strict=True):
        added = {at for at, shape in shapes.items() if counts[shape] >= least}
        kept = [at for at, line in enumerate(own) if line and at not in added] or [0, len(own)]
        text = "\n".join(own[kept[0] : kept[-1] + 1])
        while text != (shorter := _KNOWN.sub("", text).rstrip()):
            text = shorter
        texts.append(text)
    return texts


def _edges(entry: Mapping[str, Any], lines: list[str]) -> dict[int, str]:
    """The first and last lines that have words, by number, with marks for the title and links."""
    marks = {link["text"]: _LINK for link in entry["links"]} | {entry["title"]: _TITLE}
    longest_first = sorted(filter(None, marks), key=len, reverse=True)
    worded, shapes = [at for at, line in enumerate(lines) if _LETTER.search(line)], {}
    for at in worded[:1] + worded[-_LAST_LINES:]:
        shape = lines[at]
        for words in longest_first:
            shape = shape.replace(words, marks[words])
        # A line of links alone must repeat their words, as "12 comments" does and headlines do not.
        shapes[at] = shape if _LETTER.search(shape) else re.sub(r"\d+", "0", lines[at])
    return shapes
