"""Number the distinct stretches of a byte buffer."""

import numpy as np

from textscape.numerics.arrays import Bytes, Ids, Offsets
from textscape.numerics.kernel import kernel

_FNV_START, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def intern(utf8: Bytes, starts: Offsets, ends: Offsets) -> tuple[Ids, Ids]:
    """An id for each span, counted in order of first appearance, and the first span of each id.

    Spans share an id only when their bytes are equal: a matching hash is never trusted.
    """
    ids, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int32)
    # Room for any ordinary text. If the table fills, as with a list of codes, start again.
    bits = max(len(starts) // 4, 64).bit_length()
    while (count := _intern(utf8, starts, ends, np.zeros(1 << bits, np.int32), ids, firsts)) < 0:
        bits += 2
    return ids, firsts[:count]


@kernel
def _intern(utf8: Bytes, starts: Offsets, ends: Offsets, table: Ids, ids: Ids, firsts: Ids) -> int:
    """`table` holds 1 + the first span of each id, by linear probing. Gives -1 when half full."""
    mask, count = np.uint64(len(table) - 1), 0
    for span in range(len(starts)):
        start, size = np.uint64(starts[span]), np.uint64(ends[span] - starts[span])
        hashed = _FNV_START
        for at in range(start, start + size):
            hashed = (hashed ^ utf8[at]) * _FNV_PRIME
        slot = ((hashed * _GOLDEN) >> np.uint64(32)) & mask
        while table[slot]:
            known = np.uint64(table[slot] - 1)
            other = np.uint64(starts[known])
            if np.uint64(ends[known]) - other == size:
                same = np.uint64(0)
                while same < size and utf8[start + same] == utf8[other + same]:
                    same += np.uint64(1)
                if same == size:
                    ids[span] = ids[known]
                    break
            slot = (slot + np.uint64(1)) & mask
        else:
            if 2 * count >= len(table):
                return -1
            table[slot], firsts[count], ids[span] = span + 1, span, count
            count += 1
    return count
