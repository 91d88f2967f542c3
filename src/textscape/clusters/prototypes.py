"""One-pass clustering of 64-byte fingerprints, by the radial-basis method of the ZISC chip."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from textscape.errors import TextscapeError
from textscape.numerics.arrays import Bytes, Ids
from textscape.numerics.kernel import kernel
from textscape.numerics.parallel import in_chunks

BYTES = 64
# Every fingerprint is compared with every prototype, so this bounds the time.
MOST_PROTOTYPES = 50_000


class Limits(NamedTuple):
    # The smallest and largest influence field, and the most members before a field shrinks.
    mif: int
    maf: int
    mcs: int


class Prototypes(NamedTuple):
    """By serial number. A prototype fires for a fingerprint that is nearer than its field."""

    fingerprints: Bytes
    fields: Ids

    def recognise(self, fingerprints: Bytes, *, lsup: bool = False) -> tuple[Ids, Ids]:
        """For each fingerprint, the nearest prototype that fires and its distance, or -1 twice."""
        rows = _rows(fingerprints)
        found, distances = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32)

        def work(start: int, stop: int) -> None:
            part = slice(start, stop)
            _recognise(rows[part], known, self.fields, lsup, found[part], distances[part])

        known = _rows(self.fingerprints)
        in_chunks(work, len(rows), 1024)
        return found, distances

    def nearest(self, fingerprints: Bytes, *, lsup: bool = False) -> tuple[Ids, Ids]:
        """For each fingerprint, the nearest prototype and its distance, whatever the fields."""
        boundless = self._replace(fields=np.full_like(self.fields, 256 * BYTES))
        return boundless.recognise(fingerprints, lsup=lsup)


def learn(fingerprints: Bytes, limits: Limits, *, lsup: bool = False) -> tuple[Prototypes, Ids]:
    """The prototypes, and the one that each fingerprint belongs to. The distance is L1 or Lsup.

    A fingerprint joins the nearest prototype that fires (the earliest, in a tie), or else commits a
    new one with the field MAF. When a cluster passes MCS members, its field shrinks to the median
    of their distances, but never below MIF. Those left outside are then learned again, in the order
    in which they had joined, before any new fingerprint.
    """
    rows = _rows(fingerprints)
    room = min(len(rows), MOST_PROTOTYPES)
    known, fields = np.empty((room, BYTES), np.uint8), np.empty(room, np.int32)
    owners, scratch = np.empty(len(rows), np.int32), np.empty((6, len(rows)), np.int32)
    count = _learn(
        rows,
        max(limits.mif, 1),
        max(limits.maf, 1),
        limits.mcs,
        lsup,
        known,
        fields,
        owners,
        scratch,
    )
    if count < 0:
        raise TextscapeError(
            f"MIF {limits.mif}, MAF {limits.maf} and MCS {limits.mcs} need over "
            f"{MOST_PROTOTYPES:,} prototypes. Raise them, or leave them out."
        )
    return Prototypes(known[:count].copy(), fields[:count].copy()), owners


def _rows(fingerprints: Bytes) -> Bytes:
    """The kernels read 64 bytes from the start of each row, with no check of their own."""
    if fingerprints.dtype != np.uint8 or fingerprints.shape[1:] != (BYTES,):
        raise ValueError(f"Fingerprints must be rows of {BYTES} bytes.")
    return np.require(fingerprints, requirements=["C", "W"])


def _reduction(widened: int, operation: str) -> Any:
    """A distance between two rows, written as whole-vector operations.

    LLVM makes a few instructions of this on any processor (PSADBW on x86). It does not find them in
    a loop over bytes.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = ir.VectorType(ir.IntType(8), BYTES)
        wide = ir.VectorType(ir.IntType(widened), BYTES)
        loaded = []
        for array, place in (arguments[:2], arguments[2:]):
            data = context.make_array(signature.args[0])(context, builder, array).data
            start = builder.gep(data, [builder.mul(place, place.type(BYTES))])
            loaded.append(builder.load(builder.bitcast(start, row.as_pointer()), align=1))

        def call(name: str, result: Any, *values: Any) -> Any:
            kind = ir.FunctionType(result, [value.type for value in values])
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

        # Widening comes last. LLVM would lift the widening of one row out of a loop over the
        # others, and then no longer see a sum of bytes.
        ends = (call(f"llvm.{end}.v{BYTES}i8", row, *loaded) for end in ("umax", "umin"))
        gaps = builder.zext(builder.sub(*ends), wide)
        total = call(f"llvm.vector.reduce.{operation}.v{BYTES}i{widened}", wide.element, gaps)
        return builder.zext(total, ir.IntType(64))

    def typed(_: Any, left: Any, left_row: Any, right: Any, right_row: Any) -> Any:
        return types.int64(left, types.intp, left, types.intp), generate

    return intrinsic(typed)


_l1, _lsup = _reduction(32, "add"), _reduction(8, "umax")


@kernel
def _firing(rows: Bytes, row: int, known: Bytes, fields: Ids, lsup: bool) -> tuple[int, int]:
    found, nearest = -1, 256 * BYTES
    for prototype in range(len(fields)):
        distance = _lsup(rows, row, known, prototype) if lsup else _l1(rows, row, known, prototype)
        if distance < nearest and distance < fields[prototype]:
            found, nearest = prototype, distance
    return found, nearest if found >= 0 else -1


@kernel
def _recognise(
    rows: Bytes, known: Bytes, fields: Ids, lsup: bool, found: Ids, distances: Ids
) -> None:
    for row in range(len(rows)):
        found[row], distances[row] = _firing(rows, row, known, fields, lsup)


@kernel
def _learn(
    rows: Bytes,
    mif: int,
    maf: int,
    mcs: int,
    lsup: bool,
    known: Bytes,
    fields: Ids,
    owners: Ids,
    scratch: Ids,
) -> int:
    """Each cluster is a chain from its `latest` member back through `earlier` ones."""
    sizes, latest, earlier = scratch[0], scratch[1], scratch[2]
    distances, waiting, members = scratch[3], scratch[4], scratch[5]
    count = 0
    for new in range(len(rows)):
        waiting[0], pending = new, 1
        while pending:
            pending -= 1
            row: Any = np.int64(waiting[pending])
            owner, distance = _firing(rows, row, known, fields[:count], lsup)
            if owner < 0:
                if count == len(fields):
                    return -1
                owner, distance, count = count, 0, count + 1
                fields[owner], sizes[owner], latest[owner] = maf, 0, -1
                for byte in range(BYTES):
                    known[owner, byte] = rows[row, byte]
            owners[row], distances[row], earlier[row] = owner, distance, latest[owner]
            latest[owner] = row
            sizes[owner] += 1
            if sizes[owner] <= mcs or fields[owner] <= mif:
                continue

            size, member = sizes[owner], latest[owner]
            for place in range(size):
                members[place], member = member, earlier[member]
            fields[owner] = max(mif, _median(distances, members[:size], fields[owner]))
            sizes[owner], latest[owner] = 0, -1
            for place in range(size):  # Latest first, since the last to wait is the first to go.
                if distances[members[place]] >= fields[owner]:
                    waiting[pending] = members[place]
                    pending += 1
                member = members[size - 1 - place]
                if distances[member] < fields[owner]:
                    earlier[member], latest[owner] = latest[owner], member
                    sizes[owner] += 1
    return count


@kernel
def _median(distances: Ids, members: Ids, above: int) -> int:
    """The upper median of the members' distances, all of which are below `above`, by bisection."""
    low, high = 0, above - 1
    while low < high:
        middle, within = (low + high) // 2, 0
        for member in members:
            within += distances[member] <= middle
        low, high = (low, middle) if within > len(members) // 2 else (middle + 1, high)
    return low
