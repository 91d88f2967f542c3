"""Every segment's arrays in one kernel call, as a table of their addresses.

Numba takes a tuple of segments only by compiling again for each length, and a call for each segment
costs more than a small search. Whoever keeps a table must keep its arrays.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from textscape.numerics.arrays import Offsets


def table_of(segments: Iterable[Iterable[NDArray[Any] | int]]) -> Offsets:
    """A line for each segment: its numbers as they are, and where each of its arrays starts."""
    return np.array([list(map(_entry, segment)) for segment in segments], np.int64)


def _entry(item: NDArray[Any] | int) -> int:
    if not isinstance(item, np.ndarray):
        return item
    assert item.flags.c_contiguous
    return item.ctypes.data


def _array_at(_: Any, address: Any, dtype: Any) -> Any:
    """In a kernel, the array at an address: flat, and with no length, slices or negative places."""
    pointer = types.CPointer(dtype.instance_type)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return pointer(types.int64, dtype), generate


array_at: Any = intrinsic(_array_at)
