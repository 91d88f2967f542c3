"""Find the tokens in UTF-8 bytes."""

from typing import NamedTuple

import numpy as np

from textscape.numerics.arrays import Bytes, Offsets
from textscape.numerics.kernel import kernel
from textscape.text.characters import (
    HYPHEN,
    LETTER,
    MARK,
    OTHER,
    SPACE,
    UNDERSCORE,
    UNSPACED,
    classes_for,
)

# A token's joint says how it follows the token before: after punctuation, a space or a hyphen, or
# as a bigram that shares a character with it. MARKUP is for tokens in tags, entities, addresses
# and handles, which can be searched for but say nothing about the subject.
BREAK, SPACED, HYPHENATED, OVERLAPPING, MARKUP = range(5)

# A wider gap, or a second line end, separates table cells or paragraphs.
_WIDEST_SPACE = 3
_LONGEST_TAG = 2000
_LONGEST_ENTITY = 10

# By byte.
_ASCII_LETTERS = np.array([byte < 0x80 and chr(byte).isalnum() for byte in range(256)])
_OPENS_MARKUP = np.array([chr(byte) in "<&@:." for byte in range(256)])


class Spans(NamedTuple):
    """Token i is `utf8[starts[i]:ends[i]]`; text t has `counts[t]` tokens."""

    starts: Offsets
    ends: Offsets
    joints: Bytes
    counts: Offsets


def scan(utf8: Bytes, offsets: Offsets, *, flag_markup: bool = False) -> Spans:
    """The tokens of the texts `utf8[offsets[t]:offsets[t + 1]]`.

    A token is a run of letters, digits and marks, with underscores inside it. In an unspaced
    script each two neighbouring letters, with their marks, are a token, as is a letter alone.
    """
    classes = classes_for(utf8[offsets[0] : offsets[-1]])
    room = (offsets[-1] - offsets[0]) // 2 + len(offsets)
    starts, ends = np.empty(room, np.int64), np.empty(room, np.int64)
    joints, counts = np.empty(room, np.uint8), np.empty(len(offsets) - 1, np.int64)
    found = _scan(utf8, offsets, classes, starts, ends, joints, counts)
    if flag_markup:
        _flag_markup(utf8, offsets, starts[:found], joints)
    return Spans(starts[:found], ends[:found], joints[:found], counts)


@kernel
def _scan(
    utf8: Bytes,
    offsets: Offsets,
    classes: Bytes,
    starts: Offsets,
    ends: Offsets,
    joints: Bytes,
    counts: Offsets,
) -> int:
    found = 0
    for text in range(len(counts)):
        at, stop, first = offsets[text], offsets[text + 1], found
        inside = OTHER  # the class of the token being read
        joint, gap, lines = BREAK, 0, 0  # what has passed since it ended
        last_letter = at  # where the latest unspaced letter starts
        while at < stop:
            point, size = np.int64(utf8[np.uint64(at)]), 1
            if point >= 0x80:
                size = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
                point &= 0xFF >> (size + 1)
                for following in range(at + 1, at + size):
                    point = (point << 6) | (utf8[following] & 0x3F)
            kind = classes[np.uint64(point)]
            if kind == LETTER:
                if inside != LETTER:
                    starts[found], joints[found] = at, joint if gap else BREAK
                    found += 1
                at += size
                while at < stop and _ASCII_LETTERS[utf8[np.uint64(at)]]:
                    at += 1
                ends[found - 1] = at
                inside, joint, gap, lines = LETTER, SPACED, 0, 0
                continue
            if kind == UNSPACED:
                if inside != UNSPACED:
                    starts[found], joints[found] = at, BREAK
                    found += 1
                elif starts[found - 1] != last_letter:
                    starts[found], joints[found] = last_letter, OVERLAPPING
                    found += 1
                ends[found - 1], last_letter = at + size, at
                inside, joint = UNSPACED, BREAK
            elif kind == MARK:
                if inside != OTHER and ends[found - 1] == at:
                    ends[found - 1] = at + size
            elif kind != UNDERSCORE or inside != LETTER:
                if inside == LETTER and ends[found - 1] != at:
                    joint = BREAK
                gap += 1
                lines += point == 0x0A
                if kind == HYPHEN and gap == 1 and joint == SPACED:
                    joint = HYPHENATED
                elif kind != SPACE or joint != SPACED or gap > _WIDEST_SPACE or lines > 1:
                    joint = BREAK
                inside = OTHER
            at += size
        counts[text] = found - first
    return found


@kernel
def _flag_markup(utf8: Bytes, offsets: Offsets, starts: Offsets, joints: Bytes) -> None:
    token = 0
    for text in range(len(offsets) - 1):
        at, stop = offsets[text], offsets[text + 1]
        done = at  # No stretch of markup reaches back past the one before.
        while at < stop - 2:
            byte, start, end = utf8[np.uint64(at)], at, at
            if not _OPENS_MARKUP[byte]:
                at += 1
                continue
            if byte == 0x3C:
                end = _tag_end(utf8, at, min(stop, at + _LONGEST_TAG))
            elif byte == 0x26:  # &amp; and &#39;
                after, limit = at + 2, min(stop - 1, at + _LONGEST_ENTITY)
                while after < limit and _ASCII_LETTERS[utf8[after]]:
                    after += 1
                if utf8[after] == 0x3B and utf8[at + 1] > 0x20:
                    end = after
            elif (
                (byte == 0x40 and _ASCII_LETTERS[utf8[at + 1]])  # @
                or (byte == 0x3A and utf8[at + 1] == 0x2F and utf8[at + 2] == 0x2F)  # ://
                or (byte == 0x2E and at - done >= 3 and _follows_www(utf8, at))
            ):
                while start > done and _in_address(utf8[start - 1]):
                    start -= 1
                while end < stop and _in_address(utf8[end]):
                    end += 1
            if end == at:
                at += 1
                continue
            while token < len(starts) and starts[token] < end:
                if starts[token] >= start:
                    joints[token] = MARKUP
                token += 1
            at = done = end


@kernel
def _tag_end(utf8: Bytes, start: int, stop: int) -> int:
    """Where the tag that opens at `start` closes. Prose in angle brackets is no tag."""
    first = utf8[start + 1]
    if not (0x61 <= (first | 0x20) <= 0x7A or first == 0x2F or first == 0x21):
        return start
    spaced = assigned = False
    for at in range(start + 1, stop):
        byte = utf8[at]
        if byte == 0x3E:
            plain = not spaced or assigned or first == 0x21 or utf8[at - 1] == 0x2F
            return at if plain else start
        if byte == 0x3C:
            break
        spaced |= byte <= 0x20
        assigned |= byte == 0x3D and utf8[at - 1] > 0x20
    return start


@kernel
def _follows_www(utf8: Bytes, at: int) -> bool:
    return bool(utf8[at - 1] == 0x77 and utf8[at - 2] == 0x77 and utf8[at - 3] == 0x77)


@kernel
def _in_address(byte: int) -> bool:
    """Printable ASCII other than a space, a quote or a bracket."""
    brackets = byte == 0x28 or byte == 0x29 or byte == 0x3C or byte == 0x3E or byte == 0x5D
    return 0x22 < byte < 0x7F and not brackets
